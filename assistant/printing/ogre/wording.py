"""A model's figures and condition, in few enough words for paper. Lengths are in inches."""

from assistant.engine.words import counted, inches, listed
from assistant.games.ogre.monster import describe_order
from assistant.games.ogre.movement_tables import GAIT_NAMES
from assistant.games.ogre.rulebook import MonsterKind, Rulebook
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.printing.paper import Paper

_RECOVERY = {
    "next_turn": "recovers as its next turn starts",
    "turn_after_next": "misses its next turn",
    "on_a_roll": "rolls to recover",
}


def position(paper: Paper, model: Model) -> tuple[str, str]:
    """From the west edge, and from the north."""
    is_there = model.is_active or (isinstance(model, Unit) and model.is_hulk)
    return (paper.length(model.at[0]), paper.length(model.at[1])) if model.at and is_there else ("", "")


def move_of(state: State, unit: Unit) -> str:
    kind = state.kind(unit)
    return inches(kind.move) + f" + {inches(kind.second_move)}" * bool(kind.second_move) if kind.move else "–"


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
    return {
        f"arrives on turn {side.arrives}": state.turn < side.arrives,
        f"has yet to enter by the {side.edge} edge": not monster.has_entered,
        "knocked down": monster.is_down,
        f"standing order: {describe_order(monster)}": monster.order != "offer",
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
        "has fired" if unit.fired >= shots else f"has fired {unit.fired} of {shots}": bool(unit.fired),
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
    near, far, house = inches(kind.breath_range), inches(kind.breath_far_range), rules.house
    far_breath = (
        f" To {far}, up to {kind.breath_energy // kind.breath_far_cost} at {kind.breath_far_cost} a point."
    )
    share = {0: "nothing", 0.5: "half its strength", 1: "its strength"}.get(
        kind.absorbs, f"{kind.absorbs:g} × its strength"
    )
    dice = [f"{n}d6 to {inches(edge)}" for n, edge in zip(kind.blast_dice, rules.blast.rings, strict=False)]
    cap = "" if house.energy_cap is None else f" He holds {house.energy_cap} at most.†"
    return [
        (
            "Defence",
            f"{_to_hit(rules, kind.odds)}; at strength {kind.massed_strength} or more, "
            f"{_to_hit(rules, kind.massed_odds)}. A hit removes its strength in body. D and AP do nothing."
            + " A town shelters him.†"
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
            f"touched and {house.structure_stomps} on a structure.†",
        ),
        (
            "Energy",
            f"1 heals 1 body, at any time. A hit that he survives gives {share}, rounded down; a reactor "
            f"{kind.reactor_energy} for each SP stomped; a wrecked Ogre {kind.wreck_energy} × "
            f"its size; a full "
            f"turn in a fresh crater {kind.crater_energy}.{cap}"
            + " Stomped units give their attack."
            * house.monster_eats,
        ),
        (
            "Ground",
            f"Moves as {GAIT_NAMES[kind.moves_as]}, size {kind.size}. Craters cost "
            f"×{kind.crater_cost:g}, and a level climbed "
            f"{inches(kind.climb_cost)}. Ignores cliffs of "
            f"{counted(kind.ignores_cliffs, 'level')}. Where swamp calls for a roll, "
            f"{rules.movement.mishap_roll} or less halts him for that turn only.",
        ),
        (
            "Missiles",
            f"One shot within {inches(kind.intercept_range)}: {kind.intercept_needs}+ on 2d6, +1 for each "
            f"{kind.intercept_energy_per_bonus} energy. A blast does {listed(dice)}†"
            f"{', and as many dice feed him if he lives' * kind.absorbs_blasts}. A direct hit "
            f"knocks him down: "
            f"{inches(kind.stand_up_cost)} to stand.",
        ),
    ]


def _to_hit(rules: Rulebook, odds: str) -> str:
    faces = [face for face, result in enumerate(rules.column(odds).results, 1) if result.startswith("X")]
    if not faces:
        return f"{odds}, never hit"
    is_run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
    return f"{odds}, hit on {f'{faces[0]}–{faces[-1]}' if is_run else ', '.join(map(str, faces))}"
