"""A game small enough to hold in the head, for the tests of everything that is not a game."""

import json
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from assistant.engine.dice import Roll, RollCaption
from assistant.engine.game import Game, PackedState, Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.session import GameService, Snapshot, Submission

SCENARIO = 'game = "toy"\ntitle = "Race"\nsummary = "Roll and add."\ntrack = "round the bay"\n'


class Race(Scenario):
    track: str


class Setup(FrozenModel):
    score: int = 0


class State(FrozenModel):
    score: int
    track: str


class Throw(FrozenModel):
    """Adds `dice` dice to the score."""

    type: Literal["throw"]
    dice: int = 1


class Shoot(FrozenModel):
    """Scores a point on a 5 or a 6."""

    type: Literal["shoot"]


class Cheat(FrozenModel):
    type: Literal["cheat"]


class Toy(Game[State]):
    id = "toy"
    title = "Toy"
    scenario_model = Race
    _commands: TypeAdapter[FrozenModel] = TypeAdapter(
        Annotated[Throw | Shoot | Cheat, Field(discriminator="type")]
    )

    def read_scenario(self, data: Mapping[str, Any]) -> Race:
        return Race.model_validate(data)

    def start(self, scenario: Race, setup: Mapping[str, Any], step: Step) -> State:
        step.log("start", "The race begins.")
        return State(score=Setup.model_validate(setup).score, track=scenario.track)

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        return self._commands.validate_python(data)

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        return [Objection("cheating", "T-2", "No cheating.")] if isinstance(command, Cheat) else []

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        step.log("result", "A go.", "T-1")
        gain = 100
        if isinstance(command, Throw):
            gain = sum(step.dice.roll_all([Roll(f"die {n + 1}") for n in range(command.dice)]))
        if isinstance(command, Shoot):
            faces = (RollCaption("miss", False),) * 4 + (RollCaption("hit", True),) * 2
            gain = int(step.dice.roll(Roll("shot", faces=faces)) >= 5)
        step.effect("result", f"Gains {gain}.")
        return State(score=state.score + gain, track=state.track)

    def pack(self, state: State) -> PackedState:
        return PackedState(1, json.dumps(state.score).encode(), {"track": state.track.encode()})

    def unpack(self, packed: PackedState) -> State:
        if packed.version > 1:
            raise Refusal("newer_version", f"The state has version {packed.version}.")
        try:
            return State(score=packed.state, track=packed.parts.get("track"))
        except ValidationError as error:
            raise Refusal("damaged_state", "The state is damaged.") from error

    def describe(self, state: State) -> str:
        return f"Score {state.score}"

    def public_view(self, state: State) -> dict[str, Any]:
        return {"score": state.score}


TOY_GAMES = {"toy": Toy()}
_request_ids = count()


def toy_service(data_dir: Path) -> GameService:
    """Tables whose only scenario is "race"."""
    (data_dir / "scenarios").mkdir(parents=True, exist_ok=True)
    (data_dir / "scenarios" / "race.toml").write_text(SCENARIO)
    return GameService(data_dir, TOY_GAMES)


def send(
    service: GameService, game_id: str, kind: str, command: dict | None = None, **options: Any
) -> Snapshot:
    """Submits a command with a new request id at the latest revision, unless `options` say otherwise."""
    fields = {"request_id": f"r{next(_request_ids)}", "revision": service.revision(game_id), **options}
    return service.submit(game_id, Submission(command={"type": kind, **(command or {})}, **fields))
