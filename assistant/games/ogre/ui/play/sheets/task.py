"""The task of the Sheets view."""

from assistant.games.ogre.ui.play.tasks.task import Task


class SheetsTask(Task):
    panel = "panel"
    folder = "sheets"
