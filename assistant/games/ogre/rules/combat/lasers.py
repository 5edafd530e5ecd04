"""OG-25: a laser's line of fire, and its shot at an Ogre's missile."""

from collections.abc import Iterator, Sequence

from assistant.engine.dice import Roll, captions_at_least, chance_on_two_dice
from assistant.engine.events import AttackRecord
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre.rules.codes import CANNOT_HARM, NO_MISSILE, UNARMED
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import sentence


def enemy_lasers(state: State, side: str) -> list[Unit]:
    """Lists the working lasers of a side's enemies."""
    return [
        unit
        for unit in state.enemies_of(side)
        if isinstance(unit, Unit) and state.kind(unit).laser and weapon(state, unit.id).shots
    ]


def intercept_objections(state: State, lasers: Sequence[str], guns: Sequence[Weapon]) -> Iterator[Objection]:
    if lasers and not any(gun.is_missile for gun in guns):
        raise NO_MISSILE("There is no Ogre missile in this attack for a laser to stop.")
    for laser in map(state.unit, lasers):
        if not state.kind(laser).laser:
            raise UNARMED(f"{state.name(laser.id)} is not a laser.")
        if laser not in enemy_lasers(state, guns[0].unit.side):
            yield CANNOT_HARM("OG-25", f"{state.name(laser.id)} is not a working enemy laser.")


def intercept_missiles(
    state: State, lasers: Sequence[str], volley: dict[str, int], step: Step
) -> tuple[State, dict[str, int]]:
    """Gives each laser one shot at a missile in the volley, and returns what is left of the volley."""
    needs, volley = state.rules.laser_stops_missile, dict(volley)
    for laser in lasers:
        missiles = (firer for firer, shots in volley.items() if shots and weapon(state, firer).is_missile)
        if (missile := next(missiles, None)) is None:
            break
        label = f"{state.name(laser)} fires at {state.name(missile)}"
        total = step.dice.roll(Roll(f"{sentence(label)}, needing {needs}", 2, captions_at_least(needs, 2)))
        shot = AttackRecord(state.units[laser].side, chance_on_two_dice(needs), total >= needs)
        text = f"{'Hit' if shot.is_hit else 'Miss'}: {label} (needed {needs}, rolled {total})."
        step.log("intercept", text, "OG-25", laser, shot)
        state = weapons.spend_shots(state, laser, 1, is_fire_phase=False)
        if total >= needs:
            volley[missile] -= 1
            state = weapons.spend_shots(state, missile, 1, is_fire_phase=True)
    return state, {firer: shots for firer, shots in volley.items() if shots}
