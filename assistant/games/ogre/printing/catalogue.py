"""Lists what can be printed, and renders it. It loads no matplotlib, so the server may import it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, Protocol

from assistant.engine.steps import Step
from assistant.engine.typed_text import TypedText
from assistant.games.ogre.report.history import RecordSource, load_record
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.setup.new_game import Setup, start_game
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import Monster, State
from assistant.pdf.paper_size import PrintSettings
from assistant.storage.typed_texts import typed_texts


class GameHistory(RecordSource, Protocol):
    """The part of `GameService` from which printing reads a game's past."""

    def state_at(self, game_id: str, number: int) -> Any: ...


@dataclass(frozen=True, slots=True)
class PrintJob:
    """Holds all that a worker needs to print. `past` is what the printable's `gather` returned."""

    name: str
    state: State
    paper: PrintSettings
    is_blank: bool = False
    past: Any = None


@dataclass(frozen=True, slots=True)
class Printable:
    """Something to print. Its `module` has `document(job)`. One with a `gather` needs a stored game."""

    title: str
    summary: str
    module: str
    can_be_blank: bool = False
    is_of_the_start: bool = False
    gather: Callable[[GameHistory, str], Any] | None = None


PRINTABLES: dict[str, Printable] = {
    "sheets": Printable(
        "Record sheets",
        "The turn, the map, monsters, Ogres and forces: all that you need to play on without the tablet.",
        "record_sheets",
        can_be_blank=True,
    ),
    "scenario": Printable(
        "Scenario sheet",
        "The map, the briefing, the sides and the verdicts.",
        "scenario_sheet",
        is_of_the_start=True,
    ),
    "reference": Printable(
        "Quick reference", "The tables and figures on one page, with house rules marked.", "reference"
    ),
    "labels": Printable("Base labels", "One for each model, to match the tablet’s.", "labels"),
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
        "The verdict, the tracks, losses and luck, and a map of each turn.",
        "report",
        gather=load_record,
    ),
}


def prepare_job(what: str, stored: GameHistory, game_id: str, job: PrintJob) -> PrintJob:
    """Adds to the job whatever this printable needs from the game's past."""
    printable = PRINTABLES[what]
    if printable.is_of_the_start or (job.is_blank and printable.can_be_blank):
        job = replace(job, state=_blank_state(stored.state_at(game_id, 0), job.state))
    return replace(job, past=printable.gather(stored, game_id)) if printable.gather else job


def render_pdf(what: str, job: PrintJob) -> bytes:
    typed = TypedText(typed_texts({"state": (job.state, job.name)}))
    job = replace(job, paper=replace(job.paper, typed=typed))
    pdf: bytes = import_module(f"{__package__}.{PRINTABLES[what].module}").document(job).to_bytes()
    return pdf


def pdf_of_new_game(what: str, scenario: OgreScenario, paper: PrintSettings, is_blank: bool) -> bytes:
    state = start_game(scenario, Setup(), Step())
    if is_blank and PRINTABLES[what].can_be_blank:
        state = _blank_state(state, state)
    return render_pdf(what, PrintJob(scenario.title, state, paper, is_blank))


def _blank_state(first: State, now: State) -> State:
    """Returns the forces as they were fielded, whole and off the map, with the present rules and labels."""
    units = {
        unit.id: replace(
            new_unit(now.rules, {}, unit.kind, unit.side, unit.squads),
            id=unit.id,
            label=now.units.get(unit.id, unit).label,
        )
        for unit in first.units.values()
        if unit.kind in now.rules.units
    }
    monsters = {
        each.id: Monster(each.id, each.kind, each.side, now.species(each).body, each.energy, each.ledger)
        for each in first.monsters.values()
    }
    return replace(first, rules=now.rules, units=units, monsters=monsters)
