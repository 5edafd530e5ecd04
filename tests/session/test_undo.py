import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.engine.objections import Refusal
from tests.race_setup import race_service, send
from tests.web.race.game import RaceGame


def test_undo_goes_back_while_the_revision_rises(service, race):
    thrown = send(service, race, "throw", dice=[4])
    undone = send(service, race, "undo")
    assert (undone.revision, undone.state.score, undone.can_undo, undone.can_redo) == (2, 0, False, True)
    assert undone.undone == thrown.last
    redone = send(service, race, "redo")
    assert (redone.revision, redone.state, redone.last, redone.undone) == (3, thrown.state, thrown.last, None)


@pytest.mark.parametrize(
    ("kind", "command", "code"),
    [
        ("undo", {}, "nothing_to_undo"),
        ("redo", {}, "nothing_to_redo"),
        ("rewind", {"step": 0}, "nothing_to_undo"),
        ("rewind", {"step": 10**30}, "nothing_to_undo"),
    ],
)
def test_a_new_game_has_nowhere_to_go(service, race, kind, command, code):
    with pytest.raises(Refusal) as refusal:
        send(service, race, kind, command)
    assert (refusal.value.code, service.revision(race)) == (code, 0)


def test_a_repeated_undo_request_undoes_once(service, race):
    for face in (1, 2):
        send(service, race, "throw", dice=[face])
    for _ in range(2):
        assert send(service, race, "undo", request_id="tap", revision=2).state.score == 1


def test_rewind_keeps_the_named_step_and_redo_walks_forward(service, race):
    for face in (1, 2, 3):
        send(service, race, "throw", dice=[face])
    assert send(service, race, "rewind", {"step": 1}).state.score == 1
    assert [send(service, race, "redo").state.score for _ in range(2)] == [3, 6]


def test_history_is_the_latest_of_the_current_line(service, race):
    for face in (1, 2, 3):
        send(service, race, "throw", dice=[face])
    send(service, race, "rewind", {"step": 1})
    assert not send(service, race, "throw", dice=[6]).can_redo
    latest = service.history(race, 2)
    assert [(entry.number, entry.events[-1].text) for entry in latest] == [(1, "Gains 1."), (2, "Gains 6.")]
    assert [entry.number for entry in service.history(race, 50, until=1)] == [0, 1]


def test_opening_undoing_and_redoing_run_no_rule(service, race, data_dir, monkeypatch):
    send(service, race, "throw", dice=[5])
    service.close()
    monkeypatch.setattr(RaceGame, "apply", None)
    monkeypatch.setattr(RaceGame, "start", None)
    with closing(race_service(data_dir)) as restarted:
        assert [send(restarted, race, kind).state.score for kind in ("undo", "redo")] == [0, 5]


@settings(max_examples=30, deadline=None)
@given(st.lists(st.sampled_from([1, 2, 6, "undo", "undo", "redo", "restart"]), max_size=25))
def test_any_mix_of_steps_and_restarts_behaves_like_two_stacks(actions):
    done, undone = [], []
    with tempfile.TemporaryDirectory() as folder:
        service = race_service(Path(folder))
        race = service.create("race").id
        for action in actions:
            if action == "restart":
                service.close()
                service = race_service(Path(folder))
            elif isinstance(action, int):
                send(service, race, "throw", dice=[action])
                done, undone = [*done, action], []
            elif source := done if action == "undo" else undone:
                send(service, race, action)
                (undone if action == "undo" else done).append(source.pop())
            game = service.open(race)
            assert (game.state.score, game.can_undo, game.can_redo) == (sum(done), bool(done), bool(undone))
            assert [entry.events[-1].text for entry in service.history(race, 99)[1:]] == [
                f"Gains {face}." for face in done
            ]
        service.close()


def test_the_work_of_a_step_does_not_grow_with_the_game(service, race):
    connection = service.database._connection
    connection.execute("PRAGMA synchronous = OFF")

    def sqlite_instructions_after(steps):
        for _ in range(steps):
            send(service, race, "throw", dice=[1])
        ticks = []
        connection.set_progress_handler(lambda: ticks.append(1), 1)
        service._sessions.clear()
        send(service, race, "throw", dice=[1])
        send(service, race, "undo")
        service.history(race, 10)
        service.games()
        send(service, race, "rewind", {"step": 1})
        connection.set_progress_handler(None, 1)
        return len(ticks)

    early = sqlite_instructions_after(20)
    assert 0 < sqlite_instructions_after(500) <= early * 1.1
