"""Lets a player follow a plan of fire in the calculator, one attack at a time."""

from collections.abc import Sequence

import numpy as np

from assistant.games.ogre.advice.fire_plan import PlanQuestion
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules.rulebook.stats import Rulebook


def next_questions(
    question: PlanQuestion, rules: Rulebook, fired: Sequence[int]
) -> dict[str, dict[str, str] | str]:
    """Gives the URL query changes that follow a hit and a miss, or a message if no attack can follow."""
    species, body, energy = question.vitals(rules)
    left = list(question.guns)
    for gun in fired:
        left.remove(gun)
    target = TargetMonster(rules, species, question.terrain)
    reserve = int(target.after_hits([sum(fired)], np.array([body + energy]))[0, 0])
    guns, healed = {"guns": ",".join(map(str, left))}, min(reserve, species.body)
    spent = "No guns are left."
    if_alive = guns | {"body": str(healed), "energy": str(reserve - healed)} if left else spent
    return {"It hit": if_alive if reserve else "He is dead.", "It missed": guns if left else spent}
