"""OB-2 to OB-5: adds up each side's score, line by line. Allies share one score."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from assistant.engine.cache import cache_per_state
from assistant.engine.formatting import counted
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.ogre_status import points_given_up
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import noun_for, some
from assistant.games.ogre.rules.victory.scoring import Exits

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One line of a score's sum, such as "4 heavy tanks destroyed" for 24 points."""

    words: str
    points: float
    rule: str


def tidy(points: float) -> float:
    """Rounds points to two places, and drops the decimal point from a whole number."""
    points = round(points, 2)
    return int(points) if points == int(points) else points


@cache_per_state
def scores(state: State) -> dict[str, float]:
    """Gives each side's score, by its id."""
    return {
        side: tidy(sum(line.points for line in score_lines(state, side))) for side in state.scenario.teams
    }


def lead_of(state: State, side: str) -> float:
    """Gives how far a side is ahead of its best enemy, which is negative if it is behind."""
    score = scores(state)
    return tidy(score[side] - max(score[other] for other in score if not state.are_allies(side, other)))


@cache_per_state
def score_lines(state: State, side: str) -> list[ScoreLine]:
    team = [each for each in state.scenario.sides if state.are_allies(side, each.id)]
    enemies = [each for each in state.scenario.sides if each not in team]
    kills = next((each.score.kills for each in team if each.score.kills is not None), None)
    lines = [line for each in team for line in _head_start(state, each)]
    for enemy in enemies:
        lost = [*loss_lines(state, enemy.id, kills), *_failed_exits(state, enemy)]
        share = _share_of_blame(state, enemy.id, side)
        if share < 1:
            total = share * sum(line.points for line in lost)
            lost = [ScoreLine(f"Its share of the losses of {enemy.name}", total, "OB-2")]
        lines += (
            [replace(line, words=f"{enemy.name}: {line.words}") for line in lost]
            if _names_whose(enemies, share)
            else lost
        )
        lines += _monster_lines(state, enemy.id, max(each.score.monster_body for each in team))
    lines += [line for each in team for line in (*_scenery_lines(state, each), *_exit_lines(state, each))]
    return [ScoreLine(capitalized(line.words), tidy(line.points), line.rule) for line in lines if line.points]


def _names_whose(enemies: list[Side], share: float) -> bool:
    return len(enemies) > 1 and share == 1


def _head_start(state: State, side: Side) -> Iterator[ScoreLine]:
    yield ScoreLine("At the start", side.score.starts_with, "OB-5")
    yield ScoreLine("Handicap", side.score.gets_handicap * state.rules.house.raid_handicap, "OB-13")


def _share_of_blame(state: State, victim: str, side: str) -> float:
    """Gives the share of a side's losses that count for one enemy. With two teams that is all of them."""
    teams = state.scenario.teams
    blamed = {team: 0.0 for team in teams.values() if team != teams[victim]}
    for scorer, points in state.blame.get(victim, {}).items():
        blamed[teams[scorer]] += points
    total = sum(blamed.values())
    return blamed[teams[side]] / total if total else 1 / len(blamed)


def _entry_for(state: State, kind: str, table: Mapping[str, Value]) -> Value | None:
    """Looks a kind up in a table, or failing that the kind that it is like, or its group."""
    return next((table[word] for word in state.rules.words_for(kind) if word in table), None)


def loss_lines(state: State, side: str, prices: Mapping[str, int] | None = None) -> Iterator[ScoreLine]:
    """OB-2 to OB-4: yields what a side's losses give its enemy. `prices` replace the usual ones."""
    rules = state.rules

    def price_of(kind: str) -> int:
        return rules.units[kind].prize if prices is None else _entry_for(state, kind, prices) or 0

    destroyed, captured, missiles = (
        Counter(state.squads_fielded.get(side, {})),
        Counter[str](),
        Counter[str](),
    )
    for unit in state.units.values():
        kind = state.kind(unit)
        if unit.side != side:
            continue
        if kind.is_ogre:
            yield _ogre_line(state, unit, price_of(unit.kind))
            continue
        is_lost, is_taken = unit.status == "destroyed", unit.is_captured and unit.is_active
        captured[unit.kind] += unit.squads * is_taken
        if kind.is_infantry:  # A group's lost squads are gone from it, so count those that are left.
            destroyed[unit.kind] -= unit.squads * (unit.status in ("active", "left"))
        elif not kind.is_off_board:
            destroyed[unit.kind] += is_lost
        if kind.missile_points and (is_lost or is_taken or not unit.has_missile):
            missiles[unit.kind] += 1 + (is_taken and unit.has_missile)
    for counts, fate, times, rule in ((destroyed, "destroyed", 1, "OB-2"), (captured, "captured", 2, "OB-4")):
        for key, number in (+counts).items():
            words = f"{some(number, noun_for(rules.units[key]))} {fate}{', counted double' * (times > 1)}"
            yield ScoreLine(words, number * times * price_of(key), rule)
    if prices is None and missiles:
        points = sum(number * rules.units[key].missile_points for key, number in missiles.items())
        yield ScoreLine("Cruise missiles fired or lost", points, "OB-2")


def _ogre_line(state: State, ogre: Unit, whole: int) -> ScoreLine:
    name = state.name(ogre.id)
    if ogre.status == "destroyed":
        return ScoreLine(f"{name} destroyed", whole, "OB-3")
    if ogre.is_captured and ogre.is_active:
        return ScoreLine(f"{name} captured", whole, "OB-4")
    parts = points_given_up(state.rules, ogre)
    details = ", ".join(f"{what} {points}" for what, points in parts.items())
    is_capped = sum(parts.values()) > whole
    words = f"{name} damaged: {details}{f', but at most {whole}' * is_capped}"
    return ScoreLine(words, min(whole, sum(parts.values())), "OB-3")


def _monster_lines(state: State, side: str, price: int) -> Iterator[ScoreLine]:
    for monster in state.monsters.values():
        if monster.side == side and (lost := state.species(monster).body - monster.body) and price:
            yield ScoreLine(f"{state.name(monster.id)}: {lost} body lost", lost * price, "OB-5")


def _scenery_lines(state: State, side: Side) -> Iterator[ScoreLine]:
    ground, prices = state.ground, side.score
    rubble = [block for block, ruin in state.ruins.items() if ruin == "rubble"]
    blocks = sum(block in ground.town for block in rubble)
    yield ScoreLine(f"{counted(blocks, 'town block')} made rubble", blocks * prices.town_block, "OB-5")
    for bridge in filter(None, map(ground.bridges.get, rubble)):
        price = prices.river_bridge if bridge.over == "river" else prices.stream_bridge
        yield ScoreLine(f"{bridge.name} destroyed", price, "OB-5")
    for structure in (ground.structures[key] for key, left in state.structure_points.items() if not left):
        yield ScoreLine(
            f"{structure.name} destroyed", structure.structure_points * prices.structure_point, "OB-5"
        )


def exit_share(state: State, exits: Exits, unit: Unit) -> float:
    """Gives how many times the price a unit scores by leaving. One that costs under 6 points scores less."""
    kind = state.kind(unit)
    is_listed = _entry_for(state, unit.kind, dict.fromkeys(exits.kinds, True))
    if kind.is_off_board or (exits.kinds and not is_listed):
        return 0
    share = _entry_for(state, unit.kind, exits.shares)
    usual = 1 if is_listed else min(1, kind.points / ARMOUR_UNIT)
    return unit.squads * (usual if share is None else share)


def exit_points(state: State, unit: Unit, turn: int) -> float:
    """Gives what a unit would score by leaving on this turn, by an edge that scores."""
    exits = state.scenario.side(unit.side).score.exits
    return exits.price_on(turn) * exit_share(state, exits, unit) if exits else 0


def _scored_by_leaving(state: State, exits: Exits, unit: Unit) -> float:
    has_scored = unit.status == "left" and unit.exit and unit.exit.edge in exits.edges
    return exit_points(state, unit, unit.exit.turn) if has_scored and unit.exit else 0


def _by_kind(state: State, units: Iterable[tuple[Unit, float]], fate: str, rule: str) -> Iterator[ScoreLine]:
    numbers, points = Counter[str](), dict[str, float]()
    for unit, scored in units:
        if scored:
            numbers[unit.kind] += unit.squads
            points[unit.kind] = points.get(unit.kind, 0) + scored
    for kind, number in numbers.items():
        yield ScoreLine(f"{some(number, noun_for(state.rules.units[kind]))} {fate}", points[kind], rule)


def _exit_lines(state: State, side: Side) -> Iterator[ScoreLine]:
    if exits := side.score.exits:
        gone = [(unit, unit.exit.turn) for unit in state.units.values() if unit.side == side.id and unit.exit]
        for turn in sorted({turn for _, turn in gone}):
            scored = ((unit, _scored_by_leaving(state, exits, unit)) for unit, when in gone if when == turn)
            yield from _by_kind(state, scored, f"got away on turn {turn}", "OB-5")


def _failed_exits(state: State, side: Side) -> Iterator[ScoreLine]:
    """OB-15: yields what the enemy scores for the units that can no longer score by leaving."""
    exits = side.score.exits
    if exits and exits.else_enemy:
        is_late = state.ending or not exits.price_on(state.turn)
        failed = (
            (unit, exits.prices[0].points * exit_share(state, exits, unit))
            for unit in state.units.values()
            if unit.side == side.id and unit.status != "spent" and (is_late or not unit.is_active)
            if not _scored_by_leaving(state, exits, unit)
        )
        yield from _by_kind(state, failed, "did not get through", "OB-15")
