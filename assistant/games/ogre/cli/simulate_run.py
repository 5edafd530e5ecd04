"""Builds the match that `kaiju-table simulate` is asked for, and plays it."""

import signal
from pathlib import Path

import click
from rich import progress
from rich.console import Console

from assistant.cli.terminal import printable
from assistant.engine.game import Scenario
from assistant.engine.models import suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre.cli.require_ogre import require_ogre_scenario
from assistant.games.ogre.forecast.match import Match, MatchSetup, new_match
from assistant.games.ogre.forecast.runner import Forecast, ForecastRequest, run_forecast
from assistant.games.ogre.forecast.simulator import Simulator
from assistant.games.ogre.rules.name_lookup import id_for
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.scenario import MAX_POINTS, OgreScenario
from assistant.games.ogre.rules.state import BotKind
from assistant.storage.library.folder import id_from_name, is_file_argument
from assistant.storage.library.library import SCENARIOS, Library
from assistant.storage.toml_files.read_file import read_scenario


def load_origin(name: str, data_dir: Path) -> MatchSetup:
    if is_file_argument(name):
        from_file = require_ogre_scenario(read_scenario(Path(name), GAMES))
        return MatchSetup(id_from_name(Path(name).name), from_file, Setup())
    library = Library(data_dir, GAMES)
    if scenario := library.get(SCENARIOS, name, Scenario):
        return MatchSetup(name, require_ogre_scenario(scenario), Setup())
    hint = suggest_or_list(name, library.all(SCENARIOS, OgreScenario))
    raise Refusal("unknown_scenario", f"“{name[:80]}” is no scenario and no .toml file{hint}")


def choose_army(origin: MatchSetup, typed: str | None) -> str:
    armies = {side: entrant.side.name for side, entrant in origin.armies.items()}
    if not armies:
        raise click.UsageError("No side of this scenario has bought units, so there is no force to scale.")
    try:
        return next(iter(armies)) if typed is None else id_for("army", typed, armies)
    except ValueError as error:
        raise click.UsageError(printable(f"--side: {error}")) from error


def build_match(origin: MatchSetup, army: str | None, budget: int | None, kind: BotKind | None) -> Match:
    monsters = [side.id for side in origin.scenario.sides if side.monster]
    if kind and not monsters:
        raise click.UsageError("--monster is for a scenario that has one.")
    if army and budget is not None:
        if budget > MAX_POINTS:
            raise click.UsageError(f"--budget is at most {MAX_POINTS:,}.")
        origin = origin.at(army, budget)
    return new_match(origin, dict.fromkeys(monsters, kind) if kind else {})


def run_with_progress(request: ForecastRequest, cores: int | None) -> Forecast:
    """Plays the games, with a progress bar on a terminal. Ctrl+C stops it, and keeps those played so far."""
    terminal = Console(stderr=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}"),
        console=terminal,
        transient=True,
        disable=not terminal.is_terminal,
    )
    with Simulator(cores) as simulator, bar:
        task = bar.add_task("Starting", total=1)
        usual = signal.signal(signal.SIGINT, lambda *_: simulator.stop())
        try:
            return run_forecast(
                request, simulator, lambda now: bar.update(task, completed=now.share, description=now.words)
            )
        finally:
            signal.signal(signal.SIGINT, usual)
