"""What the questions of the calculator and the command line share."""

from abc import abstractmethod
from typing import Annotated

from pydantic import Field

from assistant.engine.advice import Advice
from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.rulebook.figures import MonsterKind, Rulebook


class OddsQuestion(FrozenModel):
    """A decision with no game behind it. Every field has a default, which makes an example."""

    @abstractmethod
    def advice(self, rules: Rulebook) -> Advice:
        """Raises Refusal for what these rules do not have."""


class MonsterQuestion(OddsQuestion):
    """A `body` or `energy` that is left out is what he starts a game with."""

    monster: Id = "godzilla"
    body: Annotated[int, Field(ge=1, le=1000)] | None = None
    energy: Annotated[int, Field(ge=0, le=1000)] | None = None

    def vitals(self, rules: Rulebook) -> tuple[MonsterKind, int, int]:
        """His kind, body and energy."""
        if (species := rules.monsters.get(self.monster)) is None:
            hint = suggest_or_list(self.monster, rules.monsters)
            raise Refusal("unknown_id", f"There is no monster “{self.monster}”{hint}")
        if self.body is not None and self.body > species.body:
            raise Refusal("bad_number", f"{species.name} has at most {species.body} body, not {self.body}.")
        return species, self.body or species.body, species.energy if self.energy is None else self.energy
