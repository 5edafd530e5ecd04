"""The race's commands. This is imported even for `--help`, so each command imports its rules when it runs."""

import click


@click.command()
def race_rules() -> None:
    """List the rules of the race."""
    from tests.web.race.rules.rule_text import rule_texts

    for rule in rule_texts().values():
        click.echo(f"{rule.id} {rule.title}")


@click.command()
@click.argument("dice", type=click.IntRange(1, 9))
def throw(dice: int) -> None:
    """The mean gain from a throw of DICE in the race."""
    click.echo(f"{3.5 * dice:g} on average")


COMMANDS = [race_rules]
ODDS_COMMANDS = [throw]
