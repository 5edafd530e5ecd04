"""Prints the first record sheet: the turn, the map, and all that belongs to no one model."""

from dataclasses import replace

from assistant.engine.formatting import listed
from assistant.games.ogre.printing.board import draw_board, draw_key, draw_models
from assistant.games.ogre.printing.tick_boxes import draw_fields
from assistant.games.ogre.rules.common_objections import PHASE_NAMES
from assistant.games.ogre.rules.setup.reinforce import reserve_in_words
from assistant.games.ogre.rules.state import Crater, State
from assistant.games.ogre.rules.victory.score import scores
from assistant.games.ogre.rules.victory.team_scores import scores_in_words
from assistant.games.ogre.rules.victory.verdict import turn_limit, verdict_of
from assistant.pdf.pages import Document, Rect
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_flow import TableColumn, TextFlow

_LEAD = 1.0


def print_overview(document: Document, state: State, is_blank: bool) -> None:
    flow, limit = TextFlow.across_pages(document, "The battle", state.scenario.title, 8.5), turn_limit(state)
    fields = [
        (f"Turn, of {limit}" if limit else "Turn", str(state.turn), 1),
        ("Side", state.scenario.side(state.side).name, 3),
        ("Phase", "Over" if state.ending else PHASE_NAMES[state.phase], 1.5),
    ]
    draw_fields(flow, [(name, "" if is_blank else value, share) for name, value, share in fields])
    height = 5.9 - 0.25 * min(len(state.ground.structures), 4)
    drawn = draw_board(flow.page, Rect(flow.room.left, flow.y, flow.room.width, height), state)
    draw_models(flow.page, drawn, state)
    flow.y = draw_key(flow.page, replace(flow.room, top=drawn.box.bottom + 0.2), state)
    if structures := state.ground.structures:
        flow.section("Structures")
        columns = [TableColumn("Structure", 2.5, "left", "bold"), TableColumn("Whole"), TableColumn("Now")]
        columns.append(TableColumn("Later", 3))
        now = {key: "" if is_blank else f"{points} SP" for key, points in state.structure_points.items()}
        rows = [[each.name, f"{each.structure_points} SP", now[key], ""] for key, each in structures.items()]
        flow.table(columns, rows, 0.23, is_ruled=True)
    flow.section("Notes", "Positions are from the west edge, then the north")
    order = ", then ".join(side.name for side in state.scenario.sides)
    flow.paragraph(f"{order}. Each has recovery, move, fire and GEV move.", "Each turn", _LEAD)
    if is_blank:
        lines = ["Rubble", "Damaged"] * bool(state.ground.blocks) + ["Craters", "Score"]
        column = TableColumn("Mark on the map, or list here", 1, "left")
        flow.table([column], [[line] for line in lines], 0.26)
    for lead, text in {} if is_blank else _notes(state, document.paper).items():
        if text:
            flow.paragraph(text, lead, _LEAD)


def _notes(state: State, paper: PrintSettings) -> dict[str, str]:
    def spot(crater: Crater) -> str:
        place = f" at {paper.length(crater.at[0])}, {paper.length(crater.at[1])}" if crater.at else ""
        return f"turn {crater.turn}{place}"

    def ruined(ruin: str) -> str:
        blocks = [block for block in state.ground.blocks.values() if state.ruins.get(block.id) == ruin]
        return ", ".join(block.label if block.kind == "town" else block.name for block in blocks)

    notes = {
        "Rubble": ruined("rubble") or "None" * bool(state.ground.blocks),
        "Damaged": ruined("damaged"),
        "Craters": "; ".join(map(spot, state.craters)),
        "Cuts": "; ".join(f"{paper.length(x)}, {paper.length(y)}" for x, y in state.cuts),
        "Blasts in water": "; ".join(spot(each) for each in state.splashes if each.turn == state.turn),
    }
    if overrun := state.overrun:
        movers, holders = (", ".join(map(state.name, side)) for side in (overrun.movers, overrun.holders))
        fired = [f"{state.name(gun)} × {shots}" for gun, shots in overrun.fired.items() if state.has(gun)]
        notes["Overrun"] = (
            f"Round {overrun.round}, the {'movers' if overrun.movers_fire else 'holders'} to fire. "
            f"Movers: {movers}. Holders: {holders}." + (f" Have fired: {listed(fired)}." if fired else "")
        )
    if flight := state.flight:
        aim = f", aimed at {paper.length(flight.at[0])}, {paper.length(flight.at[1])}" if flight.at else ""
        tried = ", ".join(state.name(each) for each in flight.tried if state.has(each)) or "nobody"
        stage = "It is about to explode" if flight.is_through else f"Shot at so far by {tried}"
        notes["Missile"] = f"In flight from {state.name(flight.launcher)}{aim}. {stage}."
    notes["Yet to come"] = " ".join(
        f"{state.scenario.side(each.side).name}. {reserve_in_words(state, each)}"
        for each in state.reserves
        if not each.is_spent
    )
    if any(scores(state).values()):
        notes["Score"] = f"{scores_in_words(state)}."
    if verdict := verdict_of(state):
        tallies = "; ".join(f"{each.objective.name} {each.in_full}" for each in verdict.objectives)
        notes["Verdict" if state.ending else "If it ended"] = f"{verdict.name}." + f" {tallies}." * bool(
            tallies
        )
    return notes
