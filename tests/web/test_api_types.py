"""The API takes the types that its document gives, though the same models read forms."""

import pytest


@pytest.mark.parametrize(
    ("scenario", "command", "place"),
    [
        ("tokyo", {"type": "face", "model": "godzilla", "facing": "90"}, "facing"),
        ("tokyo", {"type": "place", "to": {"godzilla": [True, 3]}}, "to.godzilla[0]"),
        ("king-of-tokyo", {"type": "resolve", "shop": "no"}, "shop"),
        ("battle-kaiju", {"type": "rampage", "team": "Red", "count": "2"}, "count"),
    ],
)
def test_a_value_of_another_type_is_refused_in_every_game(client, scenario, command, place):
    url = client.post("/api/games", json={"scenario": scenario}).location
    reply = client.post(f"{url}/commands", json={"request_id": "a", "revision": 0, "command": command}).json
    assert (reply["code"], reply["message"].partition(":")[0]) == ("bad_command", place)


def test_a_set_up_takes_the_documents_types_and_no_others(client, service):
    def start(scenario, **setup):
        return client.post("/api/games", json={"scenario": scenario, "setup": setup}).json.get("code")

    rules = service.create("tokyo").state.rules.model_dump(mode="json", by_alias=True)
    cards = [{"name": "Moth", "range_attack": True, "range_wait": [1, 2]}] * 6
    assert [start("tokyo", rules=rules), start("battle-kaiju", roster=cards)] == [None, None]
    assert [start("tokyo", budget="200"), start("king-of-tokyo", deals=1)] == ["bad_setup"] * 2
