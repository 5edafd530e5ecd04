"""Adapts a scenario's victory conditions to a town of another size, or to none."""

import math
from typing import Any

from pydantic import ValidationError

from assistant.games.ogre.rules.victory.conditions import Victory


def victory_for_town(victory: Victory, blocks: int, usual: int) -> Victory | None:
    """Scales the number of blocks that must be kept. With none, the other objectives decide alone.

    Gives None if they cannot.
    """
    data = victory.model_dump()
    towns = [objective for objective in data["figures"] if objective["measure"] == "town"]
    for town in towns:
        town["at_least"] = math.ceil(town["at_least"] * blocks / usual)
    if towns and not blocks:
        data = _without_objectives(data, {town["name"] for town in towns})
        if not (data["figures"] or victory.by_score):
            return None
    try:
        return Victory.model_validate(data)
    except ValidationError:  # Some ending is left with no verdict.
        return None


def _without_objectives(victory: dict[str, Any], gone: set[str]) -> dict[str, Any]:
    """Strikes objectives out of every condition, and drops each condition that was about nothing else."""
    changes = {
        "figures": [objective for objective in victory["figures"] if objective["name"] not in gone],
        "unopposed": [name for name in victory["unopposed"] if name not in gone],
    }
    for key in ("verdicts", "shifts", "ends"):
        changes[key] = [
            each | {fate: [name for name in each[fate] if name not in gone] for fate in ("kept", "lost")}
            for each in victory[key]
            if not (named := {*each["kept"], *each["lost"]}) or named - gone
        ]
    return victory | changes
