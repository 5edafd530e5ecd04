"""The search for the budget at which an army wins as often as its strongest enemy."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from assistant.forecast.results import Result, winners_of
from assistant.forecast.summary import Z95
from assistant.games.ogre.scenario import MOST_POINTS
from assistant.games.ogre.state import State

Standing = Literal["behind", "even", "ahead"]
Finding = Literal["even", "jumps", "always_behind", "always_ahead"]
# In standard errors. It is looked for after every game, so it is stricter than the test at the end.
PLAIN_LEAD = 3
FINEST_SHARE = 0.04
MOST_GROWTH = 4


@dataclass(frozen=True, slots=True)
class Trial:
    """The games at one budget. `losses` are the wins of the enemy that won most."""

    games: int
    wins: int
    losses: int

    @property
    def lead(self) -> float:
        """In standard errors: the sign test of the games that one or the other won."""
        return (self.wins - self.losses) / math.sqrt(self.wins + self.losses or 1)

    @property
    def standing(self) -> Standing:
        return "even" if abs(self.lead) < Z95 else "ahead" if self.lead > 0 else "behind"

    @property
    def gap(self) -> float:
        return abs(self.wins - self.losses) / self.games


def trial_of(state: State, side: str, results: Iterable[Result]) -> Trial:
    """It reads no more of the results once the lead is plain."""
    winners, wins, trial = winners_of(state), Counter[str](), Trial(0, 0, 0)
    enemies = [other for other in state.scenario.teams if not state.are_allies(side, other)]
    for games, result in enumerate(results, start=1):
        wins.update(winners.get(result.verdict, ()))
        trial = Trial(games, wins[side], max(wins[enemy] for enemy in enemies))
        if abs(trial.lead) >= PLAIN_LEAD:
            break
    return trial


@dataclass(frozen=True, slots=True)
class Search:
    """Bisection that allows for noise: a budget that cannot be told from even splits the range in two.

    The search then closes in on each end of the even stretch. `trials` is by budget, from `start` on.
    """

    start: int
    trials: Mapping[int, Trial]

    @property
    def most(self) -> int:
        return min(MOST_POINTS, MOST_GROWTH * self.start)

    def _budgets(self, standing: Standing, above: int | None, below: int | None) -> list[int]:
        return sorted(
            budget
            for budget, trial in self.trials.items()
            if trial.standing == standing
            and (above is None or budget > above)
            and (below is None or budget < below)
        )

    @property
    def ahead(self) -> int | None:
        """The least budget at which the army clearly wins more."""
        return min(self._budgets("ahead", None, None), default=None)

    @property
    def behind(self) -> int | None:
        """Below that, the greatest at which it clearly wins less."""
        return max(self._budgets("behind", None, self.ahead), default=None)

    @property
    def evens(self) -> list[int]:
        return self._budgets("even", self.behind, self.ahead)

    def _gaps(self) -> list[tuple[float, int]]:
        """Those still too wide: the halvings that each needs, and the budget in its middle."""
        low, high, evens = self.behind, self.ahead, self.evens
        ends = [(low, evens[0]), (evens[-1], high)] if evens else [(low, high)]
        gaps = [
            (math.log2((upper - lower) / max(2, FINEST_SHARE * upper)), (lower + upper) // 2)
            for lower, upper in ends
            if lower is not None and upper is not None
        ]
        return [gap for gap in gaps if gap[0] > 0]

    @property
    def next_budget(self) -> int | None:
        """None once the search is over."""
        if not self.trials:
            return self.start
        if self.ahead is None and max(self.trials) < self.most:
            return min(self.most, 2 * max(self.trials))
        if self.behind is None and 0 not in self.trials:
            return 0
        return max(self._gaps(), default=(0, None))[1]

    @property
    def trials_left(self) -> int:
        """A guess, for a progress bar."""
        if self.next_budget is None:
            return 0
        if self.ahead is None or self.behind is None:
            return round(math.log2(1 / FINEST_SHARE)) + 4
        return sum(math.ceil(halvings) for halvings, _ in self._gaps()) + 2 * (not self.evens)

    @property
    def finding(self) -> Finding:
        if self.evens:
            return "even"
        return "always_behind" if self.ahead is None else "always_ahead" if self.behind is None else "jumps"

    @property
    def budget(self) -> int:
        """The fairest of those tried."""
        ends = [budget for budget in (self.ahead, self.behind) if budget is not None]
        return min(self.evens or ends, key=lambda budget: self.trials[budget].gap)
