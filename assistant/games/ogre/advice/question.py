"""Defines the questions that the calculator and the command line ask, and a mapless game to put them to."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from assistant.engine.advice import Advice
from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.layout import Board, Structure
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.state import Model, Monster, Phase, State, Unit


class OddsQuestion(FrozenModel):
    """The base class of the calculator's questions. Every field has a default, which serves as an example."""

    @abstractmethod
    def advice(self, rules: Rulebook) -> Advice:
        """Answers the question. Raises Refusal if it names something that these rules do not have."""


class MonsterQuestion(OddsQuestion):
    """A question about a monster. If `body` or `energy` is left out, it has what it starts a game with."""

    monster: Id = "godzilla"
    body: Annotated[int, Field(ge=1, le=1000)] | None = None
    energy: Annotated[int, Field(ge=0, le=1000)] | None = None

    def vitals(self, rules: Rulebook) -> tuple[MonsterKind, int, int]:
        """Returns the monster's kind, body and energy."""
        if (species := rules.monsters.get(self.monster)) is None:
            hint = suggest_or_list(self.monster, rules.monsters)
            raise Refusal("unknown_id", f"There is no monster “{self.monster}”{hint}")
        if self.body is not None and self.body > species.body:
            raise Refusal("bad_number", f"{species.name} has at most {species.body} body, not {self.body}.")
        return species, self.body or species.body, species.energy if self.energy is None else self.energy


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
    """Builds a game with these models and structures, in the first side's turn."""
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
