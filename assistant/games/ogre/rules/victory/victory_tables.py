"""A scenario's verdicts as tables for players to read."""

from itertools import product

from assistant.engine.formatting import counted
from assistant.engine.rule_text import RuleTable
from assistant.games.ogre.rules.victory.conditions import Condition, Victory

# GZ-32: the rows are for the reactor and the town, and the columns for the force kept and lost.
PUBLISHED_VERDICTS = (
    ("Both kept", "Overwhelming defence victory", "Decisive defence victory"),
    ("One kept", "Marginal defence victory", "Draw"),
    ("Neither", "Godzilla victory", "Decisive Godzilla victory"),
)
PUBLISHED_OBJECTIVES = [("structure", 0), ("town", 75), ("force", 50), ("body", 0)]


def victory_tables(victory: Victory) -> dict[str, list[RuleTable]]:
    if is_published(victory):
        head = ("Reactor and town", "Force kept", "Force lost")
        return {"GZ-32": [RuleTable(head, PUBLISHED_VERDICTS, "published")]}
    rule = rule_of(victory)
    table = RuleTable(
        ("The first that fits", "Verdict"), verdict_rows(victory), "hex" if rule == "OB-8" else "house"
    )
    return {each: [table] for each in (("GZ-32", rule) if rule == "GZ-33" else (rule,))}


def verdict_rows(victory: Victory) -> tuple[tuple[str, str], ...]:
    """Gives each condition in words, with its verdict. The first that fits counts."""
    if victory.by_score:
        return (
            (f"A lead of {victory.decisive_lead} points or more", "Decisive victory"),
            (f"A lead of {victory.marginal_lead} points or more", "Marginal victory"),
            ("Otherwise", "Draw"),
        )
    return tuple((in_words(victory, outcome), outcome.name) for outcome in victory.reachable)


def is_published(victory: Victory) -> bool:
    """Tells whether the objectives and verdicts are those of the published table, however written."""
    if victory.by_score or [(each.measure, each.percent) for each in victory.figures] != PUBLISHED_OBJECTIVES:
        return False
    for case in product((False, True), repeat=len(victory.figures)):
        reactor, town, force, _ = case
        kept = {each.name for each, is_kept in zip(victory.figures, case, strict=True) if is_kept}
        if victory.unshifted(kept) != PUBLISHED_VERDICTS[2 - reactor - town][2 - force]:
            return False
    return True


def rule_of(victory: Victory) -> str:
    if victory.by_score:
        return "OB-6"
    return "GZ-32" if is_published(victory) else "OB-8" if _is_ogre_attack(victory) else "GZ-33"


def _is_ogre_attack(victory: Victory) -> bool:
    """Tells whether the objectives and verdicts are those of the hex game's attack on a command post."""
    if [each.measure for each in victory.figures] != ["models", "strength", "in_play", "escaped"]:
        return False
    post, strength, defenders, escaped = (each.name for each in victory.figures)
    return victory.figures[1].at_least in (30, 50) and [
        (v.name, v.kept, v.lost) for v in victory.verdicts
    ] == [
        ("Complete Ogre victory", (), (defenders, post)),
        ("Ogre victory", (escaped,), (post,)),
        ("Marginal Ogre victory", (), (post,)),
        ("Marginal defence victory", (escaped,), ()),
        ("Complete defence victory", (strength,), ()),
        ("Defence victory", (), ()),
    ]


def in_words(victory: Victory, condition: Condition) -> str:
    words = [
        f"{each.name}{':' if each.is_yes_no else ''} {each.word(each.name in condition.kept)}"
        for each in victory.figures
        if each.name in (*condition.kept, *condition.lost)
    ]
    return ", ".join(words) or "Otherwise"


def shifts_in_words(victory: Victory) -> list[str]:
    return [
        f"With “{in_words(victory, shift)}”, the verdict moves {counted(abs(shift.steps), 'step')} along: "
        f"{' → '.join(victory.ladder if shift.steps > 0 else victory.ladder[::-1])}."
        for shift in victory.shifts
    ]


def endings_in_words(victory: Victory, last_turn: int) -> str:
    causes = ["when every monster is dead or gone"] if victory.ends_with_monsters else []
    causes += ["when one side has nothing on the board"] * victory.ends_with_a_side
    causes += [f"with “{in_words(victory, condition)}”" for condition in victory.ends]
    return f"The game ends {', '.join([*causes, f'after turn {last_turn}'])}, or when the players end it."
