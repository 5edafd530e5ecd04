"""Tests that a log of format 1, which has only sentences, is read as events."""

import pytest

from assistant.engine.events import Event, change_event
from assistant.engine.text import in_unit
from assistant.storage.upgrade_old_log import turn_named, upgrade_event
from assistant.web.play.merge_changes import merge_changes


def effect(text):
    return upgrade_event(Event(text, kind="effect"))


@pytest.mark.parametrize(
    "text",
    [
        "Godzilla: body 37 → 17, Move 2″, energy 14 → 24.",
        "Godzilla: body 3 → 0, dead.",
        "Reactor: 8 → 0 SP, destroyed.",
        "Mark V 1: treads 60 → 40, Move 4″.",
    ],
)
def test_a_change_is_read_so_that_it_is_worded_the_same_again(text):
    event = effect(text)
    assert change_event(event.subject, event.name, event.changes, None) == event


def test_old_changes_merge():
    texts = ("Godzilla: body 60 → 58.", "GEV 1 is disabled.", "Godzilla: body 58 → 50, Move 5″.")
    assert merge_changes(map(effect, texts)) == "Godzilla: body 60 → 50, Move 5″. GEV 1 is disabled."


def test_a_move_has_its_type_and_length_and_a_players_note_is_left_alone():
    move = upgrade_event(Event("Heavy 1 moves 10″.", "OG-16"))
    assert (move.type, in_unit(move.message, "cm")) == ("move", "Heavy 1 moves 25.4\N{NO-BREAK SPACE}cm.")
    note = Event("Heavy 1 moves 10″.", kind="note")
    assert upgrade_event(note) == note


@pytest.mark.parametrize(
    ("before", "after", "turn"),
    [
        ("Set-up", "Set-up", None),
        ("Turn 2 · Defenders · Fire", "Turn 3 · Godzilla · Move", 3),
        ("Turn 12 · Defenders · Fire", "Over: Draw", 12),
    ],
)
def test_the_turn_is_found(before, after, turn):
    assert turn_named(before, after) == turn
