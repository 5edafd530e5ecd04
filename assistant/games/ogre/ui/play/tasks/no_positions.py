"""The task of getting models onto an empty map."""

from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.task import Task


def is_map_empty(state: State) -> bool:
    return not any(model.at and model.is_active for model in state.models.values())


class NoPositionsTask(Task):
    panel = "no_positions"

    def after(self, command_type: str, state: State) -> Draft:
        """Goes on to adjusting once the old positions are back, since the real models have moved since."""
        return self.draft.cleared().with_changes(chosen_task="place" if command_type == "track" else None)
