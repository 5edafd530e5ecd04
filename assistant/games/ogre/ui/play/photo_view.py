"""What the Map view shows after a photo: who was missed, who went too far, and the rolls that follow."""

from dataclasses import dataclass

from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.place_by_photo import describe_fault
from assistant.games.ogre.rules.movement.photo_moves import has_moved, moves_by_photo
from assistant.games.ogre.rules.movement.photo_rolls import RollForTerrain, rolls_on_offer
from assistant.games.ogre.rules.state import State
from assistant.web.play.command_preview import command_json

NOT_FOUND = "not in the photo"
CHECK_MOVE = "check its move"


@dataclass(frozen=True, slots=True)
class TerrainOffer:
    """A button to roll for some models. Unless it `is_sure`, they may have gone round the terrain."""

    terrain: str
    is_sure: bool
    models: list[str]
    command: dict[str, object]


@dataclass(frozen=True, slots=True)
class PhotoView:
    """`faults` has a sentence for each model whose move breaks a rule."""

    found: int
    missing: list[str]
    faults: dict[str, str]
    rolls: list[TerrainOffer]
    strays: list[str]

    @property
    def badges(self) -> dict[str, str]:
        return dict.fromkeys(self.missing, NOT_FOUND) | dict.fromkeys(self.faults, CHECK_MOVE)


def photo_view(state: State) -> PhotoView | None:
    """Describes this phase's latest photo, if any. A missed or faulty model drops out once it is dragged."""
    if state.last_photo is None:
        return None
    unmoved = {model.id for model in models_to_find(state) if not model.moved}
    moves = moves_by_photo(state).items()
    faults = {
        key: describe_fault(state, key, move)
        for key, move in moves
        if not has_moved(state.model(key), move.end, 0)
    }
    rolls = [
        TerrainOffer(surface, is_sure, ids, command_json(RollForTerrain(models=tuple(ids), terrain=surface)))
        for (surface, is_sure), ids in rolls_on_offer(state).items()
    ]
    return PhotoView(
        len(state.last_photo.found),
        [model for model in state.last_photo.missing if model in unmoved],
        {model: fault for model, fault in faults.items() if fault},
        sorted(rolls, key=lambda offer: not offer.is_sure),
        [model for model in state.last_photo.strays if model in state.models],
    )
