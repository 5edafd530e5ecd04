"""The API's `state`, made from the state as one seat sees it. docs/megazilla-api.md describes each field."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from assistant.games.megazilla import odds
from assistant.games.megazilla.rules.attacks import attacks_on, best_defence
from assistant.games.megazilla.rules.draws import recruits_due
from assistant.games.megazilla.rules.pieces import CARDS, KINDS, UNKNOWN
from assistant.games.megazilla.rules.state import State


def public_view(state: State) -> dict[str, Any]:
    monster, order = state.monster, state.order
    return {
        "turn": state.turn,
        "phase": state.phase,
        "ending": state.ending and asdict(state.ending),
        "rules": state.rules.model_dump(),
        "map": state.map and ["".join(row.split()) for row in state.map.splitlines()],
        "monster": {
            "at": monster.at,
            "is_hidden": order is not None,
            "path": monster.path,
            "damage": monster.damage,
            "speed": state.speed,
            "far_edge": monster.far_edge,
            "has_crossed": monster.has_crossed,
            "draws": monster.draws,
        },
        "order": {"path": order.path, "cards": order.cards} if order and order.path is not None else None,
        "hand": _face_up(state.hand),
        "reserve": _face_up(state.reserve),
        "sizes": {name: len(getattr(state, name)) for name in ("hand", "deck", "reserve", "pile")},
        "discards": state.discards,
        "look": state.look and asdict(state.look),
        "recruits_due": recruits_due(state),
        "units": [
            {"id": u.id, "kind": u.kind, "at": u.at, "has_fired": u.has_fired, "is_destroyed": u.is_destroyed}
            for u in state.units.values()
        ],
        "strikes": [{"kind": strike.kind, "at": strike.at} for strike in state.strikes],
        "rubble": {"blocks": state.rubble, "count": state.rubble_count, "target": state.rubble_target},
        **_damage_phase(state),
        "blind_fire": _blind_fire(state),
        "next_cards": _chances({card: odds.chance_to_draw(state, [card]) for card in CARDS}),
        "next_recruits": _chances({kind: odds.chance_to_recruit(state, [kind]) for kind in KINDS}),
    }


def _face_up(pieces: tuple[str, ...]) -> list[str] | None:
    return None if UNKNOWN in pieces else sorted(pieces)


def _chances(chances: dict[str, Fraction | None]) -> dict[str, float] | None:
    return {key: float(chance) for key, chance in chances.items() if chance is not None} or None


def _damage_phase(state: State) -> dict[str, Any]:
    is_open = state.phase == "damage" and not state.ending
    attacks, best = (attacks_on(state), best_defence(state)) if is_open else ([], None)
    return {
        "attacks": [{"id": a.id, "name": a.name, "damage": a.damage, "cards": a.cards} for a in attacks],
        "best_defence": best and {"total": best.total, "command": best.command.model_dump()},
    }


def _blind_fire(state: State) -> dict[str, Any] | None:
    if (where := odds.whereabouts(state)) is None:
        return None
    return {
        "within_speed": where.within_speed,
        "further": where.further,
        "assumes": odds.BLIND_FIRE_ASSUMES,
        "mean_damage": float(odds.mean_damage(state) or 0),
        "means": {
            kind: {block: float(mean) for block, mean in odds.blind_fire(state, kind).items()}
            for kind in ("shell", "cruise-missile", "nuke")
        },
    }
