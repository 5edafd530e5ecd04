"""A move along waypoints that a player is still plotting."""

from pydantic import Field

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.command_fields import Ids
from assistant.games.ogre.rules.movement.movement import MAX_WAYPOINTS, Move
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import rounded

# A plotted path that overshoots by no more than this many inches ends where the Move does.
SLACK = 1.0


class PlannedMove(FrozenModel):
    """A move being plotted. While `is_plotting`, drags and taps add to `via`, the first model's path."""

    is_plotting: bool = False
    models: Ids = ()
    via: tuple[BoundedPoint, ...] = Field(default=(), max_length=MAX_WAYPOINTS)

    def move(self, state: State) -> Move | None:
        """Builds the move command, in which the other models keep their places relative to the first."""
        known = [state.model(model) for model in self.models if model in state.models]
        homes = {model.id: model.at for model in known if model.at and state.is_present(model)}
        if not self.via or not self.models or self.models[0] not in homes:
            return None
        lead = homes[self.models[0]]
        routes = {
            model: [rounded((x + home[0] - lead[0], y + home[1] - lead[1])) for x, y in self.via]
            for model, home in homes.items()
        }
        if any(abs(length) > 1000 for route in routes.values() for point in route for length in point):
            return None
        return Move(
            to={model: route[-1] for model, route in routes.items()},
            via={model: tuple(route[:-1]) for model, route in routes.items()},
            slack=SLACK,
            by_road=True,
            stop_short=len(routes) > 1,
        )
