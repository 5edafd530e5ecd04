"""Chooses the play screen's task, by which of Sheets, Tally and Map the device shows."""

from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.sheets.task import SheetsTask
from assistant.games.ogre.ui.play.tally.choose_task import tally_task
from assistant.games.ogre.ui.play.tasks import map_task
from assistant.games.ogre.ui.play.tasks.task import Task


def task_for(state: State, draft: Draft) -> Task:
    if draft.view == "sheets":
        return SheetsTask(state, draft)
    return tally_task(state, draft) if draft.view == "tally" else map_task(state, draft)
