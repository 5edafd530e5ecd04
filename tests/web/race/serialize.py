"""Stores a state as JSON. The track never changes, so it is a part, which the store keeps only once."""

import json

from assistant.engine.game import PackedState
from assistant.engine.serialize import reading_state
from tests.web.race import INFO
from tests.web.race.rules.state import State

VERSION = 1


def pack(state: State) -> PackedState:
    return PackedState(
        VERSION, state.model_dump_json(exclude={"track"}).encode(), {"track": state.track.encode()}
    )


def unpack(packed: PackedState) -> State:
    with reading_state(packed, INFO.title, VERSION):
        return State(**json.loads(packed.state), track=packed.parts["track"])
