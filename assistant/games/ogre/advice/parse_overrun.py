"""Builds an overrun with no game behind it, from tokens such as "infantry:3" and "heavy-tank:disabled"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.advice.question import game_without_map
from assistant.games.ogre.rules.combat import overrun
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import LedgerRow, Model, Monster, State, Unit

MAX_MODELS = 600


def game_with_overrun(rules: Rulebook, movers: Sequence[str], holders: Sequence[str]) -> State:
    """Builds a game in which the overrun has begun. Each model's id is its kind and a running number."""
    if not movers or not holders:
        raise Refusal("bad_target", "An overrun needs at least one model on each side.")
    if (count := len(movers) + len(holders)) > MAX_MODELS:
        raise Refusal("too_many_models", f"The odds cover at most {MAX_MODELS} models, not {count}.")
    names = rules.unit_names | {key: kind.name for key, kind in rules.monsters.items()}
    numbers = Counter[str]()
    sides: dict[str, list[Model]] = {"movers": [], "holders": []}
    for side, tokens in zip(sides, (movers, holders), strict=True):
        for token in tokens:
            typed, *details = token.split(":")
            kind = known_id("these rules", "unit or monster", typed, names)
            numbers[kind] += 1
            sides[side].append(_model(rules, kind, numbers[kind], side, details))
    state = game_without_map(rules, ("movers", "holders"), "move", [*sides["movers"], *sides["holders"]])
    moving, holding = ([model.id for model in models] for models in sides.values())
    return overrun.begin(state, moving, holding, Step())


def _model(rules: Rulebook, kind: str, number: int, side: str, details: Sequence[str]) -> Model:
    if species := rules.monsters.get(kind):
        if details:
            raise Refusal("bad_target", f"{species.name} has no squads and is never disabled.")
        row = LedgerRow(1, species.energy)
        return Monster(f"{kind}-{number}", kind, side, species.body, species.energy, (row,))
    unit = _unit(rules, kind, side, details)
    return replace(unit, id=f"{kind}-{number}", label=f"{rules.units[kind].prefix}{number}")


def _unit(rules: Rulebook, kind: str, side: str, details: Sequence[str]) -> Unit:
    stats, token = rules.units[kind], ":".join((kind, *details))
    is_disabled = list(details[-1:]) == ["disabled"]
    squads, *others = details[: len(details) - is_disabled] or ["1"]
    most = rules.most_squads(stats)
    if stats.is_off_board or stats.arms_train:
        raise Refusal("bad_target", f"“{kind}” does not stand on the board, so it is in no overrun.")
    if others or not squads.isdecimal():
        example = "such as “infantry:3” or “heavy-tank:disabled”"
        raise Refusal("bad_target", f"“{token}” should be KIND[:SQUADS][:disabled], {example}.")
    if not 1 <= int(squads) <= most:
        cause = (
            f"A group has 1 to {most} squads"
            if most > 1
            else "This kind does not form groups"
            if stats.is_infantry
            else "Only infantry have squads"
        )
        raise Refusal("bad_number", f"{cause}, so there is no “{token}”.")
    if is_disabled and not stats.is_vehicle:
        raise Refusal("bad_target", f"Only a vehicle or a gun is disabled, so there is no “{token}”.")
    unit = new_unit(rules, {}, kind, side, int(squads))
    return replace(unit, disabled_until="next_turn" if is_disabled else None)
