"""A model's figures and condition, in few enough words for paper. Lengths are in inches."""

from assistant.engine.words import counted, inches, listed
from assistant.games.ogre.combat import monster_column
from assistant.games.ogre.house_rules import standard_figures
from assistant.games.ogre.monster import describe_order
from assistant.games.ogre.movement_tables import GAIT_NAMES
from assistant.games.ogre.rule_changes import figures_of
from assistant.games.ogre.rulebook import MonsterKind, Rulebook, Terrain
from assistant.games.ogre.settings import Setting, changes_between
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.printing.stock import Paper, exactly

_RECOVERY = {
    "next_turn": "recovers as its next turn starts",
    "turn_after_next": "misses its next turn",
    "on_a_roll": "rolls to recover",
}


def changes_in(state: State) -> list[tuple[Setting, str]]:
    """How this game's rules differ from the standard ones."""
    return changes_between(standard_figures(state), figures_of(state.rules))


def position(paper: Paper, model: Model) -> tuple[str, str]:
    """From the west edge, and from the north."""
    is_there = model.is_active or (isinstance(model, Unit) and model.is_hulk)
    return (paper.length(model.at[0]), paper.length(model.at[1])) if model.at and is_there else ("", "")


def move_of(state: State, unit: Unit) -> str:
    kind = state.kind(unit)
    return (
        exactly(kind.move) + f" + {exactly(kind.second_move)}" * bool(kind.second_move) if kind.move else "–"
    )


def condition(state: State, paper: Paper, model: Model) -> str:
    """All that the boxes of a sheet do not say."""
    notes = _of_monster(state, model) if isinstance(model, Monster) else _of_unit(state, model)
    if model.is_active:
        travel = model.travel
        notes |= {
            paper.words(f"has moved {inches(model.moved)}"): bool(model.moved) and model.side == state.side,
            "submerged": travel.is_submerged,
            "stuck": travel.is_stuck,
            "berserk": travel.is_berserk,
            "moves no more this turn": travel.is_grounded and model.side == state.side,
            "stopped": travel.is_stopped,
        }
    return "; ".join(note for note, holds in notes.items() if holds)


def _of_monster(state: State, monster: Monster) -> dict[str, bool]:
    if not monster.is_active:
        return {"dead" if monster.is_dead else "has left the board": True}
    side = state.scenario.side(monster.side)
    stomped = ", ".join(map(state.name, monster.stomped))
    worst = max(filter(state.has, monster.wounds), key=monster.wounds.__getitem__, default=None)
    hurt = f"has lost {sum(monster.wounds.values()):.0f} body since his last turn"
    return {
        f"arrives on turn {side.arrives}": state.turn < side.arrives,
        f"has yet to enter by the {side.edge} edge": not monster.has_entered,
        "knocked down": monster.is_down,
        f"standing order: {describe_order(monster)}": monster.order != "offer"
        and not is_dumb(state, monster),
        f"{hurt}, most to {state.name(worst)}" if worst else hurt: bool(monster.wounds),
        "in a crater since his turn began": bool(monster.basking),
        f"has stomped {stomped}": bool(stomped) and monster.side == state.side,
    }


def _of_unit(state: State, unit: Unit) -> dict[str, bool]:
    kind = state.kind(unit)
    if not unit.is_active:
        word = {"left": "has left the board", "spent": "spent"}.get(unit.status, "destroyed")
        return {word: True, "wreck" if kind.is_ogre else "hulk": unit.is_hulk, "drained": unit.is_drained}
    shots, parts = unit.squads * kind.guns, state.rules.parts
    used = [f"{count} {parts[part].word}" for part, count in unit.used.items() if count and part in parts]
    return {
        _RECOVERY.get(unit.disabled_until or "", ""): unit.is_disabled,
        "off the board": kind.is_off_board,
        f"{unit.structure_points} of {kind.structure_points} SP": bool(kind.laser),
        "has its missile" if unit.has_missile else "missile fired": bool(kind.missile_points)
        and not kind.is_off_board,
        **{f"{parts[part].word} × {count}": not kind.is_ogre for part, count in unit.parts.items()},
        f"rides {state.units[unit.rides].label if unit.rides else ''}": bool(unit.rides),
        "has fired" if unit.fired >= shots else f"has fired {unit.fired} of {shots}": bool(unit.fired)
        and unit.side == state.side,
        "has ridden this turn": unit.has_ridden and not unit.rides,
        f"has fired {', '.join(used)}": bool(used),
        "has fired in the enemy’s turn": any(
            count and part not in parts for part, count in unit.used.items()
        ),
        f"rams this turn: {unit.rams}": bool(unit.rams),
        f"in {unit.stated_terrain}": bool(unit.stated_terrain),
        "hard cover": unit.has_hard_cover,
    }


def monster_rules(rules: Rulebook, kind: MonsterKind) -> list[tuple[str, str]]:
    """A dagger marks a house rule."""
    near, far, house = exactly(kind.breath_range), exactly(kind.breath_far_range), rules.house
    far_breath = (
        f" To {far}, up to {kind.breath_energy // kind.breath_far_cost}† at {kind.breath_far_cost} a point."
    )
    share = {0: "nothing", 0.5: "half its strength", 1: "its strength"}.get(
        kind.absorbs, f"{kind.absorbs:g} × its strength"
    )
    dice = [f"{n}d6 to {exactly(edge)}" for n, edge in zip(kind.blast_dice, rules.blast.rings, strict=False)]
    least, massed = 1, max(1, kind.massed_strength)
    shelter = f" In a town: {_to_hit(rules, kind, least, 'town')}; {_to_hit(rules, kind, massed, 'town')}.†"
    meals = {
        f"a reactor {kind.reactor_energy} for each SP stomped": kind.reactor_energy,
        f"a wrecked Ogre {kind.wreck_energy} × its size, for {exactly(kind.wreck_move)} of Move unless he "
        "killed it in an overrun": kind.wreck_energy,
        f"a whole turn in a crater up to {kind.crater_turns} turns old gives {kind.crater_energy}": (
            kind.crater_energy
        ),
    }
    cap = "" if house.energy_cap is None else f" He holds {house.energy_cap} at most.†"
    return [
        (
            "Defence",
            f"{_to_hit(rules, kind, least)}; at strength {kind.massed_strength} or more, "
            f"{_to_hit(rules, kind, massed)}. A hit removes its strength in body. D and AP do nothing."
            + shelter
            * house.town_shelters_monster,
        ),
        (
            "Breath",
            f"To {near}, strength up to {kind.breath_energy} at 1 energy a point."
            f"{far_breath * (kind.breath_far_range > kind.breath_range)} As often as he can pay.",
        ),
        (
            "Stomp",
            f"Strength {kind.stomp}, free, in an overrun. In his move, "
            f"{counted(house.town_stomps, 'stomp')} on each block "
            f"touched, where D counts as X, and {house.structure_stomps} on a structure.†",
        ),
        (
            "Energy",
            f"1 heals 1 body, at any time. A hit that he survives gives {share}"
            f"{', rounded down' * bool(kind.absorbs)}"
            f"{''.join(f'; {meal}' for meal, energy in meals.items() if energy)}.{cap}"
            + " Stomped units give their attack."
            * house.monster_eats,
        ),
        (
            "Ground",
            f"Moves as {GAIT_NAMES[kind.moves_as]}, size {kind.size}. Craters cost "
            f"×{kind.crater_cost:g}, and a level climbed "
            f"{exactly(kind.climb_cost)}. Ignores cliffs of "
            f"{counted(kind.ignores_cliffs, 'level')}. Where swamp calls for a roll, "
            f"{rules.movement.mishap_roll} or less halts him for that turn only.",
        ),
        (
            "Missiles",
            f"One shot within {exactly(kind.intercept_range)}: {kind.intercept_needs}+ on 2d6, +1 for each "
            f"{kind.intercept_energy_per_bonus} energy, of {kind.breath_energy} at most. "
            f"A blast does {listed(dice)}†"
            f"{', and as many dice feed him if he lives' * kind.absorbs_blasts}. A direct hit "
            f"knocks him down: "
            f"{exactly(kind.stand_up_cost)} to stand.",
        ),
    ]


def is_dumb(state: State, monster: Monster) -> bool:
    return state.bots.get(monster.side) == "dumb" or state.scenario.has_dumb_monster


def dumb_orders(rules: Rulebook, kind: MonsterKind) -> str:
    """GZ-29, which is a house rule."""
    return (
        f"He heals all he can as his turn starts, and only then, and never shoots at missiles. If he lost "
        f"{rules.house.berserk_damage} or more body since his last turn, "
        f"on {rules.house.berserk_roll} or less "
        "he uses his whole Move straight at the unit that hurt him most. Otherwise he takes the cheapest way "
        "to his first aim that remains, and chases nothing faster. He stomps what he touches, the highest "
        f"attack first, and breathes once at each enemy within {exactly(kind.breath_range)}, nearest first, "
        "at twice its defence. With no aim left he leaves the way he came."
    )


def _to_hit(rules: Rulebook, kind: MonsterKind, strength: int, terrain: Terrain = "clear") -> str:
    column = monster_column(rules, kind, strength, terrain)
    odds, faces = column.odds, [face for face, result in enumerate(column.results, 1) if result != "NE"]
    if not faces:
        return f"{odds}, never hit"
    is_run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
    return f"{odds}, hit on {f'{faces[0]}–{faces[-1]}' if is_run else ', '.join(map(str, faces))}"
