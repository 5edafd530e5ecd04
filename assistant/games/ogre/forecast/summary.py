"""What a batch of games came to."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from assistant.games.ogre.forecast.game_result import (
    UNFINISHED,
    GameEnd,
    GameResult,
    count_assets,
    winners_by_verdict,
)
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.side_goals import goals_of

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Proportion:
    """`count` of `games`."""

    count: int
    games: int

    @property
    def share(self) -> float:
        return self.count / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which is sound for few games and for shares near 0 or 1."""
        hits, games = self.count, self.games
        if not games:
            return 0.0, 1.0
        middle = (hits + Z95**2 / 2) / (games + Z95**2)
        half = Z95 * math.sqrt(hits * (games - hits) / games + Z95**2 / 4) / (games + Z95**2)
        return middle - half if hits else 0.0, middle + half if hits < games else 1.0


@dataclass(frozen=True, slots=True)
class Spread:
    """At least eight games in ten lie from `low` to `high`."""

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
    """`wins` is by side's id. `lengths` counts games by their last turn.

    `draws` are the finished games that no side is credited with. Of those, `unstated` has the games of each
    verdict whose winner the scenario does not state.
    `examples` has the number of the first game with each verdict, and `faults` of the first with each fault.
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


def spread_of(figures: Iterable[int]) -> Spread:
    ranked = sorted(figures) or [0]
    tenth = len(ranked) // 10
    return Spread(fmean(ranked), ranked[tenth], ranked[(len(ranked) - 1) // 2], ranked[-1 - tenth])


def summarise(start: State, results: Sequence[GameResult]) -> BatchSummary:
    """Every game is counted, and every verdict is listed, even one that no game had."""
    games, winners = len(results), winners_by_verdict(start)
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
    )
