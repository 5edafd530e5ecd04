"""Has the expert army shoot a reactor nearly to pieces, so that a monster finds little to eat (GZ-9)."""

from assistant.games.ogre.bots import goals
from assistant.games.ogre.bots.monster_situation import HURRIES_FROM, MonsterSituation
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import fire, gun_reach
from assistant.games.ogre.rules.combat.attack import build_attack
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.state import Monster, State

# The army expects to have this share of its guns left by the time that he is feeding.
SHARE_LEFT = 0.7


def shoot_reactor(state: State, side: str, monster: Monster) -> BotOrder | None:
    """Orders an idle gun to fire at a reactor, leaving it standing, if starving him is the way to win."""
    view = MonsterSituation(state, monster)
    reactors = [each for each in view.food_reactors if each in goals.guarded_ids(state, side)]
    if not (reactors and _pays_to_starve(view)):
        return None
    guns = [
        gun
        for unit in state.units.values()
        if unit.side == side and unit.at
        for gun in gun_reach.ready_weapons(state, unit)
        if not (gun.is_spent_by_firing or gun.is_antipersonnel)
    ]
    for reactor in reactors:
        if map_facts.units_near(state, reactor, state.rules.house.spillover_radius):
            continue
        terrain = map_facts.terrain_of(state, reactor, {})
        for gun in sorted(guns, key=lambda gun: -gun.attack):
            if (map_facts.distance_from(state, gun.unit.at, reactor) or 0) > gun.range:
                continue
            damage = build_attack(state, reactor, gun.attack * gun.left, terrain).damage
            command = Fire(firers=(gun.id,), target=reactor)
            if 0 < damage < state.structure_points[reactor] and not any(fire.fire_objections(state, command)):
                return BotOrder(side, command, "Each point that is shot away is energy that he cannot eat.")
    return None


def _pays_to_starve(view: MonsterSituation) -> bool:
    """Tells whether a turn of feeding gives him more than the army takes, and only his death can stop him."""
    rules, species = view.state.rules, view.species
    meal = rules.house.structure_stomps * species.stomp * rules.structure_damage * species.reactor_energy
    loss = SHARE_LEFT * view.loss_per_turn
    turns = view.turns_to_destroy(goals.side_goals(view.state, view.monster.side))
    return meal > loss and turns < HURRIES_FROM * view.turns_left and loss * turns > view.reserve / 2
