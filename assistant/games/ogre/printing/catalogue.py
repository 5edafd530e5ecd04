"""Lists what can be printed, and renders it. It loads no matplotlib, so the server may import it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING

from assistant.engine.right_to_left import RightToLeftNames
from assistant.engine.steps import Step
from assistant.games.ogre.report.history import BattleRecord, load_record
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.forces import create_units, new_unit
from assistant.games.ogre.rules.setup.new_game import start_game
from assistant.games.ogre.rules.setup.reinforce import with_reserves_on
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import LedgerRow, Monster, State, Unit
from assistant.pdf.print_settings import PrintSettings
from assistant.storage.find_player_text import player_texts_in

if TYPE_CHECKING:
    from assistant.session import GameService


@dataclass(frozen=True, slots=True)
class PrintJob:
    """All that a worker process needs to print something. Only the battle report needs a `record`."""

    name: str
    state: State
    paper: PrintSettings
    is_blank: bool = False
    record: BattleRecord | None = None


@dataclass(frozen=True, slots=True)
class Printable:
    """One kind of printout, laid out by `document(job)` in its `module`. `gather` loads a game's history.

    With `has_reserves_on`, it is made as if the reinforcements had all arrived.
    """

    title: str
    summary: str
    module: str
    can_be_blank: bool = False
    shows_the_start: bool = False
    has_reserves_on: bool = True
    gather: Callable[["GameService", str], BattleRecord] | None = None


PRINTABLES: dict[str, Printable] = {
    "sheets": Printable(
        "Record sheets",
        "The turn, the map, monsters, Ogres and forces: all that you need to play on without the tablet.",
        "record_sheets",
        can_be_blank=True,
        has_reserves_on=False,
    ),
    "scenario": Printable(
        "Scenario sheet",
        "The map, the briefing, the sides and the verdicts.",
        "scenario_sheet",
        shows_the_start=True,
        has_reserves_on=False,
    ),
    "reference": Printable(
        "Quick reference", "The tables and stats on one page, with house rules marked.", "reference"
    ),
    "tags": Printable(
        "Cards with tags",
        "A card under each model and markers on the board, so that one photo places them all. "
        "The cards also serve as counters.",
        "tags",
    ),
    "extras": Printable(
        "Extra cards",
        "Spares, and the rest of each army’s cards, for infantry that split up and for larger forces.",
        "extra_cards",
    ),
    "labels": Printable(
        "Base labels", "Small labels to glue on the models’ bases, if you keep the map by hand.", "labels"
    ),
    "template": Printable(
        "Blast template",
        "The rings of a cruise missile’s blast at true scale, in tiles to join.",
        "blast_template",
    ),
    "gauge": Printable(
        "Breath gauge", "Each monster’s full and long breath range, at true scale.", "breath_gauge"
    ),
    "rulers": Printable(
        "Range rulers", "One for each range in the game, and one for the blast’s rings.", "rulers"
    ),
    "report": Printable(
        "Battle report",
        "The verdict, the moves, losses and luck, and a map of each turn.",
        "report",
        gather=load_record,
    ),
}


def has_no_board(state: State) -> bool:
    """Tells whether a game is only record sheets, so that its board is empty and not worth showing."""
    return state.scenario.is_blank_sheets and state.tracking != "map"


def printables_for(state: State) -> dict[str, Printable]:
    """Lists what is worth printing for a game. Record sheets alone need no scenario, cards or labels."""
    if not has_no_board(state):
        return PRINTABLES
    summaries = {
        "sheets": "Each monster’s and Ogre’s sheet, with its boxes and any energy ledger.",
        "report": "Losses and luck, and what changed in each turn.",
    }
    return {
        what: replace(each, summary=summaries.get(what, each.summary))
        for what, each in PRINTABLES.items()
        if what not in ("scenario", "tags", "extras", "labels")
    }


def prepare_job(what: str, service: "GameService", game_id: str, job: PrintJob) -> PrintJob:
    """Adds to a print job what it needs from the game's history: the starting state, or the whole record."""
    printable = PRINTABLES[what]
    if printable.shows_the_start or (job.is_blank and printable.can_be_blank):
        first = service.state_at(game_id, 0)
        # Once reinforcements have arrived, the game as it is now no longer tells what each side began with.
        now = first if printable.shows_the_start and first.reserves else job.state
        job = replace(job, state=_blank_state(first, now))
    return replace(job, record=printable.gather(service, game_id)) if printable.gather else job


def render_pdf(what: str, job: PrintJob) -> bytes:
    typed = RightToLeftNames(player_texts_in({"state": (job.state, job.name)}))
    job, printable = replace(job, paper=replace(job.paper, typed=typed)), PRINTABLES[what]
    if printable.has_reserves_on or (job.is_blank and printable.can_be_blank):
        job = replace(job, state=with_reserves_on(job.state))
    pdf: bytes = import_module(f"{__package__}.{printable.module}").document(job).to_bytes()
    return pdf


def job_for_new_game(what: str, scenario: OgreScenario, paper: PrintSettings, is_blank: bool) -> PrintJob:
    state = start_game(scenario, Setup(), Step())
    if is_blank and PRINTABLES[what].can_be_blank:
        state = _blank_state(state, state)
    return PrintJob(scenario.title, state, paper, is_blank)


def pdf_of_new_game(what: str, scenario: OgreScenario, paper: PrintSettings, is_blank: bool) -> bytes:
    return render_pdf(what, job_for_new_game(what, scenario, paper, is_blank))


def _blank_state(first: State, now: State) -> State:
    """Returns the state for blank sheets: the game's models as they began, undamaged and off the map."""
    monsters = {}
    for each in now.monsters.values():
        began = first.monsters.get(each.id, each).ledger[0]
        ledger, body = (LedgerRow(began.turn, began.start),), now.species(each).body
        monsters[each.id] = Monster(
            each.id, each.kind, each.side, body, began.start, ledger, label=each.label
        )
    return replace(
        first,
        rules=now.rules,
        units=_blank_units(first, now),
        monsters=monsters,
        fielded=now.fielded,
        squads_fielded=now.squads_fielded,
        tracking=now.tracking,
        reserves=now.reserves,
    )


def _blank_units(first: State, now: State) -> dict[str, Unit]:
    """Makes every unit anew. Infantry keep their first groups, unless squads were added or taken out."""
    is_regrouped = first.squads_fielded != now.squads_fielded
    groups = [unit for unit in first.units.values() if first.kind(unit).is_infantry and not is_regrouped]
    others = [unit for unit in now.units.values() if not now.kind(unit).is_infantry]
    units = {
        unit.id: replace(
            new_unit(now.rules, {}, unit.kind, unit.side, unit.squads),
            id=unit.id,
            label=now.units.get(unit.id, unit).label,
        )
        for unit in (*others, *groups)
        if unit.kind in now.rules.units
    }
    for side, squads in now.squads_fielded.items() if is_regrouped else ():
        units = create_units(now.rules, units, side, squads)
    kinds = list(now.rules.units)
    return dict(sorted(units.items(), key=lambda entry: kinds.index(entry[1].kind)))
