"""`kaiju-table odds`."""

import json
from typing import Any

import click
from rich.table import Table

from assistant.cli.odds_questions import COMMANDS
from assistant.cli.odds_raygun import raygun
from assistant.cli.odds_reroll import reroll
from assistant.cli.terminal import console, printable

_LARGEST = 1_000_000
_LEAST_STRENGTH = 0.001


def _figure(text: str, least: float) -> float:
    try:
        value = float(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a number.") from None
    if not least <= value <= _LARGEST:
        raise click.BadParameter(f"{text!r} should be from {least} to {_LARGEST:,}.")
    return value


class _BadInput(click.ClickException):
    exit_code = 2


class _RefusingInOneLine(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise _BadInput(printable(error.format_message())) from error


@click.group(cls=_RefusingInOneLine, commands=COMMANDS)
def odds() -> None:
    """Work out chances, with no game."""


odds.add_command(raygun)
odds.add_command(reroll)


# Unknown options are let through so that "-3" is told it is too small, not that it is no option.
@odds.command(context_settings={"ignore_unknown_options": True})
@click.argument("strength", callback=lambda _context, _parameter, text: _figure(text, _LEAST_STRENGTH))
@click.argument("defence", callback=lambda _context, _parameter, text: _figure(text, 0))
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with chances from 0 to 1.")
def attack(strength: float, defence: float, as_json: bool) -> None:
    """The chances of an attack of STRENGTH against DEFENCE."""
    from assistant.engine.words import percent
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
