"""The API's view of a game. Fields may be added to it, but never changed."""

from typing import Any

from assistant.games.ogre.rules.combat import cruise_missiles
from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.state import Model, State
from assistant.games.ogre.rules.victory import verdict


def _fix_of(model: Model) -> dict[str, Any] | None:
    return {"how": model.fix.how, "doubt": model.fix.doubt} if model.at else None


def public_view(state: State) -> dict[str, Any]:
    overrun = state.overrun
    return {
        "turn": state.turn,
        "side": state.side,
        "phase": state.phase,
        "ending": state.ending,
        "has_advice": state.has_advice,
        "bots": state.bots,
        "verdict": verdict.public_verdict(state),
        "monsters": [
            {
                "id": monster.id,
                "name": state.name(monster.id),
                "side": monster.side,
                "body": monster.body,
                "energy": monster.energy,
                "move": phase_move(state, monster),
                "is_down": monster.is_down,
                "is_submerged": monster.travel.is_submerged,
                "at": monster.at,
                "fix": _fix_of(monster),
            }
            for monster in state.monsters.values()
        ],
        "units": [
            {
                "id": unit.id,
                "kind": unit.kind,
                "label": unit.label,
                "side": unit.side,
                "squads": unit.squads if state.kind(unit).is_infantry else None,
                "status": unit.status,
                "is_disabled": unit.is_disabled,
                "is_submerged": unit.travel.is_submerged,
                "has_fired": bool(unit.fired or unit.used),
                "rides": unit.rides,
                "treads": unit.treads if state.kind(unit).is_ogre else None,
                "parts": unit.parts,
                "stored": unit.stored,
                "structure_points": state.points_left(unit.id),
                "has_missile": unit.has_missile,
                "at": unit.at,
                "fix": _fix_of(unit),
            }
            for unit in state.units.values()
        ],
        "structures": state.structure_points,
        "ruins": state.ruins,
        "craters": [{"turn": crater.turn, "at": crater.at} for crater in state.craters],
        "overrun": overrun and {"round": overrun.round, "firing": overrun.firing, "targets": overrun.targets},
        "missile": state.flight
        and {
            "at": state.flight.at,
            "interceptors": [model.id for model in cruise_missiles.interceptors(state)],
        },
    }
