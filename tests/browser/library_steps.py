"""Visits the library, its editors and the calculator for the tour in tour.py."""

import json

from tests.browser.hexes import map_editor_pages

QUESTIONS = {
    "attack": "target=infantry",
    "volley": "guns=6,6,4,4,4,3,3,2,1,1,1,20&body=40&energy=10&heal=never",
    "plan": "guns=6,6,4,4,4,3,3,2,1,1,1&body=12&energy=0",
    "breath": "targets=heavy-tank,mark-3/main,infantry:3:woods:far&energy=12&body=14&guns=6,6,4,4",
    "missile": "body=30&energy=20&intercept=8&flown=25&reactor=5&friends=gev@8,infantry:3@4.5",
    "overrun": "movers=godzilla&holders=heavy-tank:disabled,howitzer,infantry:3&body=12&energy=0",
    "ogre": "aim=treads&treads=45",
}


def library_pages(player):
    for name, path in (("library", "/library"), ("monster-editor", "/monsters/new")):
        player.page.goto(path)
        yield name
    player.page.goto("/house-rules/new")
    player.page.locator("details").evaluate_all("(folds) => folds.slice(0, 2).forEach((f) => f.open = true)")
    yield "ogre-house-rules"
    player.page.goto("/library/import")
    file = {"name": "bad.toml", "mimeType": "text/plain", "buffer": b"title = 7"}
    player.page.locator("[type=file]").set_input_files(file)
    player.page.locator(".faults").wait_for()
    player.faults.clear()
    yield "import-refused"
    yield from shared_editing_pages(player)
    yield from table_editor_pages(player)
    yield from map_editor_pages(player)


def shared_editing_pages(player):
    """Visits the screens that appear when another device saves the table that is being edited."""
    player.page.goto("/tables/open-table")
    player.settle()
    player.tap("Save")
    table_id = player.page.url.rpartition("/")[2]
    theirs = json.loads(player.page.locator("main").get_attribute("data-opened"))["table"] | {"title": "Bay"}
    player.server.ask("/tables/save", {"id": table_id, "table": theirs})
    player.tap("Briefing")
    player.page.get_by_label("Title", exact=True).fill("Cove")
    player.tap("Save")
    yield "editor-clash"
    for words in ("Keep editing", "Library"):
        player.tap(words)
    yield "library-unsaved-work"
    for words in ("Discard unsaved work on Cove", "Versions of Bay"):
        player.tap(words)
    yield "library-versions"


def table_editor_pages(player):
    player.page.goto("/tables/tokyo")
    player.settle()
    player.tap_map((10, 3))
    player.drag((48, 6), (36, 6))
    player.tap_map((8, 18))
    yield "editor-draw"
    player.tap("Corners")
    yield "editor-corners"
    for tab in ("Board", "Sides", "Victory", "Briefing"):
        player.tap(tab, ".tabs")
        if tab == "Sides":
            player.tap("Defenders")
        yield f"editor-{tab.lower()}"


def calculator_pages(player):
    for tab, query in QUESTIONS.items():
        player.page.goto(f"/odds/{tab}?{query}")
        player.page.locator("#workings .chart").first.wait_for(state="attached")
        yield f"odds-{tab}"
        player.tap("Details")
        yield f"odds-{tab}-details"
    player.tap("Details")
    player.tap("Clear")
    player.page.locator(".calculator[aria-busy=false]").wait_for()
