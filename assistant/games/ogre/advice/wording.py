"""Words the sentences and figures that the kinds of advice have in common."""

from collections import Counter
from collections.abc import Iterable

from assistant.engine.advice import Statistic
from assistant.engine.formatting import listed, mean
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import Unit
from assistant.games.ogre.rules.tally.words import noun_for, some

LONGEST_SENTENCE = 90
# A chance below this is left to the details.
WORTH_MENTIONING = 0.01
# An average below this rounds to nothing.
NOTICEABLE = 0.05


def first_that_fits(*sentences: str) -> str:
    """Returns the first sentence that is short enough, or else the last, with a capital letter."""
    return capitalized(next((each for each in sentences if len(each) <= LONGEST_SENTENCE), sentences[-1]))


def amount(average: float, noun: str = "") -> str:
    """Writes an average as it is spoken: "11.5", "6 points" or "1 point"."""
    number = mean(average).removesuffix(".0").replace("<", "under ")
    return f"{number} {noun}{'s' * (number != '1')}" if noun else number


def loses_or_gains(loss: float, what: str = "body and energy") -> str:
    """Says what a monster loses on average. One who absorbs more than he is hit for gains."""
    return f"{'loses' if loss >= 0 else 'gains'} {amount(abs(loss))} {what}"


def useful_first(figures: Iterable[Statistic]) -> tuple[Statistic, ...]:
    """Leaves out the chances of what cannot happen, and puts the tiny ones last."""
    possible = (figure for figure in figures if figure.value or figure.measure != "chance")
    return tuple(sorted(possible, key=lambda it: it.measure == "chance" and it.value < WORTH_MENTIONING))


def units_in_words(rules: Rulebook, units: Iterable[Unit]) -> str:
    """Names units by kind and count, as in "3 heavy tanks and 5 infantry squads"."""
    counts = Counter(noun_for(rules.units[unit.kind]) for unit in units for _ in range(unit.squads))
    return listed(some(count, noun) for noun, count in counts.items())
