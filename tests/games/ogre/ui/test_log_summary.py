"""The last step in brief."""

from assistant.engine.events import AttackRecord, Event
from assistant.games.ogre.ui.play.log_summary import in_brief
from assistant.session import LogEntry
from assistant.web.play.merge_changes import merge_changes


def effects(*texts):
    return [Event(text, kind="effect") for text in texts]


def test_changes_to_one_thing_are_told_as_one():
    lines = effects(
        "Godzilla: body 52 → 50, Move 5″, energy 57 → 58.",
        "Reactor: 8 → 4 SP.",
        "GEV 1 is disabled.",
        "Godzilla: body 50 → 40, Move 4″.",
        "Reactor: 4 → 0 SP, destroyed.",
    )
    assert merge_changes(lines) == (
        "Godzilla: body 52 → 40, Move 4″, energy 57 → 58. Reactor: 8 → 0 SP, destroyed. GEV 1 is disabled."
    )


def test_a_long_step_is_told_by_its_number_of_attacks_or_moves():
    shots = [
        Event("GEV fires.", shot=AttackRecord("defenders", 0.3, is_hit)) for is_hit in (False, True, True)
    ]
    hits = effects("Godzilla: body 60 → 58.", "Godzilla: body 58 → 56.")
    assert in_brief(LogEntry(1, "", (*shots, *hits))) == "3 attacks, of which 2 hit. Godzilla: body 60 → 56."
    assert (
        in_brief(LogEntry(1, "", tuple(Event(f"GEV {n} moves 2.5″.") for n in range(6)))) == "6 models move."
    )
