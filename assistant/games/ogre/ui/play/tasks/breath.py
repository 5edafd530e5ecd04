"""Handles a monster's fire phase on the play screen: choosing the target and strength of its breath."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import breath, line_of_fire, weapons
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.state import State, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.record_sheets import short_name
from assistant.games.ogre.ui.play.tasks.army_fire import FireTask
from assistant.games.ogre.ui.play.tasks.targeting import PoolChoice, TargetingTask
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, Highlights, RangeToMeasure, TapLook
from assistant.web.play.draft import toggled

BLOCKS_OFFERED = 6


@dataclass(frozen=True, slots=True)
class BreathButton:
    strength: int
    energy: int
    label: str


class BreathTask(TargetingTask):
    panel = "breathe"

    def tap(self, thing: str) -> Draft:
        unit = self.state.units.get(owner_of(thing))
        if unit and unit.side == self.side:
            draft = self.draft.cleared_within_task().with_changes(with_units=True, focus=thing)
            return FireTask(self.state, draft).tap(thing)
        if self.is_own_monster(thing):
            return self.draft if thing == self.monster.id else self.turned_to(thing)
        block = self.state.ground.blocks.get(thing)
        if not self.state.is_on_board(thing) or (block and block.kind == "road"):
            return self.draft
        pool = self.draft.pool
        is_model = owner_of(thing) in self.state.models
        if is_model and map_facts.distance_from(self.state, self.monster.at, thing) is None:
            pool = tuple(dict.fromkeys((*(pool or self.advice_targets), owner_of(thing))))
        return self.draft.with_changes(target=self.target_for(thing), pool=pool)

    def tap_look(self, thing: str) -> TapLook:
        model = self.state.models.get(thing)
        return "focus" if model and model.side == self.side else "target"

    def after(self, command_type: str, state: State) -> Draft:
        old, target = self.draft.target, self.following_target(state)
        stated = {target: self.draft.ranges[old]} if target and old and old in self.draft.ranges else {}
        return self.draft.with_changes(target=target, ranges=self.draft.ranges | stated)

    @cached_property
    def measured(self) -> dict[str, float]:
        """The measured range to each target, unless the player has since chosen a range band for it."""
        found, chosen = self.draft.measured_to(self.monster.id), set(map(owner_of, self.draft.ranges))
        return {thing: far for thing, far in found.items() if self.state.has(thing) and thing not in chosen}

    @cached_property
    def ranges(self) -> dict[str, float]:
        """All the stated ranges. Each part of an Ogre is at the range of the Ogre itself."""
        parts = {part: far for thing, far in self.measured.items() for part in self.state.targets_on(thing)}
        return self.measured | parts | self.draft.ranges

    def range_of(self, thing: str) -> RangeToMeasure | None:
        state, monster, thing = self.state, self.monster, owner_of(thing)
        if thing == monster.id:
            return None
        species, words = state.species(monster), f"{state.name(monster.id)} to {state.name(thing)}"
        limits = (species.breath_range, species.breath_far_range)
        on_map = map_facts.distance_from(state, monster.at, thing)
        return RangeToMeasure(thing, monster.id, words, limits, on_map, self.measured.get(thing))

    def with_range(self, span: RangeToMeasure, length: float | None) -> Draft:
        others = {thing: far for thing, far in self.draft.ranges.items() if owner_of(thing) != span.thing}
        return super().with_range(span, length).with_changes(ranges=others)

    def _breath(self, target: str, strength: int) -> breath.Breathe:
        ranges = {thing: far for thing, far in self.ranges.items() if thing == target}
        terrain = {thing: kind for thing, kind in self.draft.terrain.items() if thing == owner_of(target)}
        return breath.Breathe(
            monster=self.monster.id, target=target, strength=strength, ranges=ranges, terrain=terrain
        )

    @cached_property
    def cost_per_point(self) -> int:
        target = self.draft.target
        return breath.cost_per_point(self.state, self._breath(target, 1)) if target else 1

    def _label(self, target: str, strength: int) -> str:
        """Gives a breath's damage in structure points, or its odds. The worst odds are shortened: "<1-2"."""
        attack = breath.attack_of(self.state, self._breath(target, strength))
        if self.state.points_left(target) is not None:
            return f"{attack.damage} SP"
        worst, *better = self.state.rules.columns
        return f"<{better[0].odds}" if better and attack.odds == worst.odds else attack.odds

    @cached_property
    def strengths(self) -> list[BreathButton]:
        if not (target := self.draft.target):
            return []
        cost = self.cost_per_point
        return [
            BreathButton(strength, strength * cost, self._label(target, strength))
            for strength in range(1, self.state.species(self.monster).breath_energy // cost + 1)
        ]

    @cached_property
    def command(self) -> breath.Breathe | None:
        target, strength = self.draft.target, self.draft.breath
        if target and strength and strength <= len(self.strengths):
            return self._breath(target, strength)
        return None

    @cached_property
    def attack(self) -> Attack | None:
        return breath.attack_of(self.state, self.command) if self.command else None

    @cached_property
    def distances(self) -> dict[str, float]:
        """The distance to each enemy and structure in reach, nearest first, and then to a few town blocks."""
        state = self.state
        things = [*(model.id for model in self.enemies), *filter(state.is_on_board, state.structure_points)]
        limit = state.species(self.monster).breath_far_range
        near = state.ground.within(shapely.Point(self.monster.at), limit) if self.monster.at else []
        breakable = state.ground.town | state.ground.bridges
        blocks = [thing for thing in near if thing in breakable and state.is_on_board(thing)]
        return dict(self._in_reach(things) + self._in_reach(blocks)[:BLOCKS_OFFERED])

    @cached_property
    def advice_targets(self) -> tuple[str, ...]:
        """The targets that advice considers: those that the player chose, or else the enemies in range."""
        if self.draft.pool is not None:
            return tuple(filter(self.state.is_on_board, self.draft.pool))
        return tuple(
            thing
            for thing in self.distances
            if thing in self.state.models
            and not weapons.is_submerged(self.state, thing)
            and not line_of_fire.breath_blocker(self.state, self.monster, thing)
        )

    @cached_property
    def pool_choices(self) -> list[PoolChoice]:
        """The buttons that include a target in the advice or exclude it. At least one must stay included."""
        choices: list[PoolChoice] = []
        for enemy in self.enemies:
            if enemy.id in (*self.advice_targets, *self.distances) or None in (enemy.at, self.monster.at):
                pool, label = toggled(self.advice_targets, enemy.id), short_name(self.state, enemy)
                choices.append((label, enemy.id in self.advice_targets, {"pool": pool} if pool else None))
        return choices

    @cached_property
    def energies_to_keep(self) -> list[int]:
        energy = self.monster.energy
        step = 5 * (energy // 61 + 1) if energy > 12 else 1
        return sorted({*range(0, energy, step), self.draft.energy_kept})

    def distance_to(self, thing: str) -> float | None:
        return self.measured.get(owner_of(thing), map_facts.distance_from(self.state, self.monster.at, thing))

    def _reach(self, thing: str, limit: float) -> map_facts.RangeStatus:
        return map_facts.check_range(self.state, self.monster, thing, limit, self.ranges.get(thing))

    def _in_reach(self, things: list[str]) -> list[tuple[str, float]]:
        limit = self.state.species(self.monster).breath_far_range
        found = [(thing, self.distance_to(thing)) for thing in things]
        near = [(key, far) for key, far in found if far is not None and self._reach(key, limit) != "out"]
        return sorted(near, key=lambda entry: entry[1])

    @cached_property
    def bands(self) -> list[tuple[float, str]]:
        """The range bands that the player can choose from, and the map's distance if that is out of range."""
        species, target = self.state.species(self.monster), self.draft.target or ""
        near, far = species.breath_range, species.breath_far_range
        bands = [(near, say("Within {}", inches(near))), (far, say("{} to {}", inches(near), inches(far)))]
        distance = self.distance_to(target)
        if distance and self._reach(target, far) == "out":
            bands.append((distance, say("{} away", inches(distance))))
        return bands

    @cached_property
    def band(self) -> float:
        return self.bands[0 if self.cost_per_point == 1 else -1][0]

    def _doubtful_limit(self, thing: str) -> float | None:
        """Gives the limit of the breath that the thing is too near to for the map to settle, if any."""
        species = self.state.species(self.monster)
        limits = (species.breath_range, species.breath_far_range)
        return next((limit for limit in limits if self._reach(thing, limit) == "measure"), None)

    def is_doubtful(self, thing: str) -> bool:
        return self._doubtful_limit(thing) is not None

    @cached_property
    def doubtful(self) -> list[str]:
        return list(filter(self.is_doubtful, self.distances))

    def confirm_ranges(self) -> Draft:
        draft = self.draft
        for thing in self.doubtful:
            draft = draft.with_measured(thing, self.monster.id, self._doubtful_limit(thing))
        return draft

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(
            picked=(self.monster.id,) if self.draft.target else (),
            target=self.draft.target,
            reach={thing: "measure" if thing in self.doubtful else "in" for thing in self.distances},
            badges=dict.fromkeys(self.doubtful, MEASURE_IT),
            rings=self.rings_around(self.monster),
        )
