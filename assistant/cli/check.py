"""`kaiju-table check`."""

from pathlib import Path

import click

from assistant.cli.terminal import console, printable

STATE_A_WINNER = 'Give each verdict a `winner`: the id of a side or a team, or "nobody" for a draw.'


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def check(files: tuple[Path, ...]) -> None:
    """Check scenarios, monsters, rule sets and forces (.toml), and save files.

    Exits with 1 if there is any fault, giving the file, place and cause of each. A note is not a fault.
    """
    from assistant.games import GAMES
    from assistant.games.ogre.rules.setup.new_game import scenario_room_warnings
    from assistant.games.ogre.rules.setup.scenario import OgreScenario
    from assistant.games.ogre.rules.victory.side_goals import winner_warnings
    from assistant.storage.check_file import check_file
    from assistant.storage.toml_files.errors import BadFile

    out = console()
    all_sound = True
    for path in files:
        try:
            thing = check_file(path, GAMES)
        except BadFile as bad:
            all_sound = False
            for fault in bad.faults:
                out.print(printable(fault), style="red")
            continue
        out.print(printable(f"{path}: ok"), style="green")
        if isinstance(thing, OgreScenario) and (warnings := winner_warnings(thing, thing.victory)):
            out.print(printable(f"{path}: note: {' '.join(warnings)} {STATE_A_WINNER}"), style="yellow")
        for warning in scenario_room_warnings(thing) if isinstance(thing, OgreScenario) else ():
            out.print(printable(f"{path}: note: {warning}"), style="yellow")
    if not all_sound:
        raise SystemExit(1)
