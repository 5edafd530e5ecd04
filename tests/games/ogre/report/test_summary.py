import io
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from assistant.engine.events import AttackRecord, Event
from assistant.engine.objections import Refusal
from assistant.games.ogre.report.history import split_into_turns
from assistant.games.ogre.report.luck import side_luck
from assistant.storage.upgrade_old_log import upgrade_event
from tests.games.ogre.random_player import RandomPlayer
from tests.games.ogre.report.stored_game import StoredGame, skirmish
from tests.games.ogre.table import SCENARIOS


def lines_of(report, title):
    (graph,) = (graph for graph in report.graphs if graph.title == title)
    return {series.name: series.values for series in graph.series}


def rows_of(report, side):
    (grid,) = (losses.table for losses in report.losses if losses.table.title == side)
    return {name: tuple(map(int, figures)) for name, *figures in grid.rows}


def test_a_battle_turn_by_turn(service):
    report = skirmish(service).report
    _, first, second = report.turns
    assert first.events == ("Godzilla: body 60 → 56, energy 60 → 62.",)
    assert second.events == (
        "Godzilla: energy 62 → 59.",
        "Defenders lost H1.",
        "Town: 1 block rubble, of 72.",
    )
    assert [track.points for track in second.tracks] == [((24, 42), (24, 36))]
    assert (len(first.wrecks), len(second.wrecks), len(report.wrecks)) == (0, 1, 1)
    assert lines_of(report, "Body") == {"Godzilla": (60, 56, 56)}
    assert lines_of(report, "Energy") == {"Godzilla": (60, 62, 59)}
    assert rows_of(report, "Defenders")["Heavy tank"] == (6, 1, 5)
    assert [(luck.side, luck.attacks, luck.hits, luck.expected) for luck in report.luck] == [
        ("Godzilla", 1, 1, pytest.approx(4 / 6)),
        ("Defenders", 2, 1, pytest.approx(4 / 6)),
    ]


def test_the_score_and_reinforcements_are_reported_by_turn(service):
    game = StoredGame(service, "breakthrough", tracking="tally").do("reinforce", force={"gev": 2})
    game.do("correct_unit", unit="missile-tank-1", status="destroyed").play_to(3)
    report = game.do("reinforce", force={"light-gev": 1}).do("leave", models=["light-gev-1"]).report
    assert lines_of(report, "Score") == {"Attackers": (0, 6, 6, 10)}
    assert [turn.score for turn in report.turns[1:]] == [
        "Score: Attackers 6, Defenders 0.",
        "",
        "Score: Attackers 10, Defenders 0.",
    ]
    assert report.turns[3].events == ("Joined Attackers: a light GEV.", "Left the board: a light GEV.")
    assert rows_of(report, "Attackers")["GEV"] == (0, 2, 0, 2)


def test_only_the_states_that_end_a_phase_are_read(service):
    game = StoredGame(service)
    for _ in range(5):
        game.do("note", text="Turn 9 · a note")
    assert list(game.do("next_phase").record.states) == [0, 5, 6]


def test_what_was_undone_is_not_reported(service):
    game = StoredGame(service).do("place", to={"godzilla": [24, 42]})
    before = game.report
    game.do("fire", [6], firers=["heavy-tank-1"], target="godzilla").play_to(3).do("rewind", step=1)
    assert game.report == before
    assert game.do("fire", [1], firers=["heavy-tank-2"], target="godzilla").report.luck[1].hits == 0


def test_a_loss_that_was_corrected_is_no_loss(service):
    report = skirmish(service).play_to(3).do("correct_unit", unit="heavy-tank-1", status="active").report
    assert (rows_of(report, "Defenders")["Heavy tank"], report.wrecks) == ((6, 0, 6), ())


def test_turns_only_rise_and_hold_every_step_once(service):
    game = StoredGame(service).play_to(4)
    for turn in (2, 9):
        game.do("correct_turn", turn=turn, side="godzilla", phase="move")
    spans = [turn.span for turn in game.do("end_game").report.turns]
    assert [span.turn for span in spans] == [0, 1, 2, 9]
    steps = [step for span in spans for step in range(span.first, span.last + 1)]
    assert steps == list(range(len(game.record.steps)))
    assert game.do("correct_turn", turn=12, side="godzilla", phase="move").report.turns[-1].number == 12


def test_the_set_up_leaves_no_tracks(service):
    game = StoredGame(service, deployment="by_hand")
    for x in (10, 20):
        game.do("place", to={"heavy-tank-1": [x, 5]})
    assert (game.report.headline, game.do("next_phase").report.tracks) == ("Setting up", [])


def test_infantry_that_split_and_merge_lose_nothing(service):
    game = StoredGame(service).do("split", unit="infantry-1", squads=1).play_to(2)
    report = game.do("merge", units=[list(game.state.units)[-1], "infantry-1"]).report
    assert rows_of(report, "Defenders")["Infantry (squads)"] == (24, 0, 24)
    assert [turn.events for turn in report.turns] == [(), (), ()]


def test_a_game_in_play_has_no_verdict_yet(service):
    game = skirmish(service)
    assert game.report.headline == "Still being fought"
    assert f"If it ended now: {game.do('end_game').report.headline}." in game.do("undo").report.status_line


def test_luck_goes_into_a_save_file_and_is_checked_there(service):
    game, file = skirmish(service), io.BytesIO()
    report = game.report
    service.export_game(game.id, file)
    game.id = service.import_game(io.BytesIO(file.getvalue()), "copy.kaiju").id
    assert game.report == report
    for chance in (1.5, -1, float("nan")):
        with pytest.raises(ValidationError):
            TypeAdapter(Event).validate_python(
                {"text": "", "shot": {"side": "a", "chance": chance, "is_hit": True}}
            )


@pytest.mark.parametrize("hits", range(6))
def test_how_unusual_it_is_against_every_way_that_the_attacks_could_go(hits):
    chances = (1 / 6, 1 / 3, 1 / 2, 5 / 6, 7 / 36)
    luck = side_luck(
        "West", [AttackRecord("west", chance, index < hits) for index, chance in enumerate(chances)]
    )
    as_far = [
        prod(chance if is_hit else 1 - chance for chance, is_hit in zip(chances, way, strict=True))
        for way in product((0, 1), repeat=5)
        if (sum(way) >= hits if hits > sum(chances) else sum(way) <= hits)
    ]
    assert luck.tail == pytest.approx(sum(as_far))


@pytest.mark.parametrize(
    ("hits", "attacks", "word", "ending"),
    [
        (0, 0, "No attack rolled", ""),
        (1, 2, "Ordinary luck", "just as expected."),
        (4, 4, "Ordinary luck", "this well or better 6% of the time."),
        (0, 5, "Unlucky", "this badly or worse 3% of the time."),
        (2000, 2000, "Very lucky", "<1% of the time."),
    ],
)
def test_luck_in_words(hits, attacks, word, ending):
    luck = side_luck("West", [AttackRecord("west", 0.5, index < hits) for index in range(attacks)])
    assert luck.word == word
    assert luck.in_full.endswith(ending)


@pytest.mark.parametrize(("seed", "scenario"), [*enumerate(SCENARIOS)])
def test_random_play_in_every_scenario(service, seed, scenario, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(seed).randbytes)
    has_map = seed % 3 > 0
    player = RandomPlayer(Random(seed), has_map)
    game = StoredGame(service, scenario, deployment="auto" if has_map else "none")
    assert (len(game.report.turns), game.report.graphs) == (1, ())
    for _ in range(50):
        with suppress(Refusal):
            game.do(**player.command(game.state))
    report, state = game.report, game.state
    assert [turn.number for turn in report.turns] == sorted({turn.number for turn in report.turns})
    assert sum(luck.attacks for luck in report.luck) == sum(bool(line.shot) for line in game.record.events())
    graphs = [graph for graph in report.graphs if graph.title.startswith("Body")]
    bodies = {line.name: line.values[-1] for graph in graphs for line in graph.series}
    assert bodies == {state.name(monster.id): monster.body for monster in state.monsters.values()}
    places = [
        figure
        for graph in report.graphs
        for line in graph.series
        for at in graph.points(line)
        for figure in at
    ]
    assert 0 <= min(places) < max(places) <= 1


def test_phases_are_found_by_their_events_and_in_old_logs_by_their_rule(service):
    steps = skirmish(service).play_to(3).record.steps
    turns = split_into_turns(steps, is_over=False)
    phase_ends = [
        n
        for n in range(1, len(steps) - 2)
        if steps[n + 1].status_line_before != steps[n + 2].status_line_before
    ]
    assert {*phase_ends} <= {stop for turn in turns for stop in turn.stops}
    old = [tuple(upgrade_event(replace(each, type="")) for each in step.events) for step in steps]
    upgraded = [replace(step, events=events) for step, events in zip(steps, old, strict=True)]
    assert split_into_turns(upgraded, is_over=False) == turns
