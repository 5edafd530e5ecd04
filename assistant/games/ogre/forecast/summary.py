"""Sums up a batch of simulated games."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from assistant.games.ogre.forecast import game_result
from assistant.games.ogre.forecast.game_result import UNFINISHED, GameEnd, GameResult
from assistant.games.ogre.forecast.losses import count_assets
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.side_goals import goals_of

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Proportion:
    """A `count` out of a number of `games`, with its confidence interval."""

    count: int
    games: int

    @property
    def share(self) -> float:
        return self.count / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Returns Wilson's 95% interval, which is sound for few games and for shares near 0 or 1."""
        hits, games = self.count, self.games
        if not games:
            return 0.0, 1.0
        middle = (hits + Z95**2 / 2) / (games + Z95**2)
        half = Z95 * math.sqrt(hits * (games - hits) / games + Z95**2 / 4) / (games + Z95**2)
        return middle - half if hits else 0.0, middle + half if hits < games else 1.0


@dataclass(frozen=True, slots=True)
class Spread:
    """How a number varies over many games. In at least eight games in ten it lies from `low` to `high`."""

    mean: float
    low: int
    median: int
    high: int


@dataclass(frozen=True, slots=True)
class LossStats:
    whose: str
    what: str
    began: int
    lost: Spread


@dataclass(frozen=True, slots=True)
class BatchSummary:
    """The totals of many simulated games. `wins` is by side's id, and `lengths` counts games by last turn.

    `draws` are the finished games that no side won. Of those, `unstated` counts the games of each verdict
    whose winner is not stated. `examples` and `faults` give the first game with each verdict and fault.
    `scores` is by side, and is empty unless the game is won by score.
    """

    games: int
    steps: int
    verdicts: dict[str, Proportion]
    wins: dict[str, Proportion]
    draws: Proportion
    unstated: dict[str, int]
    endings: dict[GameEnd, Proportion]
    turns: Spread
    lengths: dict[int, int]
    losses: tuple[LossStats, ...]
    examples: dict[str, int]
    faults: dict[str, int]
    scores: dict[str, Spread]


def spread_of(values: Iterable[float]) -> Spread:
    ranked = sorted(values) or [0]
    tenth = len(ranked) // 10
    return Spread(fmean(ranked), *(round(ranked[at]) for at in (tenth, (len(ranked) - 1) // 2, -1 - tenth)))


def summarise(start: State, results: Sequence[GameResult]) -> BatchSummary:
    """Sums up the results, listing every possible verdict, even one that no game had."""
    games, winners = len(results), game_result.winners_by_verdict(start)
    counts = Counter(result.verdict for result in results)
    draws = sum(counts[name] for name, sides in winners.items() if not sides and name != UNFINISHED)
    endings = Counter(result.ending for result in results)
    return BatchSummary(
        games,
        steps=sum(result.steps for result in results),
        verdicts={name: Proportion(counts[name], games) for name in {**winners, **counts}},
        wins={
            side: Proportion(sum(counts[name] for name, sides in winners.items() if side in sides), games)
            for side in start.scenario.teams
        },
        draws=Proportion(draws, games),
        unstated={name: counts[name] for name in goals_of(start.scenario).unstated},
        endings={ending: Proportion(count, games) for ending, count in endings.most_common()},
        turns=spread_of(result.turns for result in results),
        lengths=dict(sorted(Counter(result.turns for result in results).items())),
        losses=tuple(
            LossStats(whose, what, began, spread_of(result.losses[index] for result in results))
            for index, ((whose, what), began) in enumerate(count_assets(start).items())
        ),
        examples={result.verdict: result.number for result in reversed(results)},
        faults={result.fault: result.number for result in reversed(results) if result.fault},
        scores={
            side: spread_of(result.scores[index] for result in results)
            for index, side in enumerate(start.scenario.teams)
            if results and results[0].scores
        },
    )
