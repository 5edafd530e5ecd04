"""A scenario's verdicts as tables for players to read."""

from itertools import product

from assistant.engine.words import counted, listed
from assistant.games.ogre.rule_text import RuleTable
from assistant.games.ogre.victory import Condition, Victory

# GZ-32: with both, one and neither of the reactor and the town; with the force kept, and lost.
PUBLISHED = (
    ("Both kept", "Overwhelming defence victory", "Decisive defence victory"),
    ("One kept", "Marginal defence victory", "Draw"),
    ("Neither", "Godzilla victory", "Decisive Godzilla victory"),
)
PUBLISHED_FIGURES = [("structure", 0), ("town", 75), ("force", 50), ("body", 0)]


def victory_tables(victory: Victory) -> dict[str, list[RuleTable]]:
    if is_published(victory):
        return {
            "GZ-32": [RuleTable(("Reactor and town", "Force kept", "Force lost"), PUBLISHED, "published")]
        }
    rows = tuple((in_words(victory, outcome), outcome.name) for outcome in victory.verdicts)
    return {"GZ-32": [RuleTable(("The first that holds", "Verdict"), rows, "house")]}


def is_published(victory: Victory) -> bool:
    """Whether its figures and verdicts are those of the published table, however they are written."""
    if [(figure.measure, figure.percent) for figure in victory.figures] != PUBLISHED_FIGURES:
        return False
    for case in product((False, True), repeat=len(victory.figures)):
        reactor, town, force, _ = case
        kept = {figure.name for figure, is_kept in zip(victory.figures, case, strict=True) if is_kept}
        if victory.unshifted(kept) != PUBLISHED[2 - reactor - town][2 - force]:
            return False
    return True


def word_for(measure: str, is_kept: bool) -> str:
    return (("no", "yes") if measure in ("in_play", "escaped") else ("lost", "kept"))[is_kept]


def in_words(victory: Victory, condition: Condition) -> str:
    words = [
        f"{figure.name}: {word_for(figure.measure, figure.name in condition.kept)}"
        for figure in victory.figures
        if figure.name in (*condition.kept, *condition.lost)
    ]
    return " · ".join(words) or "Otherwise"


def shifts_in_words(victory: Victory) -> list[str]:
    return [
        f"{in_words(victory, shift)} moves the verdict {counted(abs(shift.steps), 'step')} along: "
        f"{listed(victory.ladder if shift.steps > 0 else victory.ladder[::-1])}."
        for shift in victory.shifts
    ]
