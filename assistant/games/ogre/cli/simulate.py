"""The `kaiju-table simulate` command, which has bots play a scenario many times."""

from pathlib import Path

import click

from assistant.cli.options import data_dir_option
from assistant.cli.terminal import printable
from assistant.games.ogre.forecast import DEFAULT_GAMES, DEFAULT_SEED, MAX_CORES, MAX_GAMES, MAX_SEED

INTERRUPTED = 130
BOT_KINDS = ("easy", "smart", "expert", "dumb")


@click.command()
@click.argument("scenario")
@click.option(
    "--games", type=click.IntRange(1, MAX_GAMES), default=DEFAULT_GAMES, show_default=True, help="How many."
)
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=DEFAULT_SEED,
    show_default=True,
    help="For the dice and the bots' plans.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--budget", type=click.IntRange(min=0), help="Scale an army's force to these points.")
@click.option("--fair", is_flag=True, help="Find an army's fair budget, and play the games at it.")
@click.option("--side", metavar="ID", help="The army for --budget and --fair.  [default: the first]")
@click.option(
    "--monster",
    type=click.Choice(BOT_KINDS, case_sensitive=False),
    help="The monsters' bot.  [default: the scenario's]",
)
@click.option(
    "--bot",
    "bots",
    metavar="SIDE=LEVEL",
    multiple=True,
    help="A side's bot: easy, smart, expert or, for a monster, dumb. Give it once for each side.",
)
@click.option("--cores", type=click.IntRange(1, MAX_CORES), help="Processes to use.  [default: one a core]")
@click.option(
    "--save",
    type=(click.IntRange(1, MAX_GAMES), click.Path(dir_okay=False, path_type=Path)),
    metavar="K FILE",
    help="Also write game number K as a save file.",
)
@data_dir_option("Where your own scenarios are kept, as for serve.")
def simulate(
    scenario: str,
    games: int,
    seed: int,
    as_json: bool,
    budget: int | None,
    fair: bool,
    side: str | None,
    monster: str | None,
    bots: tuple[str, ...],
    cores: int | None,
    save: tuple[int, Path] | None,
    data_dir: Path,
) -> None:
    """Have bots play a scenario many times, to see how even it is.

    SCENARIO is the id of a shipped scenario or of one of your own, or a .toml file.
    """
    from assistant.engine.objections import Refusal
    from assistant.games.ogre.cli import simulate_run
    from assistant.games.ogre.cli.simulate_text import print_forecast
    from assistant.games.ogre.forecast.replay import replay
    from assistant.games.ogre.forecast.runner import ForecastRequest

    if fair and budget is not None:
        raise click.UsageError("Give only one of --budget and --fair.")
    if side is not None and budget is None and not fair:
        raise click.UsageError("--side is for --budget and --fair.")
    if save:
        _require_saveable(*save, games)
    try:
        origin = simulate_run.load_origin(scenario, data_dir)
        army = simulate_run.choose_army(origin, side) if fair or budget is not None else None
        match = simulate_run.build_match(
            origin, army, budget, simulate_run.choose_bots(origin, monster, bots)
        )
        request = ForecastRequest(match, games, seed, army if fair else None)
        forecast = simulate_run.run_with_progress(request, cores)
        print_forecast(forecast, as_json)
        if not forecast.is_complete:
            raise click.exceptions.Exit(INTERRUPTED)
        if save:
            replayed = replay(forecast.match, seed, save[0])
            save[1].write_bytes(replayed.save)
            click.echo(printable(f"{save[1]}: game {save[0]}, {replayed.result.verdict}"), err=True)
    except Refusal as refusal:
        raise click.ClickException(printable(refusal.message)) from refusal
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(printable(f"{error.filename or scenario}: {error.strerror}.")) from error


def _require_saveable(number: int, file: Path, games: int) -> None:
    """Checks --save before the games are played, since they may take minutes."""
    if number > games:
        raise click.UsageError(f"--save names game {number}, and there are only {games}.")
    if file.suffix.lower() != ".kaiju":
        raise click.UsageError(printable(f"{file} is not a name for a save file. End it with .kaiju."))
    if not file.parent.is_dir():
        raise click.UsageError(printable(f"There is no folder {file.parent}."))
