"""Prints the scenario sheet: the table to lay out, the briefing, the sides and the verdicts."""

from collections import Counter
from dataclasses import replace

from assistant.engine.formatting import counted
from assistant.engine.rule_text import RULE_SOURCE_NAMES
from assistant.games.ogre.pictures import picture_of, picture_of_kind
from assistant.games.ogre.printing.board import DrawnBoard, draw_board, draw_caption, draw_key
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.silhouettes import draw_silhouette
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.reinforce import reserve_in_words
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.scoring_words import scoring_in_words
from assistant.games.ogre.rules.victory.verdict import turn_limit
from assistant.games.ogre.rules.victory.victory_tables import (
    endings_in_words,
    rule_of,
    shifts_in_words,
    victory_tables,
)
from assistant.geometry.outlines import edge_strip
from assistant.geometry.plane import Point
from assistant.pdf.pages import BLACK, WHITE, Document, Page, Pen, Rect
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_flow import TableColumn, TextFlow
from assistant.pdf.text_layout import text_width

# Each layout is a map height and a type size. The first that fits one page is used, or else the first.
_LAYOUTS = ((6.4, 9), (5.6, 8.5), (4.9, 8), (4.3, 7.5), (3.8, 7.5), (3.3, 7))
_HOW_COUNTED = {
    "structure": "A structure is counted in SP, and stands while it has any.",
    "town": "A town is counted in blocks that are not rubble.",
    "force": "A force is counted in points, with disabled and escaped units but without cruise missiles.",
    "strength": "Strength is the attack of every unit that is not destroyed, without AP guns.",
}
_USUAL_SCORE = (
    "A side scores the points of what it destroys, double for a vehicle that it captures, and the "
    "points of each part that a surviving Ogre has lost or fired."
)


def document(job: PrintJob) -> Document:
    tries = (_sheet(job, *fit) for fit in _LAYOUTS)
    return next((each for each in tries if len(each.pages) == 1), None) or _sheet(job, *_LAYOUTS[0])


def _sheet(job: PrintJob, map_height: float, type_size: float) -> Document:
    state, scenario, paper, document = job.state, job.state.scenario, job.paper, Document(job.name, job.paper)
    size = f"{paper.length(scenario.board.width)} × {paper.length(scenario.board.height)}"
    flow = TextFlow.across_pages(document, scenario.title, size, type_size)
    drawn = draw_board(flow.page, Rect(flow.room.left, flow.y, flow.room.width, map_height), state)
    for side in scenario.sides:
        _draw_deployment(flow.page, drawn, state, side)
    flow.y = draw_key(flow.page, replace(flow.room, top=drawn.box.bottom + 0.08), state)
    if state.tracking != "map":
        town = f" The town is any {counted(len(state.ground.town), 'building')}." * bool(state.ground.town)
        flow.paragraph(f"This game uses no map, so lay out whatever terrain you have.{town}")
    flow.section("Briefing")
    for paragraph in scenario.briefing_lines or [scenario.summary]:
        flow.paragraph(paper.words(paragraph))
    flow.section("Sides", "In the order of play", keep=0.6)
    for index, side in enumerate(scenario.sides):
        flow.y += 0.05 * bool(index)
        flow.paragraph(_side_terms(state, paper, side), side.name, 1.3)
        _print_force(flow, state, side, 1.3)
        for reserve in (each for each in state.reserves if each.side == side.id):
            flow.paragraph(reserve_in_words(state, reserve), " ", 1.3)
        if scoring := " ".join(scoring_in_words(state.rules, side.score)):
            flow.paragraph(scoring, " ", 1.3)
    if scenario.board.structures:
        structures = (f"{each.name}, {each.structure_points} SP" for each in scenario.board.structures)
        flow.paragraph("; ".join(structures) + ".", "Structures", 1.3)
    if victory := scenario.victory:
        (table,) = victory_tables(victory)[rule_of(victory)]
        is_published = table.source == "published"
        flow.section(
            "Verdict", "published · † house rule" if is_published else RULE_SOURCE_NAMES[table.source], keep=1
        )
        flow.table([TableColumn(head, 1, "left", wraps=True) for head in table.head], table.rows, 0.22)
        shares = [
            f"{each.name} is kept with {each.percent}% or more." for each in victory.figures if each.percent
        ]
        shares += [
            f"{each.name} is kept with {each.at_least} or more." for each in victory.figures if each.at_least
        ]
        shares += [_USUAL_SCORE] * victory.by_score
        counting = [_HOW_COUNTED[each.measure] for each in victory.figures if each.measure in _HOW_COUNTED]
        dagger = "†" * is_published
        for sentence in (
            " ".join([*shares, *(words + dagger for words in dict.fromkeys(counting))]),
            *shifts_in_words(victory),
            endings_in_words(victory, turn_limit(state) or 0) + dagger,
        ):
            flow.paragraph(sentence)
    return document


def _draw_deployment(page: Page, drawn: DrawnBoard, state: State, side: Side) -> None:
    if limit := side.forward_limit:
        rear = edge_strip(state.bounds, side.edge, limit.rear_zone)
        page.shape(drawn.shape(rear), Pen(weight=0.7, dashes=(2, 2)))
    if side.has_army and side.enters == "set_up":
        zone = zone_of(state.bounds, side)
        page.shape(drawn.shape(zone), Pen(weight=1.3, dashes=(5, 3)))
        if not zone.is_empty:
            west, north, east, south = drawn.shape(zone).bounds
            width = min(max(east - west - 0.12, 1.2), drawn.box.width)
            y = north + 0.1 if side.edge == "south" else south - 0.1
            at = min(west + 0.06, drawn.box.right - width), y
            page.text(at, f"{side.name} set up", 7, "bold", width=width, backing=WHITE)
    for model in side.fixed:
        _draw_spot(page, drawn, model.at, state.rules.units[model.kind].word)
    if side.starts_at:
        _draw_spot(page, drawn, side.starts_at, side.name)
    elif side.monster or side.enters != "set_up":
        middle = state.bounds.length_of(side.edge) / 2
        at = drawn.point(state.bounds.point(side.edge, middle, 0.12 / drawn.scale))
        words, angle = (
            f"{side.name} enters by this edge" if side.monster else f"{side.name}: enter here",
            90 * (side.edge in ("east", "west")),
        )
        page.text(at, words, 7, "bold", align="centre", width=2.2, angle=angle, backing=WHITE)


def _draw_spot(page: Page, drawn: DrawnBoard, at: Point, name: str) -> None:
    page.circle(drawn.point(at), 0.045, Pen(fill=BLACK))
    draw_caption(page, drawn, at, name, -0.12)


def _side_terms(state: State, paper: PrintSettings, side: Side) -> str:
    allies = [
        other.name for other in state.scenario.sides if other != side and state.are_allies(side.id, other.id)
    ]
    zone = "in the dashed zone"
    if not isinstance(side.zone, tuple):
        zone = f"within {paper.exact(side.zone)} of the {side.edge} edge"
    start = "starts where marked" if side.starts_at else f"enters by the {side.edge} edge"
    exits = "any edge" if len(set(side.leaves_by)) == 4 else f"the {' or '.join(side.leaves_by)} edge"
    squads = f" and {counted(side.free_squads, 'squad')}" * bool(side.free_squads)
    budget = f"{side.budget} points" if side.armour_units is None else f"{side.armour_units:g} armour units"
    forward, fields = "", "Cruise missiles aside, it fields" if side.missile_share else "It fields"
    if limit := side.forward_limit:
        forward = f", with attack strength {limit.strength} at most beyond {paper.exact(limit.rear_zone)}"
    terms = {
        f"Sets up {zone}{forward}.": side.has_army and side.enters == "set_up",
        f"Enters by the {side.edge} edge.": side.has_army and side.enters != "set_up",
        "A command post may stand anywhere.": side.posts_anywhere,
        f"The monster {start}{f' on turn {side.arrives}' * (side.arrives > 1)}.": side.monster,
        f"May leave by {exits}." if side.leaves_by else "May not leave.": True,
        f"The budget is {budget}{squads}.": side.points_to_spend,
        f"{fields} {state.fielded[side.id]} points.": state.fielded[side.id],
        f"Allied with {', '.join(allies)}.": allies,
    }
    return " ".join(term for term, holds in terms.items() if holds)


def _print_force(flow: TextFlow, state: State, side: Side, indent: float) -> None:
    """Prints a side's monsters and how many it has of each kind, side by side with their silhouettes."""
    counts = Counter(
        unit.kind for unit in state.units.values() if unit.side == side.id for _ in range(unit.squads)
    )
    entries = [
        (
            picture_of(state, each.id),
            f"{each.label or state.species(each).name}, with {each.body} body and {each.energy} energy",
        )
        for each in state.monsters.values()
        if each.side == side.id
    ]
    entries += [
        (picture_of_kind(state.rules, kind), f"{count} × {state.rules.units[kind].counted_name}")
        for kind, count in counts.items()
    ]
    height = flow.size / 38
    lead, row, x = 1.6 * height + 0.04, flow.room, flow.room.right
    for picture, words in entries:
        width = min(text_width(words, flow.size) + 0.01, flow.room.width - indent - lead)
        if x + lead + width > row.right:
            row, x = flow.take(height + 0.02), flow.room.left + indent
        draw_silhouette(flow.page, Rect(x, row.top, lead - 0.04, height), picture)
        flow.page.text((x + lead, row.centre[1]), words, flow.size, width=width)
        x += lead + width + 0.14
