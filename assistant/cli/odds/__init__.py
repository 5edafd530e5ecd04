"""`kaiju-table odds`."""

from typing import Any

import click

from assistant.cli.odds import attack, decisions, raygun, reroll
from assistant.cli.terminal import printable


class _BadInput(click.ClickException):
    exit_code = 2


class _RefusingInOneLine(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise _BadInput(printable(error.format_message())) from error


@click.group(
    cls=_RefusingInOneLine, commands=[attack.attack, *decisions.COMMANDS, raygun.raygun, reroll.reroll]
)
def odds() -> None:
    """Work out chances, with no game."""
