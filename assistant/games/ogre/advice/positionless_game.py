"""A game with no positions, so that a question with no game behind it can be put to the real rules."""

from collections.abc import Iterable
from functools import lru_cache

from assistant.games.ogre.rules.board.layout import Board, Structure
from assistant.games.ogre.rules.rulebook.figures import Rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.state import Model, Monster, Phase, State, Unit


@lru_cache(maxsize=16)
def _scenario(sides: tuple[str, str], structures: tuple[Structure, ...]) -> OgreScenario:
    return OgreScenario(
        game="ogre",
        title="Odds",
        board=Board(width=1, height=1, structures=structures),
        sides=tuple(Side(id=side, name=side, edge="north") for side in sides),
    )


def game_without_map(
    rules: Rulebook, sides: tuple[str, str], phase: Phase, models: Iterable[Model], *structures: Structure
) -> State:
    """In the first side's turn."""
    models = list(models)
    return State(
        _scenario(sides, structures),
        rules,
        sides[0],
        phase,
        turn=1,
        fielded={},
        structure_points={each.id: each.structure_points for each in structures},
        monsters={each.id: each for each in models if isinstance(each, Monster)},
        units={each.id: each for each in models if isinstance(each, Unit)},
    )
