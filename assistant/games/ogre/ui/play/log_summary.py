"""A step of Ogre in brief."""

from assistant.session import LogEntry
from assistant.web.play import log_summary

# The chores list what became of the town, so a step in brief need not.
TOWN_RULES = ("OG-23",)


def headline(step: LogEntry) -> str:
    """A step of many attacks or moves is told by their number, and not by the first of them."""
    shots = [line.shot for line in step.events if line.shot]
    moves = [line for line in step.events if line.type == "move"]
    if len(shots) > 1 and step.events[0].shot:
        return f"{len(shots)} attacks, of which {sum(shot.is_hit for shot in shots) or 'none'} hit."
    return f"{len(moves)} models move." if len(moves) > 1 else log_summary.headline(step)


def in_brief(step: LogEntry) -> str:
    return log_summary.summarize_step(step, TOWN_RULES, headline)


def is_only_a_new_phase(step: LogEntry) -> bool:
    return [line.rule for line in step.events] == ["OG-1"]
