"""Crosses off and restores the boxes on a monster's or an Ogre's record sheet."""

from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.events import Change, change_event
from assistant.engine.models import FrozenModel, Id
from assistant.engine.steps import Step
from assistant.games.ogre.rules import ogre_status
from assistant.games.ogre.rules.codes import BAD_NUMBER, BAD_TARGET
from assistant.games.ogre.rules.command_fields import Number
from assistant.games.ogre.rules.monster import changes_in
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, owner_of, part_of

STORED = "stored"


class SetBoxes(FrozenModel):
    """Crosses off or restores boxes on a record sheet, so that `left` remain. `target` is a monster, for his
    body, or an Ogre's part, such as `mark-4-1/treads`, `mark-4-1/main` or `mark-4-1/stored`. A rack takes a
    stored missile with it, and a missile counts as fired. Restoring a box brings a lost model back.
    """

    type: Literal["set_boxes"] = "set_boxes"
    target: Id
    left: Number


def boxes_of(state: State, model: Model) -> dict[str, tuple[int, int]]:
    """Gives the boxes left and the boxes in all for each row of a model's sheet, by the row's `target`."""
    if isinstance(model, Monster):
        return {model.id: (model.body, state.species(model).body)}
    kind = state.kind(model)
    rows = {part: (model.parts[part], most) for part, most in kind.weapons.items()}
    rows |= {STORED: (model.stored, kind.stored), TREADS: (model.treads, kind.treads)}
    return {f"{model.id}/{row}": boxes for row, boxes in rows.items() if kind.is_ogre and boxes[1]}


@rule_for(SetBoxes)
def set_boxes(state: State, command: SetBoxes, step: Step) -> State:
    before = state.model(owner_of(command.target))
    name, rows = state.name(before.id), boxes_of(state, before)
    if command.target not in rows:
        hint = f"Its rows are {', '.join(rows)}." if rows else "Only monsters and Ogres have record sheets."
        raise BAD_TARGET(f"{name} has no row of boxes “{command.target}”. {hint}")
    left, most = rows[command.target]
    if command.left > most:
        raise BAD_NUMBER(f"That row of the sheet has only {most}.")
    if command.left == left:
        raise NO_CHANGE(f"That row has {left} left already.")
    after: Model
    if isinstance(before, Monster):
        after = replace(before, body=command.left)
        changes = list(changes_in(state, before, after))
    else:
        after = _with_boxes(state, before, part_of(command.target) or "", command.left - left)
        changes = ogre_status.changes_in(state.rules, before, after)
    if after.is_active and not before.is_active:
        changes.append(Change("back in play"))
    step.events.append(replace(change_event(after.id, name, changes, None), kind="action", type="correct"))
    return state.with_model(after)


def _with_boxes(state: State, ogre: Unit, row: str, more: int) -> Unit:
    """Restores `more` boxes in a row of an Ogre's sheet, or crosses them off if it is negative."""
    kind, part = state.kind(ogre), state.rules.parts.get(row)
    if row == TREADS:
        ogre = replace(ogre, treads=ogre.treads + more)
    elif part is None:
        ogre = replace(ogre, stored=ogre.stored + more)
    else:
        ogre = replace(ogre, parts={**ogre.parts, row: ogre.parts[row] + more})
    if row == STORED or (part and part.is_missile and part.supply == "once"):
        ogre = replace(ogre, missiles_fired=max(0, ogre.missiles_fired - more))
    elif part and part.supply == "stored":  # OG-8: each rack takes a stored missile, and brings it back.
        lost = min(kind.stored - ogre.stored, ogre_status.missiles_gone(kind, ogre) - ogre.missiles_fired)
        ogre = replace(ogre, stored=max(0, ogre.stored + min(more, max(0, lost))))
    is_wreck = not (ogre.treads or ogre_status.is_armed(state.rules, ogre))
    if more > 0 and ogre.status == "destroyed" and not is_wreck:
        return replace(ogre, status="active", is_hulk=False, is_drained=False)
    return ogre
