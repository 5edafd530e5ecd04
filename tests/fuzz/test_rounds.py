"""Runs each fuzzing round briefly, with a seed. `python -m benchmarks fuzz` is the long run."""

import io
import json
import re
from importlib import import_module

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.engine.serialize import adapter_for
from assistant.games import GAMES
from tests.fuzz import oversized_input, rounds
from tests.fuzz import trial as trials
from tests.fuzz.value_generator import places_in


@pytest.mark.parametrize(
    ("run", "size", "reached"),
    [
        (rounds.games, 2, ["/api/games/{game_id}/commands", "/games/{game_id}/screen"]),
        (rounds.saves, 1, ["/import"]),
        (rounds.files, 2, ["/library/import"]),
        (rounds.editors, 3, ["/tables/edit", "/maps/{game}/edit"]),
    ],
)
@pytest.mark.long
def test_made_up_and_spoiled_input_is_taken_or_changes_nothing(trial, run, size, reached):
    with rounds.seeded(1) as generator:
        run(trial, generator, size)
    assert [route for route in reached if not trial.findings.accepted["POST", route]] == []
    assert trial.findings.counts["refused"] > 0


def test_a_spoiled_state_is_refused_or_can_be_played_on(trial):
    with rounds.seeded(1) as generator:
        rounds.states(trial, generator, 1)
    assert 0 < trial.findings.counts["states read"] < trial.findings.counts["states"]


@pytest.mark.parametrize("game", GAMES)
def test_every_number_in_a_stored_state_has_bounds(game):
    schema = adapter_for(import_module(f"assistant.games.{game}.rules.state").State).json_schema()
    numbers = [
        (path, each)
        for path, each in places_in(schema)
        if isinstance(each, dict) and each.get("type") in ("integer", "number")
    ]
    bounded = (
        {"enum"},
        {"const"},
        {"minimum", "maximum"},
        {"exclusiveMinimum", "maximum"},
        {"minimum", "exclusiveMaximum"},
    )
    assert numbers
    assert [path for path, each in numbers if not any(keys <= each.keys() for keys in bounded)] == []


@pytest.mark.long
def test_a_spoiled_form_is_taken_or_changes_nothing(trial):
    with rounds.seeded(1) as generator:
        rounds.forms(
            trial, generator, 2, skipped=f"{rounds.SKIPPED_PATHS}|/forecast|/odds|/report|/house-rules"
        )
    assert sum(method == "POST" for method, _ in trial.findings.accepted) > 5


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(["note", "undo", "rewind", "resolve"]) | JSON},
    optional={"text": JSON, "step": JSON, "faces": JSON},
)


def test_any_json_is_taken_or_changes_nothing(trial, service):
    game = service.create("king-of-tokyo").id

    @settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
    @given(COMMANDS, st.lists(st.integers(), max_size=2) | JSON)
    def send(command, dice):
        revision = service.revision(game)
        body = {"request_id": str(revision), "revision": revision, "command": command, "dice": dice}
        assert trial.post(f"/api/games/{game}/commands", json=body).status_code in (200, 400, 422)

    send()


@pytest.mark.parametrize(
    ("flood", "cause"),
    [
        ("JSON: 70,000 wrong entries", "too many fields"),
        ("TOML: a key 20,000 deep", "nested too deeply"),
        ("TOML: a heading 100,000 deep", "limit of 50,000 keys"),
        ("zip: 100,000 members", "limit of 75,000 members"),
        ("zip: a step with a million lines", "limit of 200,000 entries"),
        ("photo: 10,000 megapixels", "limit of 128 megapixels"),
        ("form: 5,000 parts", "too many fields"),
    ],
)
def test_a_flood_is_refused_before_it_is_read(trial, service, flood, cause):
    game, save = service.create("king-of-tokyo").id, io.BytesIO()
    service.export_game(game, save)
    path, kind, body = oversized_input.floods(game, save.getvalue())[flood]()
    assert cause in trial.post(path, data=body, content_type=kind).text


def test_the_table_editor_keeps_a_table_to_its_own_game(trial):
    table = json.loads(re.search(r"data-opened='(.*?)'", trial.get("/tables/new").text)[1])["table"]
    saved = trial.post("/tables/save", json={"table": table | {"game": "chess"}}).json["id"]
    assert trial.service.scenario(saved).game == "ogre"


def test_the_trial_notices_each_kind_of_fault(client, app, service, monkeypatch):
    game, trial = service.create("king-of-tokyo").id, trials.Trial(client, service)

    def hang():
        while True:
            pass

    monkeypatch.setattr(trials, "HANG_SECONDS", 0.1)
    for view in (
        lambda: 1 / 0,
        hang,
        lambda: (service.rename(game, "Changed") or "No", 422),
        lambda: '<input value="" zz="">',
    ):
        monkeypatch.setitem(app.view_functions, "home.home", view)
        trial.get("/")
    view = GAMES["king_of_tokyo"].public_view
    monkeypatch.setattr(trials, "HANG_SECONDS", 20)
    monkeypatch.setattr(GAMES["king_of_tokyo"], "public_view", lambda state: view(state) | {"deck": []})
    trial.get(f"/api/games/{game}")
    assert [re.split(" at | from ", place)[0] for place in trial.findings.faults] == [
        "ZeroDivisionError",
        "Hang",
        "a change",
        "markup",
        "a reply",
    ]
