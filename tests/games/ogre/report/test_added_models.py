"""Tests the report of a game to which models were added, or from which they were removed."""

from tests.games.ogre.report.stored_game import StoredGame


def lines_of(report):
    return {(graph.title, line.name): line.values for graph in report.graphs for line in graph.series}


def test_each_sheet_is_followed_from_its_full_strength(service):
    game = StoredGame(service, "record-sheets").do("add_models", kind="godzilla", count=5)
    game.do("take_hit", target="godzilla-2", strength=12).do("next_turn").do("add_models", kind="mark-5")
    report = game.do("take_hit", target="mark-5-1/treads", strength=13).report
    assert [turn.events for turn in report.turns[1:]] == [
        ("Godzilla 2: body 60 → 48, energy 60 → 66.",),
        (f"{game.state.name('mark-5-1')}: treads 60 → 47.",),
    ]
    lines = lines_of(report)
    assert (lines["Body", "Godzilla"], lines["Body", "Godzilla 2"]) == ((60, 60, 60), (60, 48, 48))
    assert (lines["Body (2)", "Godzilla 5"], lines["Ogres’ treads", "Army"]) == ((60, 60, 60), (60, 60, 47))


def test_added_units_can_be_lost_and_removed_ones_never_were_there(service):
    game = StoredGame(service, force={"heavy-tank": 2, "infantry": 6}, tracking="tally")
    game.do("take_hit", target="heavy-tank-1", strength=1).do("next_turn")
    game.do("remove_models", models=["heavy-tank-1", "infantry-1"]).do("add_models", kind="gev", count=3)
    game.do("add_models", kind="marines", count=4)
    for target in ("gev-1", "gev-2", "marines-2"):
        game.do("take_hit", target=target, strength=1)
    report = game.report
    assert report.turns[-1].events == ("Defenders lost 2 GEVs; 1 squad.",)
    rows = {name: cells for name, *cells in report.losses[1].table.rows}
    assert rows.pop("Points")[0] == "12"
    assert rows == {
        "Heavy tank": ["1", "0", "0", "1"],
        "GEV": ["0", "3", "2", "1"],
        "Infantry (squads)": ["3", "0", "0", "3"],
        "Marines (squads)": ["0", "4", "1", "3"],
    }
