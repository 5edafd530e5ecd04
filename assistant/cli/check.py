"""`kaiju-table check`."""

from pathlib import Path

import click

from assistant.cli.terminal import console, printable


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def check(files: tuple[Path, ...]) -> None:
    """Check scenarios, monsters, rule sets and forces (.toml), and save files.

    Exits with 1 if there is any fault, giving the file, place and cause of each.
    """
    from assistant.files.checking import faults_in_file
    from assistant.games import GAMES

    out = console()
    all_sound = True
    for path in files:
        faults = faults_in_file(path, GAMES)
        for fault in faults:
            out.print(printable(fault), style="red")
        if faults:
            all_sound = False
        else:
            out.print(printable(f"{path}: ok"), style="green")
    if not all_sound:
        raise SystemExit(1)
