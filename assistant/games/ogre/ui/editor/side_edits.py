"""The scenario editor's edits to a side: its monsters, what it buys with, its reinforcements and score."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, MonsterKind, standard_rulebook
from assistant.games.ogre.rules.setup.swap_monsters import reserved_names
from assistant.games.ogre.rules.victory.scoring import USUAL_PRICES
from assistant.games.ogre.ui.editor.victory_edits import BY_SCORE
from assistant.games.ogre.ui.editor.working_copy import (
    Data,
    EditContext,
    FieldPath,
    path_pattern,
    unused_name,
)
from assistant.games.ogre.ui.library.lookups import library_monsters
from assistant.geometry.plane import EDGES
from assistant.web.context import service

MAX_SIDES = 4
_USUAL_BUDGET = 60
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def add_side(edit: EditContext, sides: list[Data]) -> None:
    if len(sides) >= MAX_SIDES:
        raise Refusal("too_many_sides", f"A game has at most {MAX_SIDES} sides.")
    edge = next(edge for edge in EDGES if all(side["edge"] != edge for side in sides))
    sides.append(edit.new_identity(edge.capitalize()) | {"edge": edge, "budget": _USUAL_BUDGET, "zone": 8})
    edit.show(side=len(sides) - 1, tool="select")


def set_monster(edit: EditContext, path: str, monster: Any) -> None:
    """Sets a side's first monster. With none, the next takes its place, or else the side becomes an army."""
    side = edit.container(path)[0]
    if monster is None and side["more_monsters"]:
        monster = side["more_monsters"].pop(0)
    old, side["monster"] = side["monster"], monster
    edge, old_name = side["edge"].capitalize(), old and edit.work.monsters[old].name
    if monster is None:
        side |= {"energy": None, "starts_at": None, "arrives": 1}
        if old:
            _go_on_without_a_monster(edit, side)
        # A name that the texts use is kept, so that they can follow it if another monster is chosen.
        texts = str([edit.data[key] for key in ("title", "summary", "briefing", "victory")])
        name = edge if side["name"] == old_name and old_name not in texts else None
    else:
        kind = keep_monster(edit, monster, is_renewed=monster == old)
        name = kind.name if side["name"] in (old_name, edge) else None
        if old is None and not (any(side["force"].values()) or side["free_squads"]):
            side |= {"budget": 0, "armour_units": None}
    if name:
        side["name"] = unused_name(name, reserved_names(edit.work.scenario, edit.work.victory, [side["id"]]))
    drop_unused_monsters(edit, old)


def _go_on_without_a_monster(edit: EditContext, side: Data) -> None:
    """Gives the side points if it would have nothing, and has an open table of armies won by score."""
    if not edit.work.scenario.side(side["id"]).has_army and side["armour_units"] is None:
        side["budget"] = _USUAL_BUDGET
    if edit.data["victory"] is None and not any(each["monster"] for each in edit.data["sides"]):
        edit.data["victory"] = dict(BY_SCORE)
        edit.notice = "With no monster, the higher score wins. You can change that under Victory."


def set_further_monster(edit: EditContext, path: str, monster: Any) -> None:
    monsters, index = edit.container(path)
    old = monsters.pop(index)
    if monster is not None:
        keep_monster(edit, monster, is_renewed=monster == old)
        monsters.insert(index, monster)
    drop_unused_monsters(edit, old)


def keep_monster(edit: EditContext, monster: Any, is_renewed: bool = False) -> MonsterKind:
    """Copies a monster in from the library, so that the scenario's file stands alone."""
    kind = (edit.work.monsters | library_monsters()).get(str(monster))
    if kind is None:
        raise Refusal("unknown_monster", "That monster is no longer in the library.")
    copy = edit.work.scenario.monsters.get(monster)
    if copy and not is_renewed and not service().library.is_earlier_version(MONSTERS, monster, copy):
        kind = copy  # The library's monster may be an unrelated one with the same id.
    edit.data["monsters"].pop(monster, None)
    if kind != standard_rulebook().monsters.get(monster):
        edit.data["monsters"][monster] = kind.model_dump(mode="json")
    return kind


def drop_unused_monsters(edit: EditContext, *monsters: str | None) -> None:
    used = [each for side in edit.data["sides"] for each in (side["monster"], *side["more_monsters"])]
    for monster in monsters:
        if monster not in used:
            edit.data["monsters"].pop(monster, None)


def set_arrival(edit: EditContext, path: str, when: Any) -> None:
    """Sets when reinforcements come. Their units move to a roll of 6, or come back from all the faces."""
    plan = edit.container(path)[0]
    if when == "by_roll" and not plan["rolls"]:
        plan |= {"force": {}, "rolls": [{}, {}, {}, {}, {}, plan["force"]]}
    elif when != "by_roll" and plan["rolls"]:
        force = sum(map(Counter, plan["rolls"]), Counter[str]())
        plan |= {"force": dict(force), "rolls": [], "once": False}
    plan["when"] = when


def add_exit_price(edit: EditContext, prices: list[Data]) -> None:
    """Adds a lower price for later turns, and gives the price before it a last turn if it has none."""
    last = prices[-1]
    last["until_turn"] = last["until_turn"] or max(each["until_turn"] or 2 for each in prices) + 2
    prices.append({"points": last["points"] * 2 // 3})


class Switch(FrozenModel):
    """Turns an optional part of a side on, with usual figures to start from, or off."""

    type: Literal["switch"]
    path: FieldPath
    value: bool

    def apply(self, edit: EditContext) -> None:
        switch = _SWITCHES.get(path_pattern(self.path))
        if switch is None:
            raise Refusal("no_such_part", "That cannot be turned on or off.")
        edit.container(self.path)
        switch(edit.get(".".join(self.path.split(".")[:2])), self.value)


def _buy_with_armour_units(side: Data, is_on: bool) -> None:
    points = side["budget"] or round((side["armour_units"] or 0) * ARMOUR_UNIT)
    side["budget"] = 0 if is_on else points
    side["armour_units"] = 2 * points // ARMOUR_UNIT / 2 if is_on else None


def _limit_forward_strength(side: Data, is_on: bool) -> None:
    depth = 12 if isinstance(side["zone"], list) else side["zone"] / 2
    side["forward_limit"] = (side["forward_limit"] or {"rear_zone": depth, "strength": 20}) if is_on else None


def _score_scenery(side: Data, is_on: bool) -> None:
    side["score"] |= {key: price * is_on for key, price in USUAL_PRICES.items()}


def _score_only_some_kills(side: Data, is_on: bool) -> None:
    side["score"]["kills"] = (side["score"]["kills"] or {}) if is_on else None


def _score_exits(side: Data, is_on: bool) -> None:
    edges, far = side["leaves_by"], _OPPOSITE[side["edge"]]
    if is_on and not edges:
        message = f"{side['name']} may not leave the board. First choose an edge to leave by, under Sides."
        raise Refusal("cannot_leave", message)
    usual = {"edges": [far] if far in edges else edges[:1], "prices": [{"points": 8}]}
    side["score"]["exits"] = (side["score"]["exits"] or usual) if is_on else None


_SWITCHES: dict[str, Callable[[Data, bool], None]] = {
    "sides.*.armour_units": _buy_with_armour_units,
    "sides.*.forward_limit": _limit_forward_strength,
    "sides.*.score": _score_scenery,
    "sides.*.score.kills": _score_only_some_kills,
    "sides.*.score.exits": _score_exits,
}
