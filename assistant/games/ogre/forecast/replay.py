"""Plays a simulated game again with the same dice and bots, and keeps it as a save file."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from assistant.engine.events import Event
from assistant.engine.game import PackedState
from assistant.engine.text import lengths_in
from assistant.games.ogre.forecast.game_result import GameResult, play_game
from assistant.games.ogre.forecast.match import Match
from assistant.games.ogre.forecast.play_out import GAME, PlayedStep, game_seed
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.turn import NextPhase
from assistant.storage.saves.save_format import FORMAT_VERSION, STEP_LIMIT, Manifest, SavedStep
from assistant.storage.saves.writer import write_save


@dataclass(frozen=True, slots=True)
class Replay:
    result: GameResult
    save: bytes


class _Recorder:
    def __init__(self, start: State, first_line: str) -> None:
        self.steps: list[tuple[SavedStep, PackedState]] = []
        self._when, self._turn = GAME.describe(start), GAME.turn_number(start)
        self._add(start, {"type": "start", "setup": {}}, [Event(first_line, type="start")], (), 0)

    def record(self, played: PlayedStep) -> bool:
        """Records a step, and tells whether a save file has room for another."""
        order, lines, text = played.order, played.step.events, "Why: " + played.order.why
        reason = Event(text, kind="effect", type="bot_reason", lengths=lengths_in(text))
        why = [] if isinstance(order.command, NextPhase) else [reason]
        command = order.command.model_dump(mode="json", by_alias=True, exclude_none=True)
        self._add(played.state, command, [*lines, *why], played.step.dice.used, played.dice_made)
        return len(self.steps) < STEP_LIMIT

    def _add(
        self, state: State, command: dict[str, Any], lines: list[Event], dice: Sequence[int], made: int
    ) -> None:
        # A bot would take its next step as soon as the game was opened. The save's seed gives theirs again.
        packed, number = GAME.pack(replace(state, bots={}, bot_seed=0)), len(self.steps)
        saved = SavedStep(
            id=number,
            parent=number - 1 if number else None,
            when=self._when,
            command=command,
            dice=tuple(dice),
            seeded_dice=made,
            lines=tuple(lines),
            turn=GAME.turn_number(state) or self._turn,
            state_version=packed.version,
            parts={name: hashlib.sha256(part).hexdigest() for name, part in packed.parts.items()},
        )
        self.steps.append((saved, packed))
        self._when, self._turn = GAME.describe(state), GAME.turn_number(state)


def replay(match: Match, seed: int, number: int) -> Replay:
    """Replays a game into a save that opens at its last step. An unfinished one is kept as far as it went."""
    label = f"Simulated game {number}, seed {seed}"
    start = match.start_of(seed, number)
    recorder = _Recorder(start, f"{label}. Redo (↷) shows each step that the bots took.")
    result = play_game(start, match.bots, seed, number, recorder.record)
    last = len(recorder.steps) - 1
    manifest = Manifest(
        format="kaiju-table-save",
        version=FORMAT_VERSION,
        game=GAME.id,
        scenario=match.origin.scenario_id if match.origin else "",
        name=f"{label}: {match.title}"[:80],
        seed=game_seed(seed, number).hex(),
        revision=last,
        head=last,
        tip=last,
    )
    save = io.BytesIO()
    write_save(save, manifest, recorder.steps, ())
    return Replay(result, save.getvalue())
