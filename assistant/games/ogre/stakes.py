"""Who wins each verdict, and so what each side is after. All of it is read from the victory conditions."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from assistant.games.ogre.scenario import OgreScenario, Side
from assistant.games.ogre.victory import Figure, Victory

# Words that say nothing of who won.
_COMMON = frozenset({"a", "s", "the", "and", "victory", "side", "team", "force"})


@dataclass(frozen=True, slots=True)
class Stakes:
    """`winners` maps each verdict to the sides that win it.

    By side, `aims` are the figures that it does better to see lost, and `wards` those to see kept.
    """

    winners: dict[str, tuple[str, ...]]
    aims: dict[str, tuple[Figure, ...]]
    wards: dict[str, tuple[Figure, ...]]

    def score(self, verdict: str, side: str) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        winners = self.winners[verdict]
        return 1 if side in winners else -1 if winners else 0


def stakes_of(scenario: OgreScenario) -> Stakes:
    return _stakes(scenario.packed)


@lru_cache(maxsize=16)
def _stakes(packed: bytes) -> Stakes:
    scenario = OgreScenario.model_validate_json(packed)
    victory, sides = scenario.victory, list(scenario.teams)
    if victory is None:
        return Stakes({}, dict.fromkeys(sides, ()), dict.fromkeys(sides, ()))
    named = {outcome.name: outcome.winner for outcome in victory.verdicts if outcome.winner}
    names = dict.fromkeys([*victory.ladder, *(outcome.name for outcome in victory.verdicts)])
    stakes = Stakes({name: _winners(scenario, name, named.get(name)) for name in names}, {}, {})
    cases = _cases(victory)
    for side in sides:
        wins = [outcome for outcome in victory.verdicts if side in stakes.winners[outcome.name]]
        # A figure that never turns a loss into a win may still make a win the greater.
        gains = [
            sum(stakes.score(verdict, side) * (1 if kept[index] else -1) for kept, verdict in cases)
            or sum((figure.name in win.kept) - (figure.name in win.lost) for win in wins)
            for index, figure in enumerate(victory.figures)
        ]
        weighed = list(zip(victory.figures, gains, strict=True))
        stakes.aims[side] = tuple(figure for figure, gain in weighed if gain < 0)
        stakes.wards[side] = tuple(figure for figure, gain in weighed if gain > 0)
    return stakes


def _cases(victory: Victory) -> list[tuple[tuple[bool, ...], str]]:
    names = [figure.name for figure in victory.figures]
    return [
        (kept, victory.verdict({name for name, is_kept in zip(names, kept, strict=True) if is_kept}))
        for kept in product((False, True), repeat=len(names))
    ]


def _stems(text: str) -> frozenset[str]:
    """Five letters are enough for "defence" to mean the Defenders."""
    return frozenset(word[:5] for word in re.findall(r"\w+", text.casefold()) if word not in _COMMON)


def _winners(scenario: OgreScenario, verdict: str, winner: str | None) -> tuple[str, ...]:
    """A side wins with its allies."""
    named = scenario.sides_called(winner) if winner else _mentioned(scenario, verdict)
    teams = {scenario.teams[side.id] for side in named}
    return tuple(side for side, team in scenario.teams.items() if {team} == teams)


def _mentioned(scenario: OgreScenario, verdict: str) -> list[Side]:
    """Of "Red Army" and "Blue Army", a "Red Army victory" mentions one. So it does of "Rex" and "Rex 2"."""
    said = _stems(verdict)
    stems = [(side, _stems(name)) for side in scenario.sides for name in (side.name, side.team) if name]
    found = [(side, own & said, len(own - said)) for side, own in stems if own & said]
    return [
        side
        for side, hits, rest in found
        if not any(hits < others or (hits == others and more < rest) for _, others, more in found)
    ]
