"""The `kaiju-table` command. Each subcommand imports what it needs only when it runs, to start quickly."""

import click

from assistant.cli.check import check
from assistant.cli.odds import odds
from assistant.cli.serve import serve
from assistant.cli.terminal import printable
from assistant.games.ogre.cli.print_command import print_pdf
from assistant.games.ogre.cli.simulate import simulate

_HELP_OPTIONS = ["-h", "--help"]


class _ServingByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in (*_HELP_OPTIONS, "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        """A refusal may quote a name from a file."""
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            message = "\n".join(map(printable, error.format_message().split("\n")))
            if message == error.format_message():
                raise
            kind = click.UsageError if isinstance(error, click.UsageError) else click.ClickException
            raise kind(message) from error


@click.group(
    cls=_ServingByDefault,
    commands=[serve, odds, check, print_pdf, simulate],
    context_settings={"help_option_names": _HELP_OPTIONS},
)
@click.version_option(package_name="kaiju-table", prog_name="kaiju-table")
def main() -> None:
    """A tableside assistant for giant-monster games.

    With no command it serves, and takes the options of `serve`: --host, --port, --data-dir, --key and
    --no-browser.
    """
