"""A forecast in words, tables and charts, and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from assistant.engine.advice import Chart, Figure, Grid
from assistant.engine.words import counted, listed, mean, percent
from assistant.forecast.fairness import Search
from assistant.forecast.match import Match
from assistant.forecast.results import UNFINISHED, End
from assistant.forecast.running import Forecast
from assistant.forecast.summary import Share, Spread

CAVEAT = "A forecast describes these bots, not people, who will play better in some ways and worse in others."
ENDINGS: dict[End, str] = {
    "killed": "The monster is dead",
    "left": "The monster has left",
    "decided": "The battle is decided",
    "unopposed": "Nothing can stop the monster",
    "called": "The bots called the game",
    "turn_limit": "The turn limit is reached",
    "stuck": "The bots got stuck",
    "fault": "A fault in Kaiju Table",
}
_STANDINGS = {"behind": "too few", "even": "near even", "ahead": "too many"}
_SHARE_HEADS = ("Games", "Share", "95% interval")


def share_in_words(share: Share) -> str:
    return percent(share.share)


def interval_of(share: Share) -> str:
    low, high = share.interval
    return f"{100 * low:.0f}–{100 * high:.0f}%" if high - low > 0.02 else f"{100 * low:.1f}–{high:.1%}"


def _shares(title: str, head: str, shares: list[tuple[str, Share]]) -> Grid:
    rows = ((name, f"{each.count:,}", share_in_words(each), interval_of(each)) for name, each in shares)
    return Grid(title, (head, *_SHARE_HEADS), tuple(rows))


def _range(spread: Spread) -> str:
    return str(spread.low) if spread.low == spread.high else f"{spread.low}–{spread.high}"


def lineup_of(match: Match, with_bots: bool = True) -> Iterator[str]:
    """A line for each side: what it has, and which bot plays it."""
    state, armies = match.state, match.origin.armies if match.origin else {}
    for side in state.scenario.sides:
        parts = []
        if monster := state.monsters.get(side.id):
            kind = state.species(monster).name
            parts += [kind] * (kind != side.name)
            parts.append(f"body {monster.body}, energy {monster.energy}")
            parts += [f"{match.minds[side.id]} bot"] * with_bots
        if units := sum(unit.side == side.id and unit.is_active for unit in state.units.values()):
            points = f" for {counted(armies[side.id].bill.points, 'point')}" if side.id in armies else ""
            parts.append(counted(units, "unit") + points)
        yield f"{side.name}: {', '.join(parts) or 'no units'}"


def wins_of(forecast: Forecast) -> list[tuple[str, Share]]:
    """Each team's, the draws and any unfinished games: together, every game."""
    summary, scenario = forecast.summary, forecast.match.state.scenario
    teams = {
        team: [side for side in scenario.sides if scenario.teams[side.id] == team]
        for team in scenario.teams.values()
    }
    wins = [(listed(side.name for side in sides), summary.wins[sides[0].id]) for sides in teams.values()]
    unfinished = [(UNFINISHED, summary.verdicts[UNFINISHED])] if summary.faults else []
    return [*wins, ("Nobody", summary.draws), *unfinished]


def wins_grid(forecast: Forecast) -> Grid:
    return _shares("Who wins", "Winner", wins_of(forecast))


def verdicts_grid(forecast: Forecast) -> Grid:
    return _shares("Verdicts", "Verdict", list(forecast.summary.verdicts.items()))


def verdicts_chart(forecast: Forecast) -> Chart:
    bars = (Figure(name, share.share) for name, share in forecast.summary.verdicts.items())
    return Chart("Share of each verdict", "verdict", tuple(bars))


def endings_grid(forecast: Forecast) -> Grid:
    endings = [(ENDINGS[ending], share) for ending, share in forecast.summary.endings.items()]
    return _shares("How games end", "Ending", endings)


def lengths_chart(forecast: Forecast) -> Chart:
    summary = forecast.summary
    bars = (Figure(str(turn), games / summary.games) for turn, games in summary.lengths.items())
    return Chart("Last turn of the game", "turn", tuple(bars))


def length_in_words(forecast: Forecast) -> str:
    turns = forecast.summary.turns
    if turns.low == turns.high:
        return f"At least eight games in ten end on turn {turns.median}."
    most = f"eight in ten on turns {turns.low} to {turns.high}"
    return f"The typical game ends on turn {turns.median}, and {most}."


def losses_grids(forecast: Forecast) -> Iterator[Grid]:
    losses = forecast.summary.losses
    for whose in dict.fromkeys(loss.whose for loss in losses):
        rows = (
            (loss.what, str(loss.began), mean(loss.lost.mean), _range(loss.lost))
            for loss in losses
            if loss.whose == whose
        )
        yield Grid(f"Losses: {whose}", ("What", "Had", "Mean lost", "8 games in 10"), tuple(rows))


def warnings_of(forecast: Forecast) -> Iterator[str]:
    summary = forecast.summary
    if forecast.search and not forecast.has_budget:
        yield "The search was stopped before it had found a budget."
    elif not forecast.is_complete:
        yield f"Stopped after {summary.games:,} of {forecast.question.games:,} games."
    for fault, number in list(summary.faults.items())[:3]:
        yield f"Game {number} is unfinished. {fault}"


def fair_force(forecast: Forecast) -> dict[str, int]:
    """By kind, that of the army whose budget was found."""
    origin, side = forecast.match.origin, forecast.question.fair_for
    return dict(origin.setup.sides[side].force or {}) if origin and side else {}


def force_in_words(forecast: Forecast) -> str:
    units = forecast.match.state.rules.units
    kinds = [f"{units[kind].name} × {number}" for kind, number in fair_force(forecast).items()]
    return f"The force: {', '.join(kinds) or 'nothing'}."


def finding_of(forecast: Forecast, search: Search) -> tuple[str, str]:
    """A headline, and how sure it is."""
    name = forecast.match.state.scenario.side(forecast.question.fair_for or "").name
    low, high, nearest = search.behind, search.ahead, f"The games below are at {search.budget} points."
    if search.finding == "even":
        below = "No budget was clearly too small" if low is None else f"{low} points were clearly too few"
        above = f"none up to {search.most} was" if high is None else f"{high} were"
        within = f"It lies between {low or 0} and {high}. " if high else ""
        headline = f"A fair budget for {name}: about {counted(search.budget, 'point')}"
        return headline, f"{within}{below}, and {above} clearly too many, each at 95% confidence. {nearest}"
    why = {
        "jumps": f"With this mix of units, {low} points are clearly too few and {high} clearly too many.",
        "always_behind": f"Even {search.most} points, spent on this mix of units, are clearly too few.",
        "always_ahead": "This side clearly wins more with no points at all.",
    }
    return f"No budget from 0 to {search.most} is fair for {name}", f"{why[search.finding]} {nearest}"


def trials_grid(search: Search) -> Grid:
    rows = (
        (str(budget), str(trial.games), str(trial.wins), str(trial.losses), _STANDINGS[trial.standing])
        for budget, trial in sorted(search.trials.items())
    )
    return Grid("Budgets tried", ("Points", "Games", "Won", "Lost", "Finding"), tuple(rows))


def _fair_json(forecast: Forecast, search: Search) -> dict[str, Any]:
    is_found = forecast.has_budget
    return {
        "side": forecast.question.fair_for,
        "finding": search.finding if is_found else "stopped",
        "budget": search.budget if is_found else None,
        "force": fair_force(forecast) if is_found else None,
        "interval": [search.behind, search.ahead],
        "trials": [{"budget": budget, **asdict(trial)} for budget, trial in sorted(search.trials.items())],
    }


def as_json(forecast: Forecast) -> dict[str, Any]:
    summary, search = forecast.summary, forecast.search
    return {
        "games": summary.games,
        "verdicts": {name: share.count for name, share in summary.verdicts.items()},
        "steps": summary.steps,
        "seed": forecast.question.seed,
        "is_complete": forecast.is_complete,
        "bots": dict(forecast.match.minds),
        "intervals": {name: share.interval for name, share in summary.verdicts.items()},
        "wins": {side: share.count for side, share in summary.wins.items()},
        "win_intervals": {side: share.interval for side, share in summary.wins.items()},
        "draws": summary.draws.count,
        "endings": {ending: share.count for ending, share in summary.endings.items()},
        "turns": asdict(summary.turns),
        "losses": [asdict(loss) for loss in summary.losses],
        "examples": summary.examples,
        "faults": summary.faults,
        **({"fair": _fair_json(forecast, search)} if search else {}),
    }
