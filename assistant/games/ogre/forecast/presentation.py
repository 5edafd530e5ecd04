"""Presents a forecast as words, tables, charts and JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from assistant.engine.advice import AdviceTable, Chart, Statistic
from assistant.engine.formatting import counted, listed, mean, percent, percent_range
from assistant.games.ogre.forecast.fair_budget import BudgetSearch
from assistant.games.ogre.forecast.game_result import UNFINISHED, GameEnd
from assistant.games.ogre.forecast.match import Match
from assistant.games.ogre.forecast.runner import Forecast
from assistant.games.ogre.forecast.summary import Proportion, Spread
from assistant.games.ogre.rules.setup.auto_deploy import plan_deployment
from assistant.games.ogre.rules.setup.forces import ForceCost, create_units
from assistant.games.ogre.rules.setup.reserves import yet_to_come
from assistant.games.ogre.rules.victory.side_goals import winner_warnings

CAVEAT = "A forecast describes these bots, not people, who will play better in some ways and worse in others."
# While a forecast runs, a share of fewer games than this would leap about, so only its range is shown.
FEWEST_FOR_A_SHARE = 10
ENDINGS: dict[GameEnd, str] = {
    "killed": "The monster is dead",
    "left": "The monster has left",
    "decided": "The battle is decided",
    "unopposed": "Nothing can stop the monster",
    "called": "The bots ended the game",
    "turn_limit": "The turn limit is reached",
    "stuck": "The bots got stuck",
    "fault": "A fault in Kaiju Table",
}
_TRIAL_WORDS = {"behind": "loses more", "even": "near even", "ahead": "wins more", "undecided": "few winners"}


def share_in_words(share: Proportion) -> str:
    return percent(share.share)


def interval_in_words(share: Proportion) -> str:
    return percent_range(*share.interval)


def _share_table(title: str, head: str, shares: list[tuple[str, Proportion]]) -> AdviceTable:
    rows = ((name, f"{each.count:,}", share_in_words(each), interval_in_words(each)) for name, each in shares)
    return AdviceTable(title, (head, "Games", "Share", "95% interval"), tuple(rows))


def _range(spread: Spread) -> str:
    return str(spread.low) if spread.low == spread.high else f"{spread.low}–{spread.high}"


def describe_sides(match: Match, with_bots: bool = True) -> Iterator[str]:
    """Yields a line for each side, saying what it has and which bot plays it."""
    state, armies = match.state, match.origin.armies if match.origin else {}
    for side in state.scenario.sides:
        parts = []
        monsters = [monster for monster in state.monsters.values() if monster.side == side.id]
        for monster in monsters:
            name = state.name(monster.id) if monsters[1:] else monster.label or state.species(monster).name
            parts += [name] * (name != side.name or len(monsters) > 1)
            parts.append(f"body {monster.body}, energy {monster.energy}")
        units = sum(unit.side == side.id and unit.is_active for unit in state.units.values())
        to_come = len(create_units(state.rules, {}, side.id, yet_to_come(state, side.id)))
        if units or to_come:
            bill = armies[side.id].bill if side.id in armies else None
            cost = f" for {bill.amount(bill.points)}" if bill else ""
            later = f" ({to_come if units else 'all'} yet to enter)" * bool(to_come)
            parts.append(counted(units + to_come, "unit") + cost + later)
        is_reinforced = any(
            each.side == side.id and not (each.plan.is_finite or each.is_spent) for each in state.reserves
        )
        parts += ["reinforcements"] * is_reinforced
        bot = f", {match.bot_kinds[side.id]} bot" * with_bots
        yield f"{side.name}: {', '.join(parts) or 'no units'}{bot}"


def win_shares(forecast: Forecast) -> list[tuple[str, Proportion]]:
    """Gives the shares of games that each team won, and that were drawn, had no stated winner or failed."""
    summary, scenario = forecast.summary, forecast.match.state.scenario
    teams = {
        team: [side for side in scenario.sides if scenario.teams[side.id] == team]
        for team in scenario.teams.values()
    }
    wins = [(listed(side.name for side in sides), summary.wins[sides[0].id]) for sides in teams.values()]
    unfinished = [(UNFINISHED, summary.verdicts[UNFINISHED])] if summary.faults else []
    unknown = sum(summary.unstated.values())
    unstated = [("Winner not stated", Proportion(unknown, summary.games))] if summary.unstated else []
    draws = Proportion(summary.draws.count - unknown, summary.games)
    return [*wins, ("Nobody", draws), *unstated, *unfinished]


def wins_table(forecast: Forecast) -> AdviceTable:
    return _share_table("Who wins", "Winner", win_shares(forecast))


def verdicts_table(forecast: Forecast) -> AdviceTable:
    return _share_table("Verdicts", "Verdict", list(forecast.summary.verdicts.items()))


def verdicts_chart(forecast: Forecast) -> Chart:
    bars = (Statistic(name, share.share) for name, share in forecast.summary.verdicts.items())
    return Chart("Share of each verdict", "verdict", tuple(bars))


def endings_table(forecast: Forecast) -> AdviceTable:
    endings = [(ENDINGS[ending], share) for ending, share in forecast.summary.endings.items()]
    return _share_table("How games end", "Ending", endings)


def lengths_chart(forecast: Forecast) -> Chart:
    summary = forecast.summary
    bars = (Statistic(str(turn), games / summary.games) for turn, games in summary.lengths.items())
    return Chart("Last turn of the game", "turn", tuple(bars))


def length_in_words(forecast: Forecast) -> str:
    turns = forecast.summary.turns
    if turns.low == turns.high:
        return f"At least eight games in ten end on turn {turns.median}."
    most = f"eight in ten on turns {turns.low} to {turns.high}"
    return f"The typical game ends on turn {turns.median}, and {most}."


def losses_tables(forecast: Forecast) -> Iterator[AdviceTable]:
    """Yields a table of the scores, if the game is won by them, and then one of each side's losses."""
    losses, side = forecast.summary.losses, forecast.match.state.scenario.side
    if scores := [
        (side(key).name, mean(each.mean), _range(each)) for key, each in forecast.summary.scores.items()
    ]:
        yield AdviceTable("Scores", ("Side", "Average score", "Usual score"), tuple(scores))
    for whose in dict.fromkeys(loss.whose for loss in losses):
        own = (loss for loss in losses if loss.whose == whose)
        rows = ((loss.what, str(loss.began), mean(loss.lost.mean), _range(loss.lost)) for loss in own)
        yield AdviceTable(
            f"Losses: {whose}", ("What", "At the start", "Average loss", "Usual loss"), tuple(rows)
        )


def unstated_in_words(match: Match) -> str:
    """Warns of verdicts whose winner is not stated. Returns "" if there are none."""
    warnings = winner_warnings(match.state.scenario, match.state.scenario.victory)
    advice = ["Such games count for no side."]
    advice += ["Choose “Won by” under Victory in the table editor."] * (match.origin is not None)
    return " ".join([*warnings, *advice]) if warnings else ""


def forecast_warnings(forecast: Forecast) -> Iterator[str]:
    summary = forecast.summary
    yield from plan_deployment(forecast.match.state).warnings if forecast.match.origin else ()
    if unstated := unstated_in_words(forecast.match):
        yield unstated
    if forecast.search and not forecast.has_budget:
        yield "The search was stopped before it had found a budget."
    elif not forecast.is_complete:
        yield f"Stopped after {summary.games:,} of {forecast.request.games:,} games."
    for fault, number in list(summary.faults.items())[:3]:
        yield f"Game {number} is unfinished. {fault}"


def fair_force(forecast: Forecast) -> dict[str, int]:
    """Counts, by kind, the units of the army whose fair budget was found."""
    origin, side = forecast.match.origin, forecast.request.fair_for
    return dict(origin.setup.sides[side].force or {}) if origin and side else {}


def force_in_words(forecast: Forecast) -> str:
    units = forecast.match.state.rules.units
    kinds = [f"{units[kind].name} × {number}" for kind, number in fair_force(forecast).items()]
    return f"The force: {', '.join(kinds) or 'nothing'}."


def _money(search: BudgetSearch) -> ForceCost:
    """Gives an empty bill, which writes budgets in what the army buys with."""
    return ForceCost(0, 0, 0, 0, uses_armour_units=search.step > 1)


def _trial_in_words(search: BudgetSearch, budget: int) -> str:
    """Describes the games at one budget, as in "at 60 points it won 10 and lost 10 of 20 games"."""
    trial = search.trials[budget]
    amount = _money(search).amount(budget)
    return f"at {amount} it won {trial.wins} and lost {trial.losses} of {trial.games} games"


def _evidence(search: BudgetSearch) -> list[str]:
    """Describes the trials that the search's finding rests on."""
    ends = [_trial_in_words(search, end) for end in search.interval if end is not None]
    if search.finding == "even":
        low, high = search.interval
        nearest = [f"The nearest {'that were' if len(ends) > 1 else 'that was'} not even: {'; '.join(ends)}."]
        return [
            f"{_trial_in_words(search, search.budget).capitalize()}.",
            *nearest * bool(ends),
            *["Every smaller budget tried was near even too."] * (low is None and search.budget > 0),
            *["Every larger budget tried was near even too."]
            * (high is None and search.budget < search.most),
        ]
    if search.finding == "jumps":
        return [f"With this mix of units the result jumps: {', and '.join(ends)}."]
    if search.finding == "undecided":
        trial = search.trials[search.budget]
        return [
            "Where neither side was ahead, most games had no winner: "
            f"at {_money(search).amount(search.budget)}, {trial.undecided} of {trial.games}."
        ]
    more = "loses" if search.finding == "always_behind" else "wins"
    return [f"With this mix of units it {more} more at every one: {ends[0]}."]


def describe_search(forecast: Forecast, search: BudgetSearch) -> tuple[str, str]:
    """Describes the result of a search for a fair budget, as a headline and a paragraph of evidence."""
    name = forecast.match.state.scenario.side(forecast.request.fair_for or "").name
    figure = _money(search).figure
    points, sentences = _money(search).amount(search.budget), _evidence(search)
    if search.reversal:
        smaller, greater = map(figure, search.reversal)
        sentences.append(f"More points do not always help here: it did better with {smaller} than {greater}.")
    if search.finding == "even":
        headline = f"A fair budget for {name}: about {points}"
        return headline, " ".join([*sentences, f"The games below are at {points}."])
    least, most = figure(min(search.trials)), figure(max(search.trials))
    headline = f"No budget tried, from {least} to {most}, is fair for {name}"
    return headline, " ".join([*sentences, f"The games below are at {points}, which is not a fair budget."])


def trials_table(search: BudgetSearch) -> AdviceTable:
    rows = (
        (
            _money(search).figure(budget),
            *map(str, (each.games, each.wins, each.losses, each.undecided)),
            _TRIAL_WORDS[each.status],
        )
        for budget, each in sorted(search.trials.items())
    )
    head = (
        "Armour units" if _money(search).uses_armour_units else "Points",
        "Games",
        "Won",
        "Lost",
        "No winner",
        "Finding",
    )
    return AdviceTable("Budgets tried", head, tuple(rows))


def trials_so_far(search: BudgetSearch) -> AdviceTable:
    """Gives `trials_table` without its findings, which mean nothing while a trial has had few games."""
    table = trials_table(search)
    return AdviceTable(table.title, table.head[:-1], tuple(row[:-1] for row in table.rows))


def _fair_json(forecast: Forecast, search: BudgetSearch) -> dict[str, Any]:
    is_found = forecast.has_budget
    return {
        "side": forecast.request.fair_for,
        "finding": search.finding if is_found else "stopped",
        "budget": search.budget if is_found else None,
        "force": fair_force(forecast) if is_found else None,
        "interval": list(search.interval),
        "trials": [
            {"budget": budget, **asdict(trial), "standing": trial.status}
            for budget, trial in sorted(search.trials.items())
        ],
    }


def as_json(forecast: Forecast) -> dict[str, Any]:
    summary, search = forecast.summary, forecast.search
    return {
        "games": summary.games,
        "verdicts": {name: share.count for name, share in summary.verdicts.items()},
        "steps": summary.steps,
        "seed": forecast.request.seed,
        "is_complete": forecast.is_complete,
        "bots": dict(forecast.match.bot_kinds),
        "intervals": {name: share.interval for name, share in summary.verdicts.items()},
        "wins": {side: share.count for side, share in summary.wins.items()},
        "win_intervals": {side: share.interval for side, share in summary.wins.items()},
        "draws": summary.draws.count,
        "unstated": summary.unstated,
        "endings": {ending: share.count for ending, share in summary.endings.items()},
        "turns": asdict(summary.turns),
        **(
            {"scores": {side: asdict(each) for side, each in summary.scores.items()}}
            if summary.scores
            else {}
        ),
        "losses": [asdict(loss) for loss in summary.losses],
        "examples": summary.examples,
        "faults": summary.faults,
        **({"fair": _fair_json(forecast, search)} if search else {}),
    }
