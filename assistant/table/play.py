"""One game on the table. Each change is written to the journal before it is returned."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from assistant.engine.dice import Dice, SeededDice
from assistant.engine.game import Game, Scenario
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step, take_step
from assistant.engine.values import Value
from assistant.files import save_format
from assistant.files.faults import MB
from assistant.store import Entry, GameRecord, Journal, StepRecord, compress
from assistant.table.errors import refusing_faults
from assistant.table.snapshot import Snapshot
from assistant.table.submission import Note, Redo, Rewind, Submission, Undo, read_command


@dataclass(frozen=True, slots=True)
class Play:
    """`state` is always unpacked from what was stored, so a restart can change nothing."""

    journal: Journal
    game: Game[Any]
    record: GameRecord
    step: StepRecord
    state: Any
    undone: Entry | None = None

    @classmethod
    def begin(
        cls,
        journal: Journal,
        game: Game[Any],
        record: GameRecord,
        scenario: Scenario,
        setup: Mapping[str, Any],
    ) -> Self:
        seeded = SeededDice(record.seed, 0)
        step = Step(Dice(roller=seeded))
        with refusing_faults("bad_setup"):
            packed = game.pack(game.start(scenario, setup, step))
        state = game.unpack(packed)
        stored, parts = compress(packed)
        first = StepRecord(
            id=record.revision,
            parent=None,
            entry=Entry(0, game.describe(state), tuple(step.lines)),
            stands=game.describe(state),
            command={"type": "start", "setup": dict(setup)},
            dice=tuple(step.dice.used),
            seeded_dice=seeded.made,
            state=stored,
        )
        journal.add_game(record, [first], [first.id], parts)
        return cls(journal, game, record, first, state)

    @classmethod
    def load(cls, journal: Journal, game: Game[Any], record: GameRecord) -> Self:
        step = journal.step(record.id, record.head)
        undone = journal.step(record.id, record.head + 1).entry if record.head < record.tip else None
        return cls(journal, game, record, step, game.unpack(journal.packed(step)), undone)

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(
            id=self.record.id,
            name=self.record.name,
            game=self.game,
            revision=self.record.revision,
            state=self.state,
            can_undo=self.record.head > 0,
            can_redo=self.undone is not None,
            last=self.step.entry,
            undone=self.undone,
            tip=self.record.tip,
        )

    def after(self, submission: Submission, photo: bytes | None = None) -> Self:
        command = read_command(self.game, submission.command)
        if isinstance(command, Undo | Redo | Rewind):
            return self._after_moving(command.destination(self.record), submission)
        return self._after_taking(command, submission, photo)

    def _after_moving(self, head: int, submission: Submission) -> Self:
        Dice(submission.dice).refuse_leftovers()
        record = replace(self.record, revision=self.record.revision + 1, head=head)
        moved = self.load(self.journal, self.game, record)
        self.journal.move_head(record, submission.request_id)
        return moved

    def _after_taking(self, command: Value, submission: Submission, photo: bytes | None) -> Self:
        seeded = SeededDice(self.record.seed, self.step.seeded_dice)
        step = Step(Dice(submission.dice, seeded if submission.roll else None))
        packed = self.game.pack(self._apply(command, step, submission.anyway))
        state = self.game.unpack(packed)
        stored, parts = compress(packed)
        number = self.record.head + 1
        record = replace(self.record, revision=self.record.revision + 1, head=number, tip=number)
        taken = StepRecord(
            id=record.revision,
            parent=self.step.id,
            entry=Entry(number, self.step.stands, tuple(step.lines)),
            stands=self.game.describe(state),
            command=submission.command,
            dice=tuple(step.dice.used),
            seeded_dice=seeded.made,
            state=stored,
        )
        self.journal.add_step(record, submission.request_id, taken, parts, self._new_photos(state, photo))
        return replace(self, record=record, step=taken, state=state, undone=None)

    def _new_photos(self, state: Any, photo: bytes | None) -> dict[str, bytes]:
        """A game holds no more photos than its save file can bring back."""
        named = {*self.game.photos_in(state)} - {*self.game.photos_in(self.state)}
        sizes = self.journal.photo_sizes(self.record.id) if named else {}
        if named <= sizes.keys():
            return {}
        if photo is None or named - sizes.keys() != {digest := hashlib.sha256(photo).hexdigest()}:
            raise Refusal("no_photo", "This game has no such photo.")
        if (
            len(photo) > save_format.MEMBER_LIMIT
            or sum(sizes.values(), len(photo)) > save_format.PHOTOS_LIMIT
        ):
            limit = save_format.PHOTOS_LIMIT // MB
            raise Refusal("too_many_photos", f"There is no room for it: a game holds {limit} MB of photos.")
        return {digest: photo}

    def _apply(self, command: Value, step: Step, anyway: tuple[str, ...]) -> Any:
        if isinstance(command, Note):
            step.dice.refuse_leftovers()
            step.note(command.text)
            return self.state
        with refusing_faults("bad_command"):
            return take_step(self.game, self.state, command, step, anyway)
