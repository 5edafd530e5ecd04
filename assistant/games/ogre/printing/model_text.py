"""Writes short descriptions of a model's position and condition, for the printed record sheets."""

from assistant.engine.settings import Setting
from assistant.games.ogre.rules.monster import describe_order
from assistant.games.ogre.rules.movement.train_speed import speed_words
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.house_rules import standard_rules_data
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.pdf.print_settings import PrintSettings

_RECOVERY = {
    "next_turn": "recovers as its next turn starts",
    "turn_after_next": "misses its next turn",
    "on_a_roll": "rolls to recover",
}


def changed_rules(state: State) -> list[tuple[Setting, str]]:
    """Lists the settings in which this game differs from the standard rules, each with its description."""
    return changes_between(standard_rules_data(state), rules_as_dict(state.rules))


def position_text(paper: PrintSettings, model: Model) -> tuple[str, str]:
    """Writes the model's distances from the west and north edges, or blanks if it is not on the map."""
    is_there = model.is_active or (isinstance(model, Unit) and model.is_hulk)
    return (paper.length(model.at[0]), paper.length(model.at[1])) if model.at and is_there else ("", "")


def move_text(state: State, paper: PrintSettings, unit: Unit) -> str:
    """Writes a unit's Move and any second move, such as 8″ + 6″, or 20.3 + 15.2 cm."""
    kind = state.kind(unit)
    if not kind.move:
        return "–"
    if not kind.second_move:
        return paper.exact(kind.move)
    return f"{paper.exact_in_series(kind.move)} + {paper.exact(kind.second_move)}"


def condition_text(state: State, paper: PrintSettings, model: Model) -> str:
    """Describes everything about a model's condition that the boxes of its sheet do not show."""
    notes = _monster_notes(state, model) if isinstance(model, Monster) else _unit_notes(state, model)
    if model.is_active:
        travel = model.travel
        if isinstance(model, Unit) and state.kind(model).is_train:
            notes[f"speed {paper.words(speed_words(state.rules, model.speed))}"] = True
        notes |= {
            f"has moved {paper.length(model.moved)}": bool(model.moved) and model.side == state.side,
            "submerged": travel.is_submerged,
            "stuck": travel.is_stuck,
            "berserk": travel.is_berserk,
            "moves no more this turn": travel.is_grounded and model.side == state.side,
            "stopped": travel.is_stopped,
        }
    return "; ".join(note for note, holds in notes.items() if holds)


def _monster_notes(state: State, monster: Monster) -> dict[str, bool]:
    if not monster.is_active:
        return {"dead" if monster.is_dead else "has left the board": True}
    side, follows_turns = state.scenario.side(monster.side), state.tracking != "sheets"
    stomped = ", ".join(map(state.name, monster.stomped))
    worst = max(filter(state.has, monster.wounds), key=monster.wounds.__getitem__, default=None)
    hurt = f"has lost {sum(monster.wounds.values()):.0f} body since his last turn"
    return {
        f"arrives on turn {side.arrives}": not state.has_arrived(side.id),
        f"has yet to enter by the {side.edge} edge": follows_turns and not monster.has_entered,
        "knocked down": monster.is_down,
        f"standing order: {describe_order(monster)}": monster.order != "offer"
        and not is_dumb(state, monster),
        f"{hurt}, most to {state.name(worst)}" if worst else hurt: follows_turns and bool(monster.wounds),
        "in a crater since his turn began": bool(monster.basking),
        f"has stomped {stomped}": bool(stomped) and monster.side == state.side,
    }


def _unit_notes(state: State, unit: Unit) -> dict[str, bool]:
    kind = state.kind(unit)
    if not unit.is_active:
        left = f"left by the {unit.exit.edge} edge on turn {unit.exit.turn}" if unit.exit else ""
        scores = state.scenario.side(unit.side).score.exits
        word = {"left": left if left and scores else "has left the board", "spent": "spent"}.get(
            unit.status, "destroyed"
        )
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
        "has fired in the enemy’s turn": any(n and part not in parts for part, n in unit.used.items()),
        f"rams this turn: {unit.rams}": bool(unit.rams),
        f"in {unit.stated_terrain}": bool(unit.stated_terrain),
        "hard cover": unit.has_hard_cover,
        f"has yet to enter by the {unit.enters_by} edge": bool(unit.enters_by),
        "captured": unit.is_captured,
    }


def is_dumb(state: State, monster: Monster) -> bool:
    return state.bots.get(monster.side) == "dumb" or state.scenario.has_dumb_monster
