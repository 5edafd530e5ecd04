"""OG-20 (house): an overrun in which neither side can ever finish the other ends as a stalemate."""

from dataclasses import replace

from assistant.games.ogre.rules.combat import overrun_attacks, ramming
from assistant.games.ogre.rules.combat.overrun_attacks import current_overrun
from assistant.games.ogre.rules.monster import with_energy_corrected
from assistant.games.ogre.rules.state import State


def is_stalemate(state: State) -> bool:
    """Tells whether the only harm that either side can do is to monsters who heal it all again."""
    overrun = current_overrun(state)
    if not overrun_attacks.has_self_healing_monster(state) or ramming.legal_rams(state):
        return False
    rounds = [replace(state, overrun=replace(overrun, movers_fire=each, fired={})) for each in (False, True)]
    under_fire = {model for each in rounds for model in _monsters_under_fire(each)}
    return bool(under_fire) and not any(
        overrun_attacks.can_do_lasting_harm(_with_energy_to_come(each, under_fire)) for each in rounds
    )


def _monsters_under_fire(state: State) -> list[str]:
    monsters = (model for model in current_overrun(state).targets if model in state.monsters)
    return [monster for monster in monsters if overrun_attacks.usual_attack(state, {}, monster)]


def _with_energy_to_come(state: State, under_fire: set[str]) -> State:
    """Fills the energy of monsters who absorb more than they lose, as in time they can afford any breath."""
    cap = state.rules.house.energy_cap
    for monster in (state.monsters[model] for model in current_overrun(state).firing if model in under_fire):
        species = state.species(monster)
        most = species.breath_energy if cap is None else min(cap, species.breath_energy)
        if species.absorbs > 1 and monster.energy < most:
            state = state.with_model(with_energy_corrected(monster, most))
    return state
