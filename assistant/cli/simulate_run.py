"""The work of `kaiju-table simulate`, and what it prints."""

import json
import signal
from collections.abc import Iterator
from pathlib import Path

import click
from rich import progress
from rich.console import Console

from assistant.cli.odds_text import lines_of
from assistant.cli.ogre_only import ogres
from assistant.cli.terminal import console, printable
from assistant.engine.advice import Advice, Chart, Grid
from assistant.engine.game import Scenario
from assistant.engine.objections import Refusal
from assistant.engine.values import suggestion
from assistant.files.library import SCENARIOS, Library
from assistant.files.scenarios import read_scenario
from assistant.forecast import telling
from assistant.forecast.batch import Simulator
from assistant.forecast.match import Match, Origin, new_match
from assistant.forecast.running import Forecast, Question, answer
from assistant.games import GAMES
from assistant.games.ogre.opening import Setup
from assistant.games.ogre.scenario import MOST_POINTS, OgreScenario
from assistant.games.ogre.spelling import id_for
from assistant.games.ogre.state import Mind


def origin_of(name: str, data_dir: Path) -> Origin:
    if name.lower().endswith(".toml"):
        return Origin(Path(name).stem, ogres(read_scenario(Path(name), GAMES)), Setup())
    library = Library(data_dir, GAMES)
    if scenario := library.get(SCENARIOS, name, Scenario):
        return Origin(name, ogres(scenario), Setup())
    hint = suggestion(name, library.all(SCENARIOS, OgreScenario))
    raise Refusal("unknown_scenario", f"“{name[:80]}” is no scenario and no .toml file{hint}")


def army_of(origin: Origin, typed: str | None) -> str:
    armies = {side: entrant.side.name for side, entrant in origin.armies.items()}
    if not armies:
        raise click.UsageError("No side of this scenario has bought units, so there is no force to scale.")
    try:
        return next(iter(armies)) if typed is None else id_for("army", typed, armies)
    except ValueError as error:
        raise click.UsageError(printable(f"--side: {error}")) from error


def match_of(origin: Origin, army: str | None, budget: int | None, mind: Mind | None) -> Match:
    monsters = [side.id for side in origin.scenario.sides if side.monster]
    if mind and not monsters:
        raise click.UsageError("--monster is for a scenario that has one.")
    if army and budget is not None:
        if budget > MOST_POINTS:
            raise click.UsageError(f"--budget is at most {MOST_POINTS:,}.")
        origin = origin.at(army, budget)
    return new_match(origin, dict.fromkeys(monsters, mind) if mind else {})


def watched(question: Question, cores: int | None) -> Forecast:
    """With a progress bar, if there is a terminal. Ctrl+C ends it early, with the games played by then."""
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
            return answer(
                question, simulator, lambda now: bar.update(task, completed=now.share, description=now.words)
            )
        finally:
            signal.signal(signal.SIGINT, usual)


def _section(part: Grid | Chart, block: str) -> list[tuple[str, str]]:
    advice = Advice("", (), grids=(part,)) if isinstance(part, Grid) else Advice("", (), charts=(part,))
    return list(lines_of(advice, block))[1:]


def _lines(forecast: Forecast, block: str) -> Iterator[tuple[str, str]]:
    summary, search = forecast.summary, forecast.search
    yield f"{forecast.match.title}: {summary.games:,} games, seed {forecast.question.seed}", "bold"
    yield from ((line, "") for line in telling.lineup_of(forecast.match))
    yield from ((warning, "yellow") for warning in telling.warnings_of(forecast))
    if search and forecast.has_budget:
        headline, detail = telling.finding_of(forecast, search)
        yield from (("", ""), (headline, "bold"), (detail, ""), (telling.force_in_words(forecast), ""))
    parts: list[Grid | Chart] = [telling.trials_grid(search)] if search and search.trials else []
    if summary.games:
        parts += [
            telling.wins_grid(forecast),
            telling.verdicts_grid(forecast),
            telling.verdicts_chart(forecast),
            telling.endings_grid(forecast),
            telling.lengths_chart(forecast),
            *telling.losses_grids(forecast),
        ]
    for part in parts:
        yield from _section(part, block)
    if summary.games:
        yield from (("", ""), (telling.length_in_words(forecast), ""), (telling.CAVEAT, ""))


def show(forecast: Forecast, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(telling.as_json(forecast)))
        return
    terminal = console()
    for line, style in _lines(forecast, "#" if terminal.options.ascii_only else "█"):
        terminal.print(printable(line), style=style)
