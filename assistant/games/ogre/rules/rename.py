"""Gives monsters and Ogres names, and other units labels."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from assistant.engine.commands import BAD_COMMAND, NO_CHANGE, rule_for
from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import RefusalCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import Model, Monster, State

LABEL_TAKEN = RefusalCode("label_taken", "Two models would share a name or a label.")

LONGEST_NAME = 24
LONGEST_LABEL = 12


class Rename(FrozenModel):
    """Names models: `{id: name}`. A monster or an Ogre takes up to 24 characters, and an empty name gives it
    its usual one back. Any other unit takes a label of 1 to 12.
    """

    type: Literal["rename"] = "rename"
    labels: dict[Id, Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)]] = (
        Field(min_length=1)
    )


def _with_label(state: State, model: Model, label: str) -> Model:
    if not (state.is_giant(model) or 1 <= len(label) <= LONGEST_LABEL):
        raise BAD_COMMAND(f"The label of {state.name(model.id)} must have 1 to {LONGEST_LABEL} characters.")
    if not label and not isinstance(model, Monster):
        others = {key: unit for key, unit in state.units.items() if key != model.id}
        label = new_unit(state.rules, others, model.kind, model.side).label
    return replace(model, label=label)


def _shown_name(state: State, model: Model) -> str:
    return model.label or state.name(model.id)


@rule_for(Rename)
def rename(state: State, command: Rename, step: Step) -> State:
    after = state
    for key, label in command.labels.items():
        after = after.with_model(_with_label(after, after.model(key), label))
    names = {key: [_shown_name(each, each.model(key)) for each in (state, after)] for key in command.labels}
    changed = [(old, new) for old, new in names.values() if old != new]
    if not changed:
        raise NO_CHANGE("No name was changed.")
    uses = Counter(_shown_name(after, model) for model in after.models.values())
    if taken := [new for _, new in changed if uses[new] > 1]:
        raise LABEL_TAKEN(f"Two models would be called “{taken[0]}”.")
    step.log("rename", f"Renamed: {listed(f'{old} → {new}' for old, new in changed)}.")
    return deal_cards(state, after)
