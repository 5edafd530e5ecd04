"""Tests the list of which miniatures to put where."""

import re

from tests.web.screen import Controls, Device


def chores(client, device, query=""):
    html = client.get(f"/games/{device.game_id}/put-back{query}").text
    return [Controls(item).text for item in re.findall(r"<li>.*?</li>", html, re.DOTALL)]


def test_after_a_break_every_model_is_listed_from_its_nearest_edges(client, service):
    device = Device.at_new_game(client, service)
    device.do("place", to={"gev-1": [40.5, 3], "infantry-1": [2, 47], "gev-2": None})
    device.do("correct_unit", unit="gev-1", disabled_until="next_turn")
    device.do("correct_unit", unit="heavy-tank-1", status="destroyed")
    device.do("correct_structure", structure="reactor", points=0)
    listed = chores(client, device)
    assert {
        "GEV 1 disabled 7.5″ from east 3″ from north",
        "Infantry 1 3 squads 2″ from west 1″ from south",
        "GEV 2 position not tracked",
        "Mark as rubble: Reactor",
    } <= set(listed)
    assert not any(chore.startswith("Heavy 1 ") for chore in listed)


def test_after_a_rewind_only_what_changed_is_listed(client, service):
    device = Device.at_new_game(client, service)
    device.do("place", to={"gev-1": [10, 10], "heavy-tank-1": [12, 11]})
    block = next(iter(service.open(device.game_id).state.ground.town.values()))
    device.do("place", to={"gev-1": [20, 20]})
    device.do("correct_unit", unit="heavy-tank-1", status="destroyed")
    device.do("correct_blocks", blocks=[block.id], condition="rubble")
    device.do("correct_turn", turn=1, side="defenders", phase="move")
    device.do("split", unit="infantry-1")
    device.do("rewind", step=1)
    take_off, rebuild, *models = chores(client, device)
    assert (take_off.startswith("Take off: Infantry"), rebuild) == (True, f"Rebuild: {block.name}")
    assert sorted(models)[:2] == [
        "GEV 1 10″ from west 10″ from north",
        "Heavy 1 12″ from west 11″ from north",
    ]
    assert [chore[:19] for chore in sorted(models)[2:]] == ["Infantry 1 3 squads"]
    assert len(chores(client, device, "?all")) > 20


def test_a_crater_is_placed_and_taken_away(client, service):
    device = Device.at_new_game(client, service)
    device.do("correct_turn", turn=1, side="defenders", phase="fire")
    for command in ({"type": "launch", "launcher": "cruise-missile-1", "at": [4, 30]}, {"type": "blast"}):
        device.send(do=command, roll=True)
    assert "Place a crater 4″ from the west edge and 18″ from the south" in chores(client, device)
    device.do("undo")
    assert "Take away the crater 4″ from the west edge and 18″ from the south" in chores(client, device)


def test_the_map_shows_what_to_rebuild_and_take_off(client, service):
    device = Device.at_new_game(client, service)
    device.do("place", to={"infantry-1": [20, 30]})
    device.do("correct_structure", structure="reactor", points=0)
    device.do("correct_turn", turn=1, side="defenders", phase="move")
    device.do("split", unit="infantry-1")
    device.do("rewind", step=1)
    for query, marks in (("", 1), ("?all", 0)):
        html = client.get(f"/games/{device.game_id}/put-back{query}").text
        assert (html.count("to-rebuild"), html.count("to-take-off")) == (marks, marks)


def test_the_home_page_leads_to_it(client, service):
    game = service.create("tokyo")
    assert f'href="/games/{game.id}/put-back"' in client.get("/").text
