"""The `kaiju-table` command. Each subcommand imports what it needs only when it runs, to start quickly."""

import click

from assistant.cli.check import check
from assistant.cli.serve import serve
from assistant.cli.terminal import printable
from assistant.games import GAMES

_HELP_OPTIONS = ["-h", "--help"]


class _GroupWithGames(click.Group):
    """A command group that includes the games' commands. `list_name` names a list in their `cli` modules."""

    list_name: str

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._games_commands(ctx)})

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return self.commands.get(name) or self._games_commands(ctx).get(name)

    def _games_commands(self, ctx: click.Context) -> dict[str, click.Command]:
        return {command.name: command for command in ctx.obj.cli_commands(self.list_name)}


class _MainGroup(_GroupWithGames):
    list_name = "COMMANDS"

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Runs `serve` if no command is named."""
        if not args or (args[0].startswith("-") and args[0] not in (*_HELP_OPTIONS, "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        """Escapes the control characters in an error, which may quote a name from a file."""
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            message = "\n".join(map(printable, error.format_message().split("\n")))
            if message == error.format_message():
                raise
            kind = click.UsageError if isinstance(error, click.UsageError) else click.ClickException
            raise kind(message) from error


class _BadInput(click.ClickException):
    exit_code = 2


class _OddsGroup(_GroupWithGames):
    list_name = "ODDS_COMMANDS"

    def invoke(self, ctx: click.Context) -> object:
        """Reports bad input in one line, without the usage text."""
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise _BadInput(printable(error.format_message())) from error


@click.group(cls=_OddsGroup)
def odds() -> None:
    """Work out chances, with no game."""


@click.group(
    cls=_MainGroup,
    commands=[serve, odds, check],
    context_settings={"help_option_names": _HELP_OPTIONS, "obj": GAMES},
)
@click.version_option(package_name="kaiju-table", prog_name="kaiju-table")
def main() -> None:
    """A tableside assistant for giant-monster games.

    With no command it serves, and takes the options of `serve`: --host, --port, --data-dir, --key and
    --no-browser.
    """
