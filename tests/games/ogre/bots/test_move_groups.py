"""Tests the words of the bots' moves, by following them as a player with a tape would."""

import math
import re
from functools import cache
from itertools import takewhile
from statistics import fmean

import pytest
import shapely

from assistant.engine.steps import Step
from assistant.engine.text import in_unit
from assistant.games.ogre.bots import BOTS
from assistant.games.ogre.bots.directions import describe_place
from assistant.games.ogre.bots.group_names import like_models
from assistant.games.ogre.bots.landmarks import rough_inches
from assistant.games.ogre.bots.move_groups import move_groups
from assistant.games.ogre.bots.target_values import preferred_range
from assistant.games.ogre.forecast.play_out import dice_for, game_seed, play_out
from assistant.games.ogre.rules.movement.route_cost import move_allowance
from assistant.games.ogre.rules.tally.words import noun_for, plural
from tests.games.ogre.table import GAME, scenario_data, start_state

SCENARIOS = ("tokyo", "mark-3-attack", "breakthrough", "open-table")
TURNS = 5
# Each model ends this many inches from its planned place at most, and half of that on average.
TOLERANCE = 2
COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
LENGTH, WAY = r"(\d*½?)″", f"({'|'.join(sorted(COMPASS, key=len, reverse=True))})"


@cache
def moves_in(name):
    """Lists the state and the groups for each move in the first turns of a seeded game."""
    scenario = GAME.read_scenario(scenario_data(name))
    bots = dict.fromkeys(scenario.teams, "smart")
    state, found = GAME.start(scenario, {"bots": bots}, Step(seed=game_seed(3, 0))), []
    steps = play_out(state, dict.fromkeys(bots, BOTS["smart"]), dice_for(3, 0))
    for played in takewhile(lambda played: played.state.turn <= TURNS, steps):
        if groups := move_groups(state, played.order):
            assert sorted(key for group in groups for key in group.ids) == sorted(played.order.command.to)
            found.append((state, groups))
        state = played.state
    return found


def number(written):
    return float(written.replace("½", ".5"))


def step(length, way):
    """Gives a step across the table as a complex number, whose real part runs east and the other south."""
    angle = math.radians(45 * COMPASS.index(way) if way in COMPASS else way)
    return length * complex(math.sin(angle), -math.cos(angle))


def offset(words):
    return sum(step(number(length), way) for length, way in re.findall(f"{LENGTH} {WAY}", words))


def nearest_point(state, name, at):
    """Finds what a player would take a name to mean, and the point of it nearest to them."""
    here, ground = shapely.Point(at.real, at.imag), state.ground
    if edge := re.fullmatch(r"the (\w+) edge", name):
        return complex(*state.bounds.nearest_on(edge[1], (at.real, at.imag)))
    if name == "the nearest enemy":
        foes = (foe for foe in state.enemies_of(state.side) if not state.entry_edge(foe))
        shapes = [shapely.Point(foe.at) for foe in foes]
    elif kind := re.fullmatch("the (?:nearest )?(town|woods|road)", name):
        shapes = [shape for laid, shape in ground.pieces if laid == kind[1]]
    else:
        (key,) = (
            key
            for key in (*state.models, *ground.outlines)
            if name in (state.name(key), f"the {state.name(key)}")
        )
        shapes = [ground.outlines.get(key) or shapely.Point(state.model(key).at)]
    return complex(*shapely.shortest_line(min(shapes, key=here.distance), here).coords[0])


def spread(first, last, keys):
    return [first + (last - first) * sorted(keys).index(key) / (len(keys) - 1) for key in keys]


def in_line(state, edge, depth, alongs, origin):
    length = state.bounds.length_of(edge)
    alongs = [each if origin in ("west", "north") else length - each for each in alongs]
    return [complex(*state.bounds.point(edge, along, number(depth))) for along in alongs]


def follow(state, group):
    """Gives where a player puts each model, from nothing but the group's words and the table."""
    words = re.split(", (?:in that order|by road|ending in|into contact|facing)", group.way)[0]
    starts = [complex(*path.model.at) for path in group.paths]
    span = f"from {LENGTH} to {LENGTH} from the (\\w+)"
    if found := re.fullmatch(
        f"enters? by the (\\w+) edge, {LENGTH} from the (\\w+), and \\w+ {LENGTH} \\w+", words
    ):
        return in_line(state, found[1], found[4], [number(found[2])] * len(starts), found[3])
    if found := re.fullmatch(
        f"enter by the (\\w+) edge, {LENGTH} to {LENGTH} from the (\\w+), and go {LENGTH} {WAY}",
        words,
    ):
        keys = [(state.bounds.along(found[1], path.end), n) for n, path in enumerate(group.paths)]
        return in_line(state, found[1], found[5], spread(number(found[2]), number(found[3]), keys), found[4])
    if found := re.fullmatch(f"to a line {LENGTH} from the (\\w+) edge, spread {span}", words):
        keys = [(state.bounds.along(found[2], path.model.at), n) for n, path in enumerate(group.paths)]
        return in_line(state, found[2], found[1], spread(number(found[3]), number(found[4]), keys), found[5])
    if found := re.fullmatch(f"to {LENGTH} from (.+), spread clockwise from {WAY} to {WAY} of \\w+", words):
        centre, first = nearest_point(state, found[2], starts[0]), 45 * COMPASS.index(found[3])
        last = first + (45 * COMPASS.index(found[4]) - first) % 360
        behind = (first + last) / 2 + 180
        bearings = [math.degrees(math.atan2((at - centre).real, (centre - at).imag)) for at in starts]
        keys = [((bearing - behind) % 360, n) for n, bearing in enumerate(bearings)]
        return [centre + step(number(found[1]), way) for way in spread(first, last, keys)]
    if found := re.fullmatch("to (.+?) of (.+)", words):
        return [nearest_point(state, found[2], start) + offset(found[1]) for start in starts]
    if "full Move" in words:
        return [
            follow_straight(state, start, words, full_move(state, group, path))
            for start, path in zip(starts, group.paths, strict=True)
        ]
    return [follow_straight(state, start, words) for start in starts]


def move_left(state, group, path):
    return move_allowance(state, path.model, "by road" in group.way) - path.model.moved


def full_move(state, group, path):
    """Gives how far a model's Move takes it over the ground of its arrow."""
    left = move_left(state, group, path)
    spare = 0 if path.halt else max(0, left - path.course.cost) / path.course.legs[-1].rate
    return min(left, path.length + spare)


def follow_straight(state, start, words, full=None):
    ending = f"(?:, (?:to|stopping) {LENGTH} from \\w+)?"
    straight = f"(up to )?(?:{LENGTH} |full Move )?(towards|away from) (.+?){ending}"
    if found := re.fullmatch(straight, words):
        is_capped, length, *rest = found.groups()
        return go_straight(state, start, is_capped, number(length) if length else full, *rest)
    if found := re.fullmatch(f"full Move {WAY}", words):
        return start + step(full, found[1])
    assert re.fullmatch(f"{LENGTH} {WAY}|diagonally {LENGTH} {WAY} and {LENGTH} {WAY}", words), words
    return start + offset(words)


def go_straight(state, start, is_capped, length, way, name, gap):
    line, sign = nearest_point(state, name, start) - start, 1 if way == "towards" else -1
    goes = sign * (abs(line) - number(gap)) if gap else length
    return start + sign * (min(goes, length) if is_capped else goes) * line / abs(line)


def followed(name):
    for state, groups in moves_in(name):
        for group in groups:
            if edge := group.paths[0].leaves_by:
                assert group.way.startswith(f"off the {edge} edge")
                assert all(path.leaves_by == edge for path in group.paths)
            else:
                yield from (
                    (state, group, *pair) for pair in zip(group.paths, follow(state, group), strict=True)
                )


@pytest.mark.parametrize("name", SCENARIOS)
def test_following_the_words_puts_each_model_near_its_place(name):
    errors = [(abs(place - complex(*path.end)), group.way) for _, group, path, place in followed(name)]
    assert len(errors) > 30
    assert max(errors)[0] <= TOLERANCE + 1e-6, max(errors)
    assert fmean(error for error, _ in errors) <= TOLERANCE / 2


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_order_names_a_length_or_a_place_beyond_a_models_move(name):
    for state, group, path, place in followed(name):
        left = move_left(state, group, path) + 0.03
        assert abs(place - complex(*path.route[0])) <= left or state.entry_edge(path.model), group.way
        if found := re.match(f"(?:up to |enter.* and go(?:es)? )?{LENGTH}", group.way):
            assert number(found[1]) <= left, group.way


def picked_out(state, where, number, models):
    """Gives the models that a player takes to be that many "nearest him" or "furthest west"."""
    how, name = re.fullmatch("(nearest|furthest from|furthest) (.+)", where).groups()
    giants = [each.id for each in state.models.values() if state.is_giant(each) and state.is_present(each)]
    name = state.name(giants[0]) if name in ("him", "the Ogre") else name.replace("any ", "the nearest ")

    def rank(model):
        at = complex(*model.at)
        if how == "furthest":
            return -(at / step(1, name)).real
        return abs(nearest_point(state, name, at) - at) * (1 if how == "nearest" else -1)

    return sorted(models, key=rank)[:number]


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_groups_name_picks_out_its_models_and_seldom_needs_their_numbers(name):
    named = numbered = 0
    for state, groups in moves_in(name):
        moved = set()
        for group in groups:
            models = [path.model for path in group.paths]
            for kind in {
                each.kind for each in models if not (state.is_giant(each) or state.entry_edge(each))
            }:
                own = {each.id for each in models if each.kind == kind}
                kin = [each for each in like_models(state, state.model(min(own))) if each.id not in moved]
                noun = noun_for(state.rules.units[kind]).replace("squad of", "group of")
                nouns = f"(?:{noun}|{plural(noun)})"
                words = f"[Tt]he (?:(\\d+) )?(?:other )?{nouns} ((?:nearest|furthest) .+?)(?:,| and |$)"
                if found := re.search(words, group.who):
                    assert {each.id for each in picked_out(state, found[2], int(found[1] or 1), kin)} == own
                    named += 1
                elif len(kin) > len(own):
                    assert all(state.model(key).label in group.who for key in own)
                    numbered += 1
            moved.update(group.ids)
    assert named > 4 * numbered


def test_following_the_words_brings_a_gun_into_range_if_the_plan_does():
    guns = 0
    for state, group, path, place in (each for name in SCENARIOS for each in followed(name)):
        if path.model.id in state.units and state.phase == "move" and not path.meets:
            foes = (complex(*foe.at) for foe in state.enemies_of(state.side))
            foe = min(foes, key=lambda at: abs(at - complex(*path.end)), default=math.inf)
            if abs(foe - complex(*path.end)) <= (limit := preferred_range(state, path.model)):
                guns += 1
                assert abs(foe - place) <= limit + 1e-3, group.way
    assert guns > 20


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_whole_army_takes_a_handful_of_lines(name):
    lines = [len(groups) for _, groups in moves_in(name) if sum(len(each.ids) for each in groups) >= 8]
    assert fmean(lines) <= 6
    assert max(lines) <= 9


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_length_has_tenths_in_either_unit(name):
    for group in (group for _, groups in moves_in(name) for group in groups):
        metric = in_unit(group.way, "cm")
        assert not re.search(r"\d[.,]\d", group.way + metric)
        assert not re.search("[″½]", metric)


@pytest.mark.parametrize(("length", "words", "metric"), [(0.4, "½″", 1), (3.7, "3½″", 8), (11.8, "12″", 30)])
def test_a_rough_length_is_in_half_inches_or_whole_centimetres(length, words, metric):
    assert (rough_inches(length), in_unit(rough_inches(length), "cm").split()) == (words, [str(metric), "cm"])


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ((24.1, 40.2), "at Godzilla"),
        ((26.2, 37.9), "3″ north-east of Godzilla"),
        ((22.1, 44.6), "4½″ south and 2″ west of Godzilla"),
        ((3.3, 45.9), "3½″ from the west edge and 2″ from the south"),
    ],
)
def test_a_missile_is_aimed_from_a_model_near_it_or_else_from_the_edges(at, words):
    state = start_state(scenario_data())
    state = GAME.apply(state, GAME.read_command({"type": "place", "to": {"godzilla": [24, 40]}}), Step())
    assert describe_place(state, "defenders", at) == words
