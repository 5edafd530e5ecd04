"""Estimates a smart monster's prospects. Values are in points of reserve, which is body plus energy."""

import math
from functools import cached_property

from assistant.games.ogre.bots import goals, target_values
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat.attack import D_IS_X, build_attack
from assistant.games.ogre.rules.state import TREADS, Model, Monster, State, Unit, part_of
from assistant.games.ogre.rules.victory import verdict
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.geometry.plane import Edge

BLOCKS_A_TURN = 3.5
# An enemy is expected to fire in this share of the turns to come.
ENGAGED_SHARE = 0.7
# Each point of a force that a monster must destroy is worth this much reserve to it.
POINT_VALUE = 1.2


class MonsterSituation:
    """The estimates on which a smart monster bases one decision. Each is worked out when first needed."""

    def __init__(self, state: State, monster: Monster) -> None:
        self.state, self.monster = state, monster
        self.species = state.species(monster)
        self.foes = state.enemies_of(monster.side)
        self.reserve = monster.body + monster.energy
        self.pace = max(1, target_values.next_move_length(state, monster))

    @cached_property
    def exits(self) -> tuple[Edge, ...]:
        return goals.exits_if_ahead(self.state, self.monster)

    @cached_property
    def aims(self) -> list[goals.BotGoal]:
        """Lists the monster's remaining goals. There are none if leaving the board would win."""
        return [] if self.exits else goals.side_goals(self.state, self.monster.side)

    @cached_property
    def targets(self) -> set[str]:
        """Lists the ids of what the monster must destroy. With no victory conditions, that is every enemy."""
        if self.state.scenario.victory is None:
            return {foe.id for foe in self.foes}
        places = [each for each in self.aims if each.is_fixed]
        return {thing for each in places[:1] or self.aims for thing in each.targets}

    @cached_property
    def food_reactors(self) -> list[str]:
        """Lists the reactors that the monster could stomp for energy, except any that it must protect."""
        state = self.state
        reactors = [
            key for key, each in state.ground.structures.items() if each.is_reactor and state.is_on_board(key)
        ]
        wards = goals.guarded_ids(state, self.monster.side) if reactors else []
        return [key for key in reactors if key not in wards and self.species.reactor_energy]

    @cached_property
    def rate(self) -> float:
        """Estimates the body plus energy that the monster loses to each point of enemy attack strength."""
        rules, species = self.state.rules, self.species
        drain = target_values.mean_drain(rules, species, species.massed_strength)
        return max(0.05, drain / max(1, species.massed_strength))

    @cached_property
    def firepowers(self) -> dict[str, float]:
        return {foe.id: target_values.firepower(self.state, foe) for foe in self.foes}

    @cached_property
    def loss_per_turn(self) -> float:
        """Estimates the body plus energy that the monster loses to enemy fire in a turn."""
        return ENGAGED_SHARE * self.rate * sum(self.firepowers.values())

    @cached_property
    def turns_left(self) -> int:
        return (verdict.turn_limit(self.state) or self.state.rules.house.turn_limit) - self.state.turn

    @cached_property
    def turns_to_finish(self) -> float:
        """Estimates the turns that the monster needs to reach the places that it must destroy, and do so."""
        state, rules = self.state, self.state.rules
        places = [each for each in self.aims if each.is_fixed]
        stomping = max(1, rules.house.structure_stomps * self.species.stomp * rules.structure_damage)
        work = sum(each.remaining / (BLOCKS_A_TURN if each.is_town else stomping) for each in places)
        first = goals.nearest_target(state, self.monster, places[0].targets) if places else None
        return work + (goals.distance_to(state, self.monster, first) / self.pace if first else 0)

    @cached_property
    def turns_under_fire(self) -> float:
        """Estimates how many more turns the monster will spend under fire."""
        state, at = self.state, model_position(self.monster)
        edges = state.scenario.side(self.monster.side).leaves_by
        way_out = min((state.bounds.depth(edge, at) for edge in edges), default=math.inf) / self.pace
        is_hunting = not self.exits and not any(each.is_fixed for each in self.aims)
        return max(0, min(self.turns_left, math.inf if is_hunting else self.turns_to_finish + way_out * 0.6))

    @cached_property
    def safe_body(self) -> int:
        """Gives the body that the monster needs to survive the worst single attack: 11, 21, 31 and so on.

        It is his full body if that is less, or if victory depends on it.
        """
        state, species = self.state, self.species
        guarded = goals_of(state.scenario).wards[self.monster.side]
        is_judged = any(objective.measure == "body" and objective.percent for objective in guarded)
        doubled = [foe for foe in self.foes if isinstance(foe, Unit) and state.kind(foe).is_ogre]
        worst = sum(self.firepowers.values()) + sum(self.firepowers[foe.id] for foe in doubled)
        if any(
            unit.has_missile and unit.is_active and not state.are_allies(unit.side, self.monster.side)
            for unit in state.units.values()
        ):
            worst = max(worst, 5 * species.blast_dice[0])
        return species.body if is_judged else min(species.body, int(worst // 10 * 10) + 11)

    @cached_property
    def wanted_body(self) -> int:
        """Returns the body points to heal up to: enough to be safe, and to move at full speed."""
        species = self.species
        return max(self.safe_body, (species.body - 1) // species.body_per_inch * species.body_per_inch + 1)

    @cached_property
    def spare_energy(self) -> float:
        """Estimates the energy that the monster will not need for healing."""
        return self.reserve - self.safe_body - 1.3 * self.loss_per_turn * self.turns_under_fire

    def worth_of(self, foe: Model) -> float:
        """Values killing an enemy: the harm that it would do the monster, plus its points if it is a goal."""
        harm = self.rate * self.firepowers[foe.id] * self.turns_under_fire * ENGAGED_SHARE
        if foe.id not in self.targets or isinstance(foe, Monster):
            return harm
        kind = self.state.kind(foe)
        return harm + POINT_VALUE * (kind.points * foe.squads or self.reserve)

    def cost_of_overrun(self, foe: Model) -> float:
        """Estimates what the monster would lose in stomping an enemy to death, or infinity if it cannot."""
        state, species = self.state, self.species
        is_doubled = isinstance(foe, Unit) and not state.kind(foe).is_vehicle
        strength = self.firepowers[foe.id] * (2 if is_doubled else 1)
        a_round = max(0, target_values.mean_drain(state.rules, species, strength))
        if isinstance(foe, Monster):
            a_round = target_values.mean_drain(state.rules, species, state.species(foe).stomp)
            dealt = target_values.mean_drain(state.rules, state.species(foe), species.stomp)
            return a_round * (foe.body + foe.energy) / dealt if dealt > 0 else math.inf
        if strength >= self.monster.body:
            return math.inf
        rounds, terrain = 0.0, map_facts.terrain_of(state, foe.id, {})
        for target in state.targets_on(foe.id):
            part = part_of(target) or ""
            if (part in foe.parts and state.rules.parts[part].is_antipersonnel) or part == TREADS:
                continue
            shares = []
            for one_squad in (False, True)[: 1 + (foe.squads > 1)]:
                attack = build_attack(state, target, species.stomp, terrain, one_squad=one_squad)
                results = attack.with_results(D_IS_X, "").results
                shares.append(target_values.share_destroyed(state, target, results, one_squad=one_squad))
            rounds += foe.parts.get(part, 1) / max(shares) if max(shares) else math.inf
        share = 0.6 if foe.parts or foe.squads > 1 else 1
        return a_round * rounds * share if rounds < math.inf else math.inf
