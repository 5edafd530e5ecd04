"""One forecast from start to finish, for the page and the command line alike."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

from assistant.engine.objections import Refusal
from assistant.forecast.batch import Simulator
from assistant.forecast.fairness import Search, Trial, trial_of
from assistant.forecast.match import Match, Origin, new_match
from assistant.forecast.results import Result
from assistant.forecast.summary import Summary, summarise

FEWEST_TO_SEARCH = 20


@dataclass(frozen=True, slots=True)
class Question:
    """With `fair_for`, a side's id, its fair budget is found first, and the games are played at that."""

    match: Match
    games: int
    seed: int
    fair_for: str | None = None

    def __post_init__(self) -> None:
        if self.fair_for is None:
            return
        if self.match.origin is None or self.fair_for not in self.match.origin.armies:
            raise Refusal(
                "no_army", "A fair budget can be found only for a new game’s army that has bought units."
            )
        if self.games < FEWEST_TO_SEARCH:
            message = f"Finding a fair budget takes at least {FEWEST_TO_SEARCH} games at each budget."
            raise Refusal("too_few_games", message)


@dataclass(frozen=True, slots=True)
class Progress:
    share: float
    words: str


@dataclass(frozen=True, slots=True)
class Forecast:
    """`match` is the one that was played: after a search, that at the fairest budget."""

    question: Question
    match: Match
    summary: Summary
    search: Search | None = None

    @property
    def is_complete(self) -> bool:
        return self.summary.games == self.question.games

    @property
    def has_budget(self) -> bool:
        return self.search is not None and self.search.next_budget is None


class _Run:
    """Progress is counted in batches: each trial is one, and so are the forecast's own games."""

    def __init__(self, question: Question, simulator: Simulator, tell: Callable[[Progress], None]) -> None:
        self._question, self._simulator, self._tell = question, simulator, tell
        self._share = 0.0

    def play(self, match: Match, seed: int, batches_left: int, words: str = "") -> Iterator[Result]:
        games, began = self._question.games, self._share
        with closing(self._simulator.play(match.state, match.bots, seed, range(1, games + 1))) as results:
            for result in results:
                self._share = began + (1 - began) / batches_left * result.number / games
                self._tell(Progress(self._share, f"{words}{result.number:,} of {games:,} games"))
                yield result

    def search(self, origin: Origin, side: str) -> Search:
        """Every budget has the same dice, but not the forecast's: the luckiest trial would flatter that."""
        bill = origin.armies[side].bill
        search = Search(bill.budget or bill.points, {})
        by_force: dict[str, Trial] = {}
        while (budget := search.next_budget) is not None:
            scaled = origin.at(side, budget)
            force = str(scaled.setup.sides[side].force)
            if force not in by_force:
                by_force[force] = self._trial(scaled, side, search.trials_left, f"Trying {budget} points: ")
            if self._simulator.is_stopped:
                break
            search = Search(search.start, {**search.trials, budget: by_force[force]})
        return search

    def _trial(self, origin: Origin, side: str, trials_left: int, words: str) -> Trial:
        match, began = new_match(origin, self._question.match.minds), self._share
        trial = trial_of(
            match.state, side, self.play(match, -1 - self._question.seed, trials_left + 1, words)
        )
        self._share = began + (1 - began) / (trials_left + 1)
        return trial


def answer(question: Question, simulator: Simulator, tell: Callable[[Progress], None]) -> Forecast:
    """If the simulator is stopped, the forecast is of the games played by then. Raises Refusal."""
    run, match, search, words = _Run(question, simulator, tell), question.match, None, ""
    if question.fair_for and match.origin:
        search = run.search(match.origin, question.fair_for)
        if search.next_budget is None:
            match = new_match(match.origin.at(question.fair_for, search.budget), match.minds)
            words = f"Checking {search.budget} points: "
    results = list(run.play(match, question.seed, 1, words))
    return Forecast(question, match, summarise(match.state, results), search)
