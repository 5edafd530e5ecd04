"""The base class of a game's play screen, which provides the data that the shared templates show."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import ClassVar, Generic, TypeVar

from flask import current_app

from assistant.engine.objections import Refusal
from assistant.engine.rule_text import RuleTable, RuleText
from assistant.session import GameService, LogEntry, refuse_if_invalid
from assistant.web.context import pages_of
from assistant.web.play import log_summary
from assistant.web.play.command_preview import CommandPreview, CommandPreviewer
from assistant.web.play.draft import DraftT
from assistant.web.play.reply import GestureReply

StateT = TypeVar("StateT")

LOG_PAGE = 40
NOTES_AND_CORRECTIONS = ("note", "set_rules", "correct", "correct_card", "correct_monster", "correct_unit")


@cache
def _template(folder: str, name: str) -> str:
    return str(current_app.jinja_env.select_template([f"{folder}/{name}.html", f"play/{name}.html"]).name)


class BaseScreen(CommandPreviewer, Generic[StateT, DraftT]):
    """The data that the play screen shows to one device. Each game adds its own data.

    `styles` and `script` name static files. Events under `minor_rules` are left out of a long step's summary.
    """

    styles: ClassVar[tuple[str, ...]] = ()
    script: ClassVar[str] = "play/page.js"
    minor_rules: ClassVar[tuple[str, ...]] = ()
    headline = staticmethod(log_summary.headline)

    def __init__(self, service: GameService, reply: GestureReply[DraftT]) -> None:
        self._service = service
        self.snapshot, self.game, self.notice = reply.snapshot, reply.snapshot.game, reply.notice
        self.draft: DraftT = reply.draft
        self.state: StateT = reply.snapshot.state
        self.seat = reply.snapshot.seat
        self.last_action = log_summary.last_action_text(
            self.snapshot, self.draft, self.summarize, self.headline
        )
        self.undoes_dice = bool(self.snapshot.open_roll or self.snapshot.cancelled)
        self.has_dice = self.draft.has_dice
        self.undo: dict[str, object] = {"type": "undo"}

    def summarize(self, step: LogEntry) -> str:
        return log_summary.summarize_step(step, self.minor_rules, self.headline)

    @cached_property
    def chores(self) -> str:
        """The "On the table" reminder: what the players must do to the real pieces after the last step."""
        return log_summary.chores_text(self._service.entries_since_action(self.snapshot, self.asides))

    @property
    def asides(self) -> tuple[str, ...]:
        """The types of the commands, such as notes, that do not clear the "On the table" reminder."""
        return NOTES_AND_CORRECTIONS

    def file(self, name: str) -> str:
        """Finds the template of that name in the game's folder, or else the shared one."""
        return _template(self.game.id, name)

    @property
    def folds_dice(self) -> bool:
        """Whether the panel's dice are hidden until the player taps a button."""
        return False

    @property
    def can_stop(self) -> bool:
        """Whether the waiting command can be cut short by `GestureHandler.stop_early`."""
        return False

    @cached_property
    def pending(self) -> CommandPreview | None:
        """The preview of a waiting command, if it needs a panel of its own instead of the game's."""
        pending = self.draft.pending
        if pending is None:
            return None
        if (own := self.attempt) and own.command == pending.command:
            question = own.preview.question
            return own if question and (question.start or self.folds_dice) else None
        try:
            with refuse_if_invalid("bad_command"):
                command = self.game.read_command(pending.command)
                tried = CommandPreview.of(self.game, self.state, command, pending, self.seat)
        except Refusal:
            return None
        return replace(tried, command=pending.command)

    @cached_property
    def log(self) -> list[LogEntry]:
        """One page of the log, with the latest step first."""
        return self._service.history(self.snapshot.id, LOG_PAGE, self.draft.log_until, self.seat)[::-1]

    @cached_property
    def redo(self) -> dict[str, object]:
        """The command of the Redo button. Straight after a rewind, it restores all the steps at once."""
        revision, steps = self.draft.went_back or (None, 0)
        if revision == self.snapshot.revision and steps > 1:
            return {"type": "rewind", "step": self.snapshot.last.number + steps}
        return {"type": "redo"}

    @cached_property
    def earlier(self) -> int | None:
        """The number of the step that the log's next page starts from, if there is such a page."""
        return self.log[-1].number - 1 if self.log[-1].number else None

    @cached_property
    def rule(self) -> RuleText | None:
        return pages_of(self.game.id).rule_texts().get(self.draft.rule or "")

    @property
    def rule_tables(self) -> Sequence[RuleTable]:
        return self.rule.tables if self.rule else ()

    def context(self) -> dict[str, object]:
        return {"screen": self, "state": self.state, "draft": self.draft}
