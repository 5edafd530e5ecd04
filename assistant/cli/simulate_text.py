"""What `kaiju-table simulate` prints."""

import json
from collections.abc import Iterator

import click

from assistant.cli.advice_text import Line, section_of, show
from assistant.engine.advice import Chart, Grid
from assistant.forecast import telling
from assistant.forecast.running import Forecast


def _lines(forecast: Forecast) -> Iterator[Line]:
    summary, search = forecast.summary, forecast.search
    yield f"{forecast.match.title}: {summary.games:,} games, seed {forecast.question.seed}", "bold"
    yield from ((line, "") for line in telling.lineup_of(forecast.match))
    yield from ((warning, "yellow") for warning in telling.warnings_of(forecast))
    if search and forecast.has_budget:
        headline, detail = telling.finding_of(forecast, search)
        yield from (("", ""), (headline, "bold"), (detail, ""), (telling.force_in_words(forecast), ""))
    parts: list[Grid | Chart] = [telling.trials_grid(search)] if search and search.trials else []
    if summary.games:
        parts += [
            telling.wins_grid(forecast),
            telling.verdicts_grid(forecast),
            telling.verdicts_chart(forecast),
            telling.endings_grid(forecast),
            telling.lengths_chart(forecast),
            *telling.losses_grids(forecast),
        ]
    for part in parts:
        yield from section_of(part)
    if summary.games:
        yield from (("", ""), (telling.length_in_words(forecast), ""), (telling.CAVEAT, ""))


def print_forecast(forecast: Forecast, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(telling.as_json(forecast)))
    else:
        show(_lines(forecast))
