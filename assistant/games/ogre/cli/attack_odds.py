"""The `kaiju-table odds attack` command, which gives the chances of one attack."""

import json

import click
from rich.table import Table

from assistant.cli.options import ALLOW_NEGATIVE_NUMBERS, chances_as_json
from assistant.cli.terminal import console
from assistant.engine.number_parser import BadNumber, read_number

_LARGEST = 1_000_000
_MIN_STRENGTH = 0.001


def _read_in_range(text: str, least: float) -> float:
    try:
        value = read_number(text)
    except BadNumber as fault:
        raise click.BadParameter(f"{text[:40]!r}: {fault}") from None
    if not least <= value <= _LARGEST:
        raise click.BadParameter(f"{text!r} should be from {least} to {_LARGEST:,}.")
    return value


@click.command(context_settings=ALLOW_NEGATIVE_NUMBERS)
@click.argument("strength", callback=lambda _context, _parameter, text: _read_in_range(text, _MIN_STRENGTH))
@click.argument("defence", callback=lambda _context, _parameter, text: _read_in_range(text, 0))
@chances_as_json
def attack(strength: float, defence: float, as_json: bool) -> None:
    """The chances of an attack of STRENGTH against DEFENCE."""
    from assistant.engine.formatting import percent
    from assistant.games.ogre.odds.attack import attack_odds

    found = attack_odds(strength, defence)
    chances = {"destroyed": found.destroyed, "disabled": found.disabled, "no_effect": found.no_effect}
    if as_json:
        click.echo(json.dumps({"odds": found.odds} | {name: float(p) for name, p in chances.items()}))
        return
    table = Table.grid(padding=(0, 2))
    table.add_column()
    table.add_column(justify="right")
    for name, chance in chances.items():
        table.add_row(name.replace("_", " ").capitalize(), percent(chance))
    out = console()
    out.print(f"{strength:g} against {defence:g}: {found.odds}", style="bold")
    out.print(table)
