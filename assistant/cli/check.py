"""The `kaiju-table check` command, which reports the faults in files."""

from functools import cache, partial
from pathlib import Path

import click

from assistant.catalogue import GameCatalogue
from assistant.cli.options import data_dir_option
from assistant.cli.terminal import console, printable


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@data_dir_option("Where your own kinds of unit are kept, as for serve.")
@click.pass_obj
def check(games: GameCatalogue, files: tuple[Path, ...], data_dir: Path) -> None:
    """Check library files (.toml), such as scenarios, units and forces, and save files.

    Exits with 1 if there is any fault, giving the file, place and cause of each. A note is not a fault.
    A force or a collection may name a kind of unit that the library or another of the FILES adds.
    """
    from assistant.engine.game import Scenario
    from assistant.storage.check_file import check_file, names_defined_by
    from assistant.storage.toml_files.errors import BadFile

    out = console()
    all_valid = True
    defined = cache(partial(names_defined_by, files, data_dir, games))
    for path in files:
        try:
            content = check_file(path, games, defined)
        except BadFile as bad:
            all_valid = False
            for fault in bad.faults:
                out.print(printable(fault), style="red")
            continue
        out.print(printable(f"{path}: ok"), style="green")
        for warning in games[content.game].scenario_notes(content) if isinstance(content, Scenario) else ():
            out.print(printable(f"{path}: note: {warning}"), style="yellow")
    if not all_valid:
        raise SystemExit(1)
