"""Chooses the rules of the Ogre battles that a game uses, for the quick reference sheet."""

from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.state import State
from assistant.pdf.print_settings import PrintSettings


def battle_rules(state: State, paper: PrintSettings) -> dict[str, str]:
    """Gives the text of each such rule, by its id. A dagger marks the house rules in it."""
    kinds = [state.kind(unit) for unit in state.units.values()]
    forces = (force for each in state.reserves for force in (each.waiting, *each.plan.rolls))
    kinds += [state.rules.units[kind] for force in forces for kind in force]
    is_scored = bool(state.scenario.victory and state.scenario.victory.by_score)
    is_used = {
        "OB-2": is_scored,
        "OB-3": is_scored and any(kind.is_ogre for kind in kinds),
        "OB-16": any(kind.is_train for kind in kinds),
        "OB-17": any(kind.is_train for kind in kinds),
        "OB-18": state.has_mines,
        "OB-20": any(kind.is_post and (kind.defence or kind.move) for kind in kinds),
        "OB-21": any(kind.structure_factor > 1 for kind in kinds),
        "OB-24": any(kind.is_militia for kind in kinds),
    }
    return {
        rule: " ".join(
            paper.words(each.text) + "†" * (each.source == "house") for each in rule_texts()[rule].clauses
        )
        for rule, holds in is_used.items()
        if holds
    }
