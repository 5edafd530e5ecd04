"""Summarizes a step of Ogre's log."""

from assistant.session import LogEntry
from assistant.web.play import log_summary

# The "On the table" instructions already list the ruined town blocks, so a summary leaves these rules out.
TOWN_RULES = ("OG-23",)


def headline(step: LogEntry) -> str:
    """Gives a step's headline. For several attacks or moves it is their number, not the first of them."""
    shots = [line.shot for line in step.events if line.shot]
    moves = [line for line in step.events if line.type == "move"]
    if len(shots) > 1 and step.events[0].shot:
        return f"{len(shots)} attacks, of which {sum(shot.is_hit for shot in shots) or 'none'} hit."
    return f"{len(moves)} models move." if len(moves) > 1 else log_summary.headline(step)


def summarize(step: LogEntry) -> str:
    return log_summary.summarize_step(step, TOWN_RULES, headline)


def is_only_a_new_phase(step: LogEntry) -> bool:
    return [line.type for line in step.events] == ["phase"]
