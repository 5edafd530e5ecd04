"""The command that makes the map's distances final, as they are when the tablet is the board (OG-2)."""

from dataclasses import replace
from typing import Literal

from pydantic import StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.ogre.rules.state import State


class TrustMap(FrozenModel):
    """Takes ranges, contact and spillover from the map with no doubt, or with `false` doubts them again."""

    type: Literal["trust_map"] = "trust_map"
    is_on: StrictBool = True


@rule_for(TrustMap)
def trust_map(state: State, command: TrustMap, step: Step) -> State:
    if command.is_on == state.trusts_map:
        raise NO_CHANGE("That changes nothing.")
    trusted = "The map is trusted: it settles every range." if command.is_on else ""
    step.log("trust_map", trusted or "Close ranges need the tape again.", "OG-2")
    return replace(state, trusts_map=command.is_on)
