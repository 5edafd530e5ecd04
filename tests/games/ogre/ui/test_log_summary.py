"""Tests the summary of the last step."""

from assistant.engine.events import AttackRecord, Change, Event, change_event
from assistant.engine.text import in_unit
from assistant.games.ogre.ui.play.log_summary import summarize
from assistant.session import LogEntry
from assistant.storage.upgrade_old_log import upgrade_event
from assistant.web.play.merge_changes import merge_changes


def godzilla(*changes):
    return change_event("godzilla", "Godzilla", changes, None)


def move(length):
    return Change("Move", after=length, is_length=True)


EVENTS = [
    godzilla(Change("body", 52, 50), move(5), Change("energy", 57, 58)),
    change_event("reactor", "Reactor", [Change("", 8, 4, unit="SP")], None),
    Event("GEV 1 is disabled.", kind="effect"),
    godzilla(Change("body", 50, 40), move(4)),
    change_event("reactor", "Reactor", [Change("", 4, 0, unit="SP"), Change("destroyed")], None),
]
MERGED = "Godzilla: body 52 → 40, Move 4″, energy 57 → 58. Reactor: 8 → 0 SP, destroyed. GEV 1 is disabled."


def test_changes_to_one_thing_are_told_as_one():
    assert merge_changes(EVENTS) == MERGED
    assert "Move 10.2\N{NO-BREAK SPACE}cm" in in_unit(merge_changes(EVENTS), "cm")


def test_so_are_those_in_a_log_of_format_1():
    assert merge_changes(upgrade_event(Event(event.text, kind=event.kind)) for event in EVENTS) == MERGED


def test_a_long_step_is_told_by_its_number_of_attacks_or_moves():
    shots = [
        Event("GEV fires.", shot=AttackRecord("defenders", 0.3, is_hit)) for is_hit in (False, True, True)
    ]
    hits = [godzilla(Change("body", 60, 58)), godzilla(Change("body", 58, 56))]
    assert summarize(LogEntry(1, "", (*shots, *hits))) == "3 attacks, of which 2 hit. Godzilla: body 60 → 56."
    moves = tuple(Event(f"GEV {n} moves 2.5″.", type="move") for n in range(6))
    assert summarize(LogEntry(1, "", moves)) == "6 models move."


def test_a_step_that_moved_the_game_on_says_so_and_leaves_its_losses_to_the_instructions():
    events = (
        Event("Turn 2 · Godzilla · Fire.", type="phase"),
        Event("Destroyed: Godzilla breathes 6 at a GEV.", type="attack"),
        Event("A GEV is destroyed.", kind="effect", type="destroyed"),
        Event("Remove a GEV.", kind="chore"),
    )
    assert (
        summarize(LogEntry(1, "", events))
        == "Turn 2 · Godzilla · Fire. Destroyed: Godzilla breathes 6 at a GEV."
    )
