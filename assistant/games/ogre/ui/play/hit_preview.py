"""Works out what a hit would leave of a monster or of an Ogre's treads, before the die is rolled."""

from dataclasses import dataclass

from assistant.engine.steps import Step
from assistant.games.ogre.rules.combat import damage
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.state import TREADS, Model, State, owner_of, part_of


@dataclass(frozen=True, slots=True)
class HitPreview:
    """A monster or an Ogre as a hit would leave it, and how much body or how many treads the hit takes."""

    after: Model
    damage: int


def preview_hit(state: State, attack: Attack | None) -> HitPreview | None:
    """Previews a hit on a monster or on treads. For other targets the die's captions say all there is."""
    if not (
        attack and attack.can_harm and (attack.target in state.monsters or part_of(attack.target) == TREADS)
    ):
        return None
    after = damage.apply_result(state, attack, "X", Step())
    return HitPreview(after.model(owner_of(attack.target)), attack.damage)
