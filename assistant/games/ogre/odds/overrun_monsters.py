"""What an overrun's attacks do to the monsters' body and energy, by the real rules, once for each case."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.steps import Step
from assistant.games.ogre.odds.overrun_states import AllLimits, MonsterEffect, MonsterLimits, with_vitals
from assistant.games.ogre.rules import monster as rules
from assistant.games.ogre.rules.combat.overrun_attacks import largest_healable_hit
from assistant.games.ogre.rules.state import State

# Each monster's body and energy. The dead have none of either.
Vitals = tuple[tuple[int, int], ...]


class VitalsTracker:
    """Each follows his standing order, so one who heals by hand does not heal."""

    def __init__(self, state: State, ids: Sequence[str]) -> None:
        self._state = replace(state, units={}, monsters={each: state.monsters[each] for each in ids})
        self._monsters = [state.monsters[each] for each in ids]
        species = [state.species(each) for each in self._monsters]
        self._plenty = [kind.body + kind.breath_energy for kind in species]
        self._after: dict[tuple[MonsterEffect, int, int], tuple[int, int]] = {}
        self._ample: AllLimits = tuple(MonsterLimits(kind.breath_energy) for kind in species)
        self._may_be_tireless = any(kind.absorbs >= 1 for kind in species)
        self.first: Vitals = tuple((each.body, each.energy) for each in self._monsters)

    def reserves(self, vitals: Vitals) -> AllLimits:
        """Where no stalemate can arise, each has ample energy until a breath proves otherwise."""
        if not self._may_be_tireless:
            return self._ample
        monsters = (with_vitals(each, *own) for each, own in zip(self._monsters, vitals, strict=True))
        return tuple(
            MonsterLimits(self._state.strongest_breath(each), largest_healable_hit(self._state, each))
            for each in monsters
        )

    @property
    def cases(self) -> int:
        return len(self._after)

    def after(self, toll: MonsterEffect, body: int, energy: int) -> tuple[int, int]:
        """Where there is no ceiling, energy beyond what one attack could use makes no difference."""
        has_ceiling = self._state.rules.house.energy_cap is not None
        spare = 0 if has_ceiling else max(0, energy - self._plenty[toll.monster])
        case = toll, body, energy - spare
        if case not in self._after:
            self._after[case] = self._worked_out(*case)
        body, energy = self._after[case]
        return (body, energy + spare) if body else (0, 0)

    def _worked_out(self, toll: MonsterEffect, body: int, energy: int) -> tuple[int, int]:
        monster = with_vitals(self._monsters[toll.monster], body, energy)
        if toll.hit:
            monster = rules.take_hit(self._state, monster, toll.hit, Step()).monsters[monster.id]
        else:
            monster = rules.spend_energy(monster, toll.breath, "breath")
            monster = rules.absorb_energy(self._state, monster, toll.food)
        return monster.body, monster.energy
