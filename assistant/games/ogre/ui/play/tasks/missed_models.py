"""The task of tapping in the models that a photo missed, one after another."""

from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.board.place_by_photo import PlaceByPhoto, Sighting
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.photo_view import photo_view
from assistant.games.ogre.ui.play.tasks.task import Highlights, Task
from assistant.geometry.plane import Point


def missed_models(state: State) -> list[str]:
    return view.missing if (view := photo_view(state)) else []


class MissedModelTask(Task):
    panel = "missed_model"

    @property
    def model(self) -> str:
        return self.draft.missed or ""

    @cached_property
    def following(self) -> str | None:
        missing = missed_models(self.state)
        return next(iter(missing[missing.index(self.model) + 1 :]), None)

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(picked=(self.model,))

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        return PlaceByPhoto(
            models={self.model: Sighting(at=self.state.bounds.clamp(at))}, how="eye", adds=True
        )

    def after(self, command_type: str, state: State) -> Draft:
        return super().after(command_type, state).with_changes(missed=self.following)
