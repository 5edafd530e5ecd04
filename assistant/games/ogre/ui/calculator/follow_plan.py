"""Lets a player follow a plan of fire in the calculator, one attack at a time."""

import numpy as np

from assistant.engine.advice import Advice
from assistant.games.ogre.advice.fire_plan import PlanQuestion
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.ui.calculator.question_form import as_typed


def next_questions(
    question: PlanQuestion, rules: Rulebook, advice: Advice
) -> dict[str, dict[str, str] | str]:
    """Gives the URL query changes that follow a hit and a miss, or none if the plan has no second attack."""
    after = advice.suggestion and advice.suggestion.command
    if not (isinstance(after, PlanQuestion) and after.guns):
        return {}
    species, body, energy = question.vitals(rules)
    target = TargetMonster(rules, species, question.terrain)
    reserve = int(target.after_hits([int(sum(advice.data["next"]))], np.array([body + energy]))[0, 0])
    guns, healed = {"guns": as_typed(after.guns)}, min(reserve, species.body)
    if_alive = guns | {"body": str(healed), "energy": str(reserve - healed)}
    return {"It hit": if_alive if reserve else "He is dead.", "It missed": guns}
