"""OB-8: limits the attack strength that a side may set up in front of its rear zone."""

from collections.abc import Iterator

from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.ogre_status import attack_strength
from assistant.games.ogre.rules.state import State

TOO_STRONG_FORWARD = ObjectionCode("too_strong_forward", "Too much strength is set up outside the rear zone.")


def forward_objections(state: State) -> Iterator[Objection]:
    for side in state.scenario.sides:
        if limit := side.forward_limit:
            strength = sum(
                attack_strength(state.rules, unit)
                for unit in state.units.values()
                if unit.side == side.id and unit.at and unit.is_active
                if state.bounds.depth(side.edge, unit.at) > limit.rear_zone + map_facts.MEASURE_MARGIN
            )
            if strength > limit.strength:
                sentence = "{}: strength {} is more than {} from the {} edge, and the limit is {}."
                details = (side.name, strength, inches(limit.rear_zone), side.edge, limit.strength)
                yield TOO_STRONG_FORWARD("OB-8", say(sentence, *details))
