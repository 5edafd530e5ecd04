"""The `kaiju-table print` command, which writes a PDF."""

import json
from pathlib import Path

import click

from assistant.cli.options import data_dir_option
from assistant.cli.terminal import console, printable
from assistant.pdf.print_settings import SIZES, PrintSettings, Size

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("print")
@click.argument("what")
@click.option(
    "--output", "-o", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The PDF to write."
)
@click.option("--game", metavar="NAME", help="A game in the data folder, by its name or id.")
@click.option("--save", type=_FILE, help="A game in a save file.")
@click.option("--scenario", metavar="ID|FILE", help="A new game of this scenario.  [default: tokyo]")
@data_dir_option("Where --game is kept, as for serve.")
@click.option(
    "--paper", type=click.Choice(list(SIZES), case_sensitive=False), default="letter", show_default=True
)
@click.option("--blank", is_flag=True, help="Record sheets with nothing marked on them.")
@click.option("--cm", is_flag=True, help="Give lengths in centimetres.")
@click.option("--json", "as_json", is_flag=True, help="With tags: also print each tag as JSON.")
def print_pdf(
    what: str,
    output: Path,
    game: str | None,
    save: Path | None,
    scenario: str | None,
    data_dir: Path,
    paper: Size,
    blank: bool,
    cm: bool,
    as_json: bool,
) -> None:
    """Make a PDF. WHAT is sheets, template, gauge, rulers, scenario, reference, tags, extras, labels or
    report.

    With no game named, it is for a new game of Tokyo.
    """
    from assistant.engine.models import suggest_or_list
    from assistant.engine.objections import Refusal
    from assistant.games.ogre.cli.print_sources import new_game_job, save_file_job, stored_game_job
    from assistant.games.ogre.printing.catalogue import PRINTABLES, render_pdf
    from assistant.games.ogre.printing.tag_list import tag_list, untagged_note

    if what not in PRINTABLES:
        hint = suggest_or_list(what, PRINTABLES)
        raise click.UsageError(printable(f"There is no “{what[:80]}” to print{hint}"))
    if sum(source is not None for source in (game, save, scenario)) > 1:
        raise click.UsageError("Give only one of --game, --save and --scenario.")
    if PRINTABLES[what].gather and game is None and save is None:
        raise click.UsageError(f"“{what}” needs a game that has been played: give --game or --save.")
    if blank and not PRINTABLES[what].can_be_blank:
        raise click.UsageError(f"--blank is for the record sheets, not for “{what}”.")
    if as_json and what != "tags":
        raise click.UsageError(f"--json is for the tags, not for “{what}”.")
    if output.suffix.lower() in (".kaiju", ".toml", ".sqlite3"):  # It would replace a game or a library file.
        raise click.UsageError(printable(f"{output} is not a name for a PDF. End it with .pdf."))
    settings = PrintSettings(paper, "cm" if cm else "in")
    try:
        if game is not None:
            job = stored_game_job(what, data_dir, game, settings, blank)
        elif save:
            job = save_file_job(what, save, settings, blank)
        else:
            job = new_game_job(what, "tokyo" if scenario is None else scenario, settings, blank)
        output.write_bytes(render_pdf(what, job))
    except Refusal as refusal:
        raise click.ClickException(printable(refusal.message)) from refusal
    except OSError as error:
        raise click.ClickException(printable(f"{error.filename or output}: {error.strerror}.")) from error
    if what == "tags" and (note := untagged_note(job.state)):
        click.echo(printable(note), err=True)
    if as_json:
        click.echo(json.dumps({"tags": tag_list(job.state)}))
    else:
        console().print(printable(f"{output}: {PRINTABLES[what].title}"))
