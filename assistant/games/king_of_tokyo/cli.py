"""The `kaiju-table odds reroll` command, which says which dice to keep."""

import json

import click

from assistant.cli.options import chances_as_json
from assistant.cli.terminal import console


@click.command()
@click.argument("goal")
@click.option("--showing", metavar="FACES", help="The dice as they lie, from 1, 2, 3, A, E and H.")
@click.option("--rerolls", default=2, type=click.IntRange(0, 9), help="Rerolls left; 2 by default.")
@click.option("--dice", type=click.IntRange(1, 8), help="By default 6, or as many as are showing.")
@chances_as_json
def reroll(goal: str, showing: str | None, rerolls: int, dice: int | None, as_json: bool) -> None:
    """The best King of Tokyo dice to keep.

    GOAL is points (the best mean), points:4 (at least 4), or faces such as AAHH (at least those).
    """
    from assistant.engine.formatting import percent
    from assistant.engine.objections import Refusal
    from assistant.games.king_of_tokyo.reroll_odds import BestKeep, Goal, best_keep, turn_value
    from assistant.games.king_of_tokyo.rules.faces import DICE, FACES, MAX_DICE

    try:
        wanted = Goal.read(goal)
    except Refusal as refusal:
        raise click.UsageError(f"GOAL: {refusal.message}") from refusal
    if showing is None:
        best = BestKeep(turn_value(wanted.payoff, dice or DICE, rerolls), ())
    elif not 0 < len(showing) <= MAX_DICE or not {*showing.upper()} <= {*FACES}:
        raise click.UsageError(f"--showing: give 1 to {MAX_DICE} of the faces {FACES}, such as 22233H.")
    elif dice not in (None, len(showing)):
        raise click.UsageError(f"--showing has {len(showing)} faces, but --dice is {dice}.")
    else:
        best = best_keep(wanted.payoff, showing.upper(), rerolls)
    if as_json:
        click.echo(json.dumps({"value": float(best.value), "keep": list(best.keep)}))
        return
    out = console()
    result = f"{float(best.value):.2f} on average" if wanted.is_mean else percent(best.value)
    out.print(f"{wanted.words}: {result}", style="bold")
    out.print(f"Exactly {best.value}")
    if best.keep:
        out.print(f"Keep {' or '.join(keep or 'nothing' for keep in best.keep)}")


ODDS_COMMANDS = [reroll]
