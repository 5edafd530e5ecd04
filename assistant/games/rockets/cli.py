"""The `kaiju-table odds raygun` command, which gives the chances of a volley."""

import json
from fractions import Fraction

import click
from rich.table import Table

from assistant.cli.options import ALLOW_NEGATIVE_NUMBERS, chances_as_json
from assistant.cli.terminal import console
from assistant.engine.number_parser import BadNumber, read_number

MAX_ATTACKS = 100


def _chance(_context: click.Context, _parameter: click.Parameter, text: str) -> Fraction:
    try:
        percentage = read_number(text.strip().removesuffix("%"))
    except BadNumber as fault:
        raise click.BadParameter(f"{text[:40]!r}: {fault}") from None
    if not 1 <= percentage <= 99.99:
        raise click.BadParameter(f"{text[:40]!r} should be a percentage from 1 to 99.99.")
    return Fraction(str(percentage)) / 100


@click.command(context_settings=ALLOW_NEGATIVE_NUMBERS)
@click.argument("damage", nargs=-1, required=True, type=click.IntRange(1, 6))
@click.option("--save", required=True, type=click.IntRange(1, 5), help="The target’s Save, after bonuses.")
@click.option(
    "--chance", default="50", metavar="PERCENT", callback=_chance, help="The chance to reach; 50 by default."
)
@chances_as_json
def raygun(damage: tuple[int, ...], save: int, chance: Fraction, as_json: bool) -> None:
    """A Rockets & Rayguns volley: each attacker’s DAMAGE after bonuses, in order."""
    from assistant.engine.advice import chance_as_float
    from assistant.engine.formatting import counted, mean, percent
    from assistant.games.rockets.rules.odds import Volley

    if len(damage) > MAX_ATTACKS:
        raise click.UsageError(f"DAMAGE: give at most {MAX_ATTACKS} figures.")
    volley = Volley(damage, save)
    needed = volley.attacks_for(chance)
    if as_json:
        found = {
            "kill": chance_as_float(volley.kill),
            "kill_by": [chance_as_float(dead) for dead in volley.kill_by],
            "mean_attacks": float(volley.mean_attacks),
            "needed": needed,
        }
        click.echo(json.dumps(found))
        return
    table = Table(box=None, pad_edge=False)
    for heading in ("Attack", "Damage", "Dead by then"):
        table.add_column(heading, justify="right")
    for number, (value, dead) in enumerate(zip(damage, volley.kill_by, strict=True), 1):
        table.add_row(str(number), str(value), percent(dead))
    more = f", with {needed - len(damage)} more of Damage {damage[-1]}" if needed > len(damage) else ""
    out = console()
    out.print(f"Against Save {save}: kill {percent(volley.kill)}", style="bold")
    out.print(table)
    out.print(f"Attacks made, on average: {mean(float(volley.mean_attacks))}.")
    out.print(f"A chance of {float(chance * 100):g}% takes {counted(needed, 'attack')}{more}.")


ODDS_COMMANDS = [raygun]
