"""Measures the product against its targets, and exits with 1 if one is missed.

Each part prints its figures with `measure.report` or `measure.verdict`, and returns which targets were met.
"""

import os
import pkgutil
import platform
import sys

import click

from benchmarks.measure import HEADINGS

PARTS = {
    "simulation": "simulation:speed",
    "bots": "simulation:bots",
    "balance": "simulation:balance",
    "table": "usual_game:run",
    "pace": "pace:run",
    "megazilla": "megazilla:run",
    "advice": "advice:run",
    "rerolls": "rerolls:run",
    "photo": "photos:run",
    "tags": "tags:run",
    "report": "battle_report:run",
    "rockets": "rockets:run",
    "fuzz": "fuzz:run",
    "card_games": "card_games:run",
    "hex_games": "hex_games:run",
    "outages": "outages:run",
    "crowd": "crowd:run",
    "marathon": "marathon:run",
    "stored_games": "stored_games:run",
    "kills": "faults:kills",
    "damage": "faults:damage",
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(HEADINGS)
    met = [all(pkgutil.resolve_name(f"benchmarks.{PARTS[part]}")()) for part in parts or PARTS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
