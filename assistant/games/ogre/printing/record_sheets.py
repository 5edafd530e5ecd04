"""Prints the record sheets for monsters (GZ-35), Ogres (OG-15) and forces."""

from assistant.engine.formatting import counted
from assistant.engine.text import capitalized, join_text, say
from assistant.games.ogre.pictures import picture_of
from assistant.games.ogre.printing import model_text
from assistant.games.ogre.printing.catalogue import PrintJob, has_no_board
from assistant.games.ogre.printing.force_tables import print_force
from assistant.games.ogre.printing.monster_rules import dumb_orders, monster_rules
from assistant.games.ogre.printing.overview_sheet import print_overview
from assistant.games.ogre.printing.tick_boxes import boxes_cell, draw_fields, draw_move_track
from assistant.games.ogre.rules import ogre_status, turn
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.games.ogre.rules.victory.progress import points_of, surviving_units
from assistant.pdf.pages import GREY, Document
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_flow import Cell, TableColumn, TextFlow

ROW = 0.235


def document(job: PrintJob) -> Document:
    document, state = Document(job.name, job.paper), job.state
    aside = (
        "" if job.is_blank else f"Turn {state.turn}" if state.tracking == "sheets" else turn.describe(state)
    )
    if not has_no_board(state):
        print_overview(document, state, job.is_blank)
    elif not state.models:
        TextFlow.across_pages(document, "Record sheets").paragraph(
            "Add a monster or an Ogre, and print again."
        )
    for monster in state.monsters.values():
        flow = TextFlow.across_pages(document, state.name(monster.id), aside, 8.5)
        _print_monster(flow, state, monster, job.is_blank)
    for side in state.scenario.sides:
        if units := [unit for unit in state.units.values() if unit.side == side.id]:
            flow = TextFlow.across_pages(
                document, "Record sheets" if has_no_board(state) else side.name, aside, 8
            )
            for ogre in (unit for unit in units if state.kind(unit).is_ogre):
                _print_ogre(flow, state, ogre, job.is_blank)
            if others := [unit for unit in units if not state.kind(unit).is_ogre]:
                points = points_of(state.rules, surviving_units(state, side.id))
                worth = str(points) if job.is_blank else f"{points} of {state.fielded[side.id]}"
                units_too = f"{counted(len(others), 'unit')} · " * (state.tracking == "map")
                flow.section("Force", f"{units_too}{worth} points")
                print_force(flow, state, others)
    return document


def _position_fields(state: State, paper: PrintSettings, model: Model) -> list[tuple[str, str, float]]:
    if state.tracking != "map":
        return []
    west, north = model_text.position_text(paper, model)
    facing = f"{model.facing:.0f}°" if west else ""
    return [("From the west", west, 1), ("From the north", north, 1), ("Facing, from north", facing, 1)]


def _print_condition(flow: TextFlow, state: State, model: Model) -> None:
    if notes := model_text.condition_text(state, flow.page.paper, model):
        flow.paragraph(f"{capitalized(notes)}.", "Now", 0.8)


def _print_monster(flow: TextFlow, state: State, monster: Monster, is_blank: bool) -> None:
    kind, paper = state.species(monster), flow.page.paper
    now = {"Body": monster.body, "Energy": monster.energy, "Move": paper.length(kind.move_at(monster.body))}
    vitals = [(name, "" if is_blank else str(figure), 1.0) for name, figure in now.items()]
    draw_fields(flow, [*vitals, *_position_fields(state, paper, monster)], picture_of(state, monster.id))
    if not is_blank:
        _print_condition(flow, state, monster)
    flow.section("Body", "Cross off from the top, and rub out as he heals")
    draw_move_track(flow, [kind.move_at(body + 1) for body in range(kind.body)], monster.body, 0.3)
    flow.section("Figures", "† house rule" if monster.kind == PUBLISHED_MONSTER else "All are house figures")
    place = ("monsters", monster.kind)
    changes = (line for setting, line in model_text.changed_rules(state) if setting.place[:2] == place)
    if own := join_text("; ", changes):
        flow.paragraph(paper.words(say("House rules of this game: {}.", own)), "Changed", 0.8)
    for lead, text in monster_rules(state.rules, kind, paper):
        flow.paragraph(text, lead, 0.8)
    if model_text.is_dumb(state, monster):
        flow.paragraph(dumb_orders(state.rules, kind, paper), "Dumb†", 0.8)
    flow.section("Energy ledger", "Start − breath − healing + absorbed ± corrected = end", keep=1)
    heads = ("Turn", "Start", "Breath", "Healing", "Absorbed", "Corrected", "End")
    columns = [TableColumn(head) for head in heads]
    rows = [
        [str(row.turn), str(row.start)]
        + [str(figure or "") for figure in (row.breath, row.healing, row.absorbed, row.corrected)]
        + [str(row.end) * (not is_blank and row.turn < state.turn)]
        for row in monster.ledger
    ]
    spare = int((flow.space_left - 0.2) / ROW) - len(rows)
    turns = range(monster.ledger[-1].turn + 1, monster.ledger[-1].turn + 1 + (spare if spare >= 4 else 15))
    flow.table(columns, [*rows, *([str(number), *[""] * 6] for number in turns)], ROW, is_ruled=True)


def _print_ogre(flow: TextFlow, state: State, unit: Unit, is_blank: bool) -> None:
    kind, rules, paper = state.kind(unit), state.rules, flow.page.paper
    traits = [f"size {kind.size}", f"{kind.points} points"]
    traits += [f"attacks on it take −{kind.die_penalty}"] * bool(kind.die_penalty)
    traits += ["fires alone"] * kind.fires_alone
    height = 1.1 + ROW * (len(kind.weapons) + bool(kind.stored) + max(4, kind.treads // 20 + 1))
    flow.section(f"{unit.label} · {kind.name}", " · ".join(traits), keep=height)
    flow.y += 0.04
    move = paper.exact(ogre_status.move_with_treads(rules, kind, unit.treads) if unit.is_active else 0)
    vitals = [("Treads", str(unit.treads) * (not is_blank), 1), ("Move", move * (not is_blank), 1)]
    draw_fields(flow, [*vitals, *_position_fields(state, paper, unit)], picture_of(state, unit.id))
    if not is_blank:
        _print_condition(flow, state, unit)
    rows: list[list[Cell]] = []
    for name, had in kind.weapons.items():
        part, marks = rules.parts[name], boxes_cell(had, had - unit.parts.get(name, 0), is_centred=False)
        numbers = str(part.attack), paper.exact(part.range), str(part.defence), str(part.points)
        rows.append([part.word, *numbers, marks])
    if kind.stored:
        marks = boxes_cell(kind.stored, kind.stored - unit.stored, is_centred=False)
        rows.append(["Stored missiles", "", "", "", "", marks])
    figures = [TableColumn(head, 0.6) for head in ("Attack", "Range", "Defence", "Points")]
    columns = [TableColumn("Part", 1.2, "left", "bold"), *figures, TableColumn("Lost or spent", 3.9, "left")]
    flow.table(columns, rows, ROW)
    flow.paragraph(
        f"Treads are attacked at {rules.tread_odds}, and a hit removes its strength. "
        f"Each is worth {counted(rules.tread_points, 'point')}.",
        ink=GREY,
    )
    moves = [ogre_status.move_with_treads(rules, kind, treads + 1) for treads in range(kind.treads)]
    draw_move_track(flow, moves, unit.treads, ROW)
