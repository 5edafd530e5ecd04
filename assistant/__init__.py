"""Kaiju Table. Only the names in `__all__` are public; every module below is internal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from assistant.games.ogre.odds.target_monster import FireOutcome

__all__ = ["volley_odds"]


def volley_odds(
    strengths: Iterable[int],
    *,
    body: int | None = None,
    energy: int | None = None,
    heal: Literal["always", "never"] = "always",
) -> "FireOutcome":
    """Works out what attacks of those strengths, in that order, do to Godzilla under the standard rules.

    The result has `kill`, `mean_body` and `mean_energy`, and the distributions `body`, `energy` and `move`.
    Raises ValueError for an impossible figure.
    """
    # Imported here, since every start of the command line imports this package.
    from pydantic import ValidationError

    from assistant.engine.models import fault_messages
    from assistant.engine.objections import Refusal
    from assistant.games.ogre.advice.volley import VolleyQuestion
    from assistant.games.ogre.rules.rulebook.stats import standard_rulebook

    try:
        question = VolleyQuestion(guns=tuple(strengths), body=body, energy=energy, heal=heal)
        return question.outcome(standard_rulebook())
    except ValidationError as error:
        raise ValueError(fault_messages(error)[0]) from None
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
