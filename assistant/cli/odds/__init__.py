"""`kaiju-table odds`."""

from typing import Any

import click

from assistant.cli.terminal import printable
from assistant.games.king_of_tokyo import cli as reroll
from assistant.games.ogre.cli import attack_odds, decision_odds
from assistant.games.rockets import cli


class _BadInput(click.ClickException):
    exit_code = 2


class _RefusingInOneLine(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise _BadInput(printable(error.format_message())) from error


@click.group(
    cls=_RefusingInOneLine, commands=[attack_odds.attack, *decision_odds.COMMANDS, cli.raygun, reroll.reroll]
)
def odds() -> None:
    """Work out chances, with no game."""
