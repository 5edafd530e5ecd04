"""What the shared templates read. Each game adds what its own regions need."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import ClassVar, Generic, TypeVar

from flask import current_app

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.engine.rule_text import RuleTable, RuleText
from assistant.session import GameService, LogEntry, refuse_if_invalid
from assistant.web.context import pages_of
from assistant.web.play import log_summary
from assistant.web.play.attempt import CommandPreview, command_json
from assistant.web.play.draft import BaseDraft
from assistant.web.play.reply import GestureReply

StateT = TypeVar("StateT")
DraftT = TypeVar("DraftT", bound=BaseDraft)

LOG_PAGE = 40
NOTES_AND_CORRECTIONS = ("note", "set_rules", "correct", "correct_card", "correct_monster", "correct_unit")


@cache
def _template(folder: str, name: str) -> str:
    return str(current_app.jinja_env.select_template([f"{folder}/{name}.html", f"play/{name}.html"]).name)


class BaseScreen(Generic[StateT, DraftT]):
    """All of it is as the device's seat sees it. `styles` and `script` are in static/."""

    styles: ClassVar[tuple[str, ...]] = ()
    script: ClassVar[str] = "play/page.js"
    minor_rules: ClassVar[tuple[str, ...]] = ()
    headline = staticmethod(log_summary.headline)

    def __init__(self, service: GameService, reply: GestureReply[DraftT]) -> None:
        self._service = service
        self.snapshot, self.draft, self.notice = reply.snapshot, reply.draft, reply.notice
        self.state: StateT = reply.snapshot.state
        self.seat = reply.snapshot.seat
        self.last_action = log_summary.last_action_text(
            self.snapshot, self.draft, self.minor_rules, self.headline
        )
        self.undoes_dice = bool(self.snapshot.open_roll or self.snapshot.cancelled)
        self.has_dice = self.draft.held is not None and self.draft.held.has_dice
        self.undo: dict[str, object] = {"type": "undo"}

    @cached_property
    def chores(self) -> str:
        """What is still to be done on the table."""
        return log_summary.chores_text(self._service.entries_since_action(self.snapshot, self.asides))

    @property
    def asides(self) -> tuple[str, ...]:
        """The types of the commands that leave the last step's chores on the screen."""
        return NOTES_AND_CORRECTIONS

    def file(self, name: str) -> str:
        """The template of that name in the game's folder, or else the shared one."""
        return _template(self.snapshot.game.id, name)

    @property
    def command(self) -> FrozenModel | None:
        """What the dice at the foot of the panel would commit."""
        return None

    @property
    def folds_dice(self) -> bool:
        """Whether the panel's own dice wait behind a button."""
        return False

    @property
    def can_stop(self) -> bool:
        """Whether `Gestures.stop_early` would cut the held command short."""
        return False

    def preview_command(self, command: FrozenModel) -> CommandPreview:
        """With the dice and overrides that the device has gathered for that very command."""
        held = self.draft.held
        own = held if held and held.command == command_json(command) else None
        return CommandPreview.of(self.snapshot.game, self.state, command, own, self.seat)

    @cached_property
    def attempt(self) -> CommandPreview | None:
        command = self.command
        return None if command is None else self.preview_command(command)

    @cached_property
    def held(self) -> CommandPreview | None:
        """A waiting command that takes over the panel, because the game's own panel cannot show it."""
        held = self.draft.held
        if held is None:
            return None
        if (own := self.attempt) and own.command == held.command:
            question = own.preview.question
            return own if question and (question.start or self.folds_dice) else None
        try:
            with refuse_if_invalid("bad_command"):
                command = self.snapshot.game.read_command(held.command)
                tried = CommandPreview.of(self.snapshot.game, self.state, command, held, self.seat)
        except Refusal:
            return None
        return replace(tried, command=held.command)

    @cached_property
    def log(self) -> list[LogEntry]:
        return self._service.history(self.snapshot.id, LOG_PAGE, self.draft.log_until, self.seat)[::-1]

    @cached_property
    def redo(self) -> dict[str, object]:
        """Straight after a rewind, Redo takes back the whole of it."""
        revision, steps = self.draft.went_back or (None, 0)
        if revision == self.snapshot.revision and steps > 1:
            return {"type": "rewind", "step": self.snapshot.last.number + steps}
        return {"type": "redo"}

    @cached_property
    def earlier(self) -> int | None:
        """The step that the log's next page starts from."""
        return self.log[-1].number - 1 if self.log[-1].number else None

    @cached_property
    def rule(self) -> RuleText | None:
        return pages_of(self.snapshot.game.id).rule_texts().get(self.draft.rule or "")

    @property
    def rule_tables(self) -> Sequence[RuleTable]:
        return self.rule.tables if self.rule else ()

    def context(self) -> dict[str, object]:
        return {"screen": self, "state": self.state, "draft": self.draft}
