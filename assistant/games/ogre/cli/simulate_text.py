"""Prints the results of `kaiju-table simulate`, as text or as JSON."""

import json
from collections.abc import Iterator

import click

from assistant.cli.advice_text import Line, print_lines, section_lines
from assistant.engine.advice import AdviceTable, Chart
from assistant.games.ogre.forecast import presentation
from assistant.games.ogre.forecast.runner import Forecast


def _lines(forecast: Forecast) -> Iterator[Line]:
    summary, search = forecast.summary, forecast.search
    yield f"{forecast.match.title}: {summary.games:,} games, seed {forecast.request.seed}", "bold"
    yield from ((line, "") for line in presentation.describe_sides(forecast.match))
    yield from ((warning, "yellow") for warning in presentation.forecast_warnings(forecast))
    if search and forecast.has_budget:
        headline, detail = presentation.describe_search(forecast, search)
        yield from (("", ""), (headline, "bold"), (detail, ""), (presentation.force_in_words(forecast), ""))
    parts: list[AdviceTable | Chart] = [presentation.trials_table(search)] if search and search.trials else []
    if summary.games:
        parts += [
            presentation.wins_table(forecast),
            presentation.verdicts_table(forecast),
            presentation.verdicts_chart(forecast),
            presentation.endings_table(forecast),
            presentation.lengths_chart(forecast),
            *presentation.losses_tables(forecast),
        ]
    for part in parts:
        yield from section_lines(part)
    if summary.games:
        yield from (("", ""), (presentation.length_in_words(forecast), ""), (presentation.CAVEAT, ""))


def print_forecast(forecast: Forecast, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(presentation.as_json(forecast)))
    else:
        print_lines(_lines(forecast))
