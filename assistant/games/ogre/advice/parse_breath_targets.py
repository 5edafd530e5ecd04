"""Reads typed targets for the breath, such as "infantry:3:woods", "heavy-tank:far" or "mark-5/main"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from assistant.engine.formatting import counted
from assistant.engine.models import suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.question import game_without_map
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.name_lookup import id_for, unknown_name_message
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain, UnitKind
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import TREADS, LedgerRow, Monster, State, Unit, part_of
from assistant.games.ogre.rules.tally.words import noun_for, some

TERRAINS: dict[str, Terrain] = {terrain: terrain for terrain in get_args(Terrain)}
FLAGS = ("far", "disabled", "cover")
MONSTER = "monster"


@dataclass(frozen=True, slots=True)
class TargetSpec:
    """A breath target as typed, such as "infantry:3:woods". An Ogre with no `part` means all its parts."""

    kind: str
    part: str | None = None
    squads: int = 1
    terrain: Terrain = "clear"
    is_far: bool = False
    is_disabled: bool = False
    has_cover: bool = False

    @property
    def _words(self) -> list[str]:
        flags = zip(FLAGS, (self.is_far, self.is_disabled, self.has_cover), strict=True)
        return [self.terrain] * (self.terrain != "clear") + [flag for flag, is_set in flags if is_set]

    def __str__(self) -> str:
        thing = f"{self.kind}/{self.part}" if self.part else self.kind
        return ":".join([thing, *[str(self.squads)] * (self.squads > 1), *self._words])

    def name(self, rules: Rulebook) -> str:
        """Describes the target inside a sentence, as in "a disabled GEV in woods"."""
        noun = "disabled " * self.is_disabled + noun_for(rules.units[self.kind])
        name = some(self.squads, noun)
        if self.part:
            name = f"the {noun}’s {TREADS if self.part == TREADS else rules.parts[self.part].name}"
        name += f" in {self.terrain}" * (self.terrain != "clear")
        return name + " in hard cover" * self.has_cover + " at long range" * self.is_far


def parse_target(rules: Rulebook, token: str) -> TargetSpec:
    """Reads KIND[/PART][:WORD]..., where a word is a number of squads, a terrain or one of `FLAGS`."""
    thing, *words = (word.strip() for word in token.casefold().split(":"))
    typed, _, part = thing.partition("/")
    try:
        key = id_for("kind of unit", typed, rules.unit_names)
        target = TargetSpec(key, part or None, _squads(rules, rules.units[key], words), *_situation(words))
        _check(rules.units[key], target)
    except ValueError as error:
        stop = "" if str(error).endswith("?") else "."
        raise Refusal("bad_target", f"In “{token}”, {error}{stop}") from error
    return target


def _squads(rules: Rulebook, kind: UnitKind, words: Sequence[str]) -> int:
    numbers = [int(word) for word in words if word.isdecimal()]
    if numbers and not kind.is_infantry:
        raise ValueError("only infantry have a number of squads")
    if len(numbers) > 1:
        raise ValueError("there are two numbers of squads")
    most = rules.most_squads(kind)
    if numbers and not 1 <= numbers[0] <= most:
        raise ValueError(f"a group has from 1 to {counted(most, 'squad')}")
    return numbers[0] if numbers else 1


def _situation(words: Sequence[str]) -> tuple[Terrain, bool, bool, bool]:
    for word in words:
        if not (word.isdecimal() or word in TERRAINS or word in FLAGS):
            known = [*TERRAINS, *FLAGS]
            raise ValueError(f"“{word}” is no terrain or number of squads{suggest_or_list(word, known)}")
    terrain, *others = {TERRAINS[word] for word in words if word in TERRAINS} or {TERRAINS["clear"]}
    if others:
        raise ValueError("there are two kinds of terrain")
    return terrain, "far" in words, "disabled" in words, "cover" in words


def _check(kind: UnitKind, target: TargetSpec) -> None:
    if kind.is_off_board or kind.arms_train:
        raise ValueError("the unit does not stand on the board")
    if target.is_disabled and not kind.is_vehicle:
        raise ValueError("only a vehicle or a gun can be disabled")
    if target.part and not kind.is_ogre:
        raise ValueError("only an Ogre is attacked part by part")
    if target.part and target.part not in (parts := [*kind.weapons, TREADS]):
        raise ValueError(unknown_name_message("part", target.part, parts))


def game_with_targets(
    rules: Rulebook, monster: str, body: int, energy: int, targets: Sequence[TargetSpec]
) -> tuple[State, StatedFacts, dict[str, TargetSpec]]:
    """Builds a game with no positions, and returns it with the stated ranges and each target by its id.

    Different parts of the same kind of Ogre, with the same words, are parts of one Ogre.
    """
    species = rules.monsters[monster]
    breather = Monster(MONSTER, monster, MONSTER, body, energy, (LedgerRow(1, energy),), has_entered=True)
    units: dict[str, Unit] = {}
    things: dict[str, TargetSpec] = {}
    latest: dict[TargetSpec, str] = {}
    for number, target in enumerate(targets):
        whole = replace(target, part=None)
        owner = latest.get(whole)
        if owner is None or target.part is None or f"{owner}/{target.part}" in things:
            owner = latest[whole] = f"target-{number}"
            units[owner] = replace(
                new_unit(rules, {}, target.kind, "targets", target.squads),
                id=owner,
                disabled_until="next_turn" if target.is_disabled else None,
                has_hard_cover=target.has_cover,
                stated_terrain=target.terrain,
            )
        state = game_without_map(rules, (MONSTER, "targets"), "fire", [breather, *units.values()])
        for thing in [f"{owner}/{target.part}"] if target.part else state.targets_on(owner):
            things[thing] = replace(target, part=part_of(thing))
    ranges = {thing: species.breath_far_range for thing, target in things.items() if target.is_far}
    return state, StatedFacts(ranges=ranges), things
