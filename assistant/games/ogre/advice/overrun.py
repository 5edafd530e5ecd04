"""Advises on who survives an overrun and at what cost, before it is entered or as it stands."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from assistant.engine.advice import Advice, AdviceTable, Chart, Statistic, as_chances, distribution_chart
from assistant.engine.formatting import mean, percent
from assistant.engine.models import Id
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.engine.text import capitalized, inches, say
from assistant.games.ogre.advice.parse_overrun import game_with_overrun
from assistant.games.ogre.advice.question import MonsterQuestion
from assistant.games.ogre.advice.wording import (
    NOTICEABLE,
    WORTH_MENTIONING,
    amount,
    first_that_fits,
    loses_or_gains,
    units_in_words,
    useful_first,
)
from assistant.games.ogre.odds.overrun import OverrunOdds, odds_by_healing, overrun_odds, with_full_healing
from assistant.games.ogre.odds.overrun_graph import with_vitals
from assistant.games.ogre.rules.combat import overrun, overrun_attacks
from assistant.games.ogre.rules.combat.overrun_attacks import current_overrun
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import describe_order
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.games.ogre.rules.tally.words import noun_for, plural

_SIDE_WORDS = {"movers": "attackers", "holders": "defenders"}


class OverrunQuestion(MonsterQuestion):
    """Asks about an overrun between models that are each typed as KIND[:SQUADS][:disabled].

    `terrain` is the holders', and a `breath` of 0 is the stomp. `body` and `energy` are those of the first
    `monster` listed, or else of the first monster of any kind. `distance` is the inches from a monster's head
    to its enemies, which sets the cost of its breath.
    """

    movers: tuple[Id, ...] = ("godzilla",)
    holders: tuple[Id, ...] = ("heavy-tank", "infantry:3")
    terrain: Terrain = "clear"
    heal: Literal["always", "never"] = "always"
    breath: Annotated[int, Field(ge=0, le=40)] = 0
    distance: Annotated[float, Field(ge=0, le=1000)] = 0

    def advice(self, rules: Rulebook) -> Advice:
        state = game_with_overrun(rules, self.movers, self.holders)
        self.model_copy(update={"body": None}).vitals(rules)
        monsters = sorted(state.monsters.values(), key=lambda monster: monster.kind != self.monster)
        if monsters:
            monsters[0] = self._as_asked(rules, monsters[0])
        order: Literal["offer", "never"] = "offer" if self.heal == "always" else "never"
        state = replace(state, monsters={each.id: replace(each, order=order) for each in monsters})
        state = overrun_attacks.with_ranges(state, dict.fromkeys(state.models, self.distance))
        terrain = dict.fromkeys(current_overrun(state).holders, self.terrain)
        odds = overrun_odds(with_full_healing(state), terrain, breath=self.breath)
        return _advice(state, odds, self.breath)

    def _as_asked(self, rules: Rulebook, monster: Monster) -> Monster:
        species, body, energy = self.model_copy(update={"monster": monster.kind}).vitals(rules)
        is_far = self.distance > species.breath_range
        most = species.breath_energy // (species.breath_far_cost if is_far else 1)
        if self.breath > most:
            where = " beyond " + inches(species.breath_range) if is_far else ""
            message = say("{} breathes at most {}{}, not {}.", species.name, most, where, self.breath)
            raise Refusal("bad_number", message)
        return with_vitals(monster, body, energy)


def overrun_advice(
    state: State, movers: Sequence[str], holders: Sequence[str], stated: StatedFacts
) -> Advice | None:
    """Advises on a new overrun, or on the one under way. Returns None unless the two sides are enemies."""
    movers, holders = (list(filter(state.is_on_board, side)) for side in (movers, holders))
    sides = [{state.model(model).side for model in models} for models in (movers, holders)]
    if not all(sides) or any(state.are_allies(one, other) for one in sides[0] for other in sides[1]):
        return None
    entered = overrun.begin(state, movers, holders, Step())
    is_under_way = _line_up(state) == _line_up(entered)
    state = overrun_attacks.with_ranges(state if is_under_way else entered, stated.ranges)
    if not _healing_by_hand(state):
        return _advice(state, overrun_odds(state, stated.terrain), 0)
    unhealed, healed = odds_by_healing(state, stated.terrain)
    if healed == unhealed:
        return _advice(state, unhealed, 0, heals_by_hand=False)
    proviso = "if they do not heal" if _healing_by_hand(state)[1:] else "if he does not heal"
    advice = _advice(state, unhealed, 0, heals_by_hand=False, proviso=proviso)
    return replace(advice, grids=(_healing_or_not(state, unhealed, healed), *advice.grids))


def _healing_by_hand(state: State) -> list[str]:
    """Lists the monsters in the overrun who have no standing order about healing."""
    models = (*current_overrun(state).movers, *current_overrun(state).holders)
    return [model for model in models if model in state.monsters and state.monsters[model].order == "offer"]


def _healing_or_not(state: State, unhealed: OverrunOdds, healed: OverrunOdds) -> AdviceTable:
    rows = []
    for monster in _healing_by_hand(state):
        for words, odds in (("does not heal", unhealed), ("heals all he can", healed)):
            means = _data(state, odds)["monsters"][monster].values()
            survives = percent(odds.survives[monster])
            rows.append((f"{state.name(monster)} {words}", survives, *map(mean, means)))
    head = ("If", "Chance to survive", "Average body left", "Average energy left")
    return AdviceTable("With and without healing", head, tuple(rows))


def _line_up(state: State) -> tuple[set[str], set[str]] | None:
    return ({*state.overrun.movers}, {*state.overrun.holders}) if state.overrun else None


def _advice(
    state: State, odds: OverrunOdds, breath: int, *, heals_by_hand: bool = True, proviso: str = ""
) -> Advice:
    """Turns an overrun's odds into advice. `heals_by_hand` is whether they assume that players heal fully."""
    data = _data(state, odds)
    healing = dict.fromkeys(_healing_note(state, state.monsters[each], heals_by_hand) for each in odds.vitals)
    return Advice(
        "The overrun, fought to its end",
        useful_first(_figures(state, data)),
        charts=tuple(_charts(state, odds)),
        grids=(_survivors(state, odds),),
        notes=(*_notes(state, odds, breath), *healing),
        data=data,
        proviso=proviso,
        sentence=_sentence(state, data, proviso),
    )


def _mean(chances: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in chances.items())


def _data(state: State, odds: OverrunOdds) -> dict[str, Any]:
    monsters = {
        monster: {
            "mean_body": sum(body * chance for (body, _), chance in chances.items()),
            "mean_energy": sum(energy * chance for (_, energy), chance in chances.items()),
        }
        for monster, chances in odds.vitals.items()
    }
    return {
        **{str(end): chance for end, chance in odds.ends.items()},
        "movers_points_lost": _mean(odds.movers_lose),
        "holders_points_lost": _mean(odds.holders_lose),
        "survives": odds.survives,
        "monsters": monsters,
        **next(iter(monsters.values()), {}),
    }


def _sides(state: State) -> dict[str, tuple[str, ...]]:
    return {"movers": current_overrun(state).movers, "holders": current_overrun(state).holders}


@dataclass(frozen=True, slots=True)
class _SideName:
    """What to call one side of an overrun inside a sentence."""

    words: str
    is_plural: bool

    def does(self, verb: str) -> str:
        return f"{self.words} {verb}{'s' * (not self.is_plural)}"


def _side_names(state: State) -> dict[str, _SideName]:
    """Names each side by its monster or its one kind of unit, or else as the attackers or the defenders."""
    by_role = {side: _SideName(f"the {word}", True) for side, word in _SIDE_WORDS.items()}
    names, kinds = dict(by_role), []
    for side, ids in _sides(state).items():
        first, *others = models = [state.model(each) for each in ids]
        kinds.append({model.kind for model in models})
        if isinstance(first, Monster) and not others:
            names[side] = _SideName(state.name(first.id), False)
        elif isinstance(first, Unit) and len(kinds[-1]) == 1:
            noun, is_plural = noun_for(state.kind(first)), bool(others) or first.squads > 1
            names[side] = _SideName(f"the {plural(noun) if is_plural else noun}", is_plural)
    return by_role if kinds[0] & kinds[1] & state.rules.units.keys() else names


def _armies(state: State) -> list[str]:
    """Lists the sides of the overrun that have points to lose."""
    return [side for side, models in _sides(state).items() if any(each in state.units for each in models)]


def _sentence(state: State, data: Mapping[str, Any], proviso: str) -> str:
    """Says how the overrun is likely to go for those who start it, and what it costs."""
    if data["unfinished"] >= WORTH_MENTIONING:
        return ""
    movers, wins, dies = _side_names(state)["movers"], data["movers_win"], data["holders_win"]
    if data["neither"] > 0.5:
        result = f"neither side wins, {percent(data['neither'])} of the time"
    elif max(wins, dies) > 1 - WORTH_MENTIONING:
        result = (
            f"{movers.words} will {'almost surely ' * (max(wins, dies) < 1)}{'win' if wins > dies else 'die'}"
        )
    else:
        result = f"{movers.does('win')} {percent(wins)} of the time"
    # Healing can only help a monster, so it changes nothing once he is all but sure to live.
    if proviso and any(data["survives"][each] <= 1 - WORTH_MENTIONING for each in _healing_by_hand(state)):
        result += f" {proviso}"
    costs = (f"{result}; on average {cost}." for cost in _costs(state, data, is_lost=dies > 0.9))
    return first_that_fits(*costs, f"{result}.")


def _costs(state: State, data: Mapping[str, Any], *, is_lost: bool) -> Iterator[str]:
    """Says what the movers lose on average or, if their fight `is_lost`, what they cost the enemy."""
    side = "holders" if is_lost else "movers"
    for monster in (state.monsters[each] for each in _sides(state)[side] if each in state.monsters):
        loss = monster.body + monster.energy - sum(data["monsters"][monster.id].values())
        if abs(loss) >= NOTICEABLE:
            who = "he" if _sides(state)["movers"] == (monster.id,) else state.name(monster.id)
            yield f"{who} {loses_or_gains(loss)}"
    if (points := data[f"{side}_points_lost"]) >= NOTICEABLE:
        name = _side_names(state)[side]
        subject = name if is_lost else replace(name, words="they" if name.is_plural else "it")
        yield f"{subject.does('lose')} {amount(points, 'point')}"


def _figures(state: State, data: Mapping[str, Any]) -> Iterator[Statistic]:
    names, by_then = _side_names(state), " by then" if data["unfinished"] else ""
    yield Statistic("Chance that the fight outlasts the calculation", data["unfinished"])
    for side, name in names.items():
        yield Statistic(capitalized(name.does("win")) + by_then, data[f"{side}_win"])
    yield Statistic(f"Neither side wins{by_then}", data["neither"])
    for side in _armies(state):
        label = f"Points {names[side].does('lose')}{by_then}, on average"
        yield Statistic(label, data[f"{side}_points_lost"], "mean")
    for monster, means in data["monsters"].items():
        for what in ("body", "energy"):
            label = f"{state.name(monster)}’s {what} left{by_then}, on average"
            yield Statistic(label, means[f"mean_{what}"], "mean")


def _charts(state: State, odds: OverrunOdds) -> Iterator[Chart]:
    for monster, chances in odds.vitals.items():
        totals = defaultdict[int, float](float)
        for (body, energy), chance in chances.items():
            totals[body + energy] += chance
        title = f"What {state.name(monster)} has left"
        yield distribution_chart(title, "Body plus energy", as_chances(totals))
    for side in _armies(state):
        losses = odds.movers_lose if side == "movers" else odds.holders_lose
        yield distribution_chart(f"Points {_side_names(state)[side].does('lose')}", "Points", losses)


def _survivors(state: State, odds: OverrunOdds) -> AdviceTable:
    """Gives each monster's chance to survive, and for each kind of unit how many are left on average."""
    rows = []
    for side, models in _sides(state).items():
        kinds = defaultdict[str, list[str]](list)
        for model in models:
            kinds[state.units[model].kind if model in state.units else f"monster {model}"].append(model)
        for ids in kinds.values():
            units = [state.units[each] for each in ids if each in state.units]
            name = capitalized(units_in_words(state.rules, units)) if units else state.name(ids[0])
            left = sum(odds.survives[each] for each in ids)
            groups = " groups" * any(unit.squads > 1 for unit in units)
            survives = f"{amount(left)} of {len(ids)}{groups}, on average" if ids[1:] else percent(left)
            rows.append((name, _SIDE_WORDS[side].capitalize(), survives))
    head = ("Who", "Side", "Left by then" if odds.ends["unfinished"] else "Survives")
    return AdviceTable("Who survives", head, tuple(rows))


def _notes(state: State, odds: OverrunOdds, breath: int) -> Iterator[str]:
    if odds.ends["unfinished"]:
        yield (
            "This fight can go too many ways to follow them all to the end. The figures are exact as far as "
            "the calculation got: a side may still win, and more may be lost."
        )
    yield (
        "Each side attacks the kind of unit that it last attacked, or else the best armed. While other "
        "targets wait, only enough guns combine to be sure of a kill. No one rams or dismounts."
    )
    units = [state.units[model] for model in odds.survives if model in state.units]
    if any(state.rules.parts[part].supply for unit in units for part in unit.parts):
        yield "Missiles and heavy weapons are kept back in a round in which a gun has fired."
    if any(state.kind(unit).is_ogre for unit in units):
        yield "An Ogre with no weapon left drives out and survives, which is a win for neither side."
    if odds.vitals and breath:
        yield f"A monster breathes {breath} while he has the energy, and then stomps."
    elif odds.vitals:
        yield "A monster stomps, and breathes only where a stomp can do no lasting harm."
    if odds.ends["neither"] and overrun_attacks.has_self_healing_monster(state):
        yield "A fight in which neither side can ever finish the other is a stalemate, by a house rule."


def _healing_note(state: State, monster: Monster, heals_by_hand: bool) -> str:
    if monster.order == "offer" and not heals_by_hand:
        return f"{state.name(monster.id)}’s player chooses when to heal, so these figures count no healing."
    if monster.order == "offer":
        return f"{state.name(monster.id)} heals all he can, before the first attack and after each hit."
    return f"{state.name(monster.id)} follows his standing order: {describe_order(monster)}."
