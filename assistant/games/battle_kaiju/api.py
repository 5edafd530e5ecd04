"""The API's `state`. docs/battle-kaiju-api.md describes each field."""

from dataclasses import asdict
from typing import Any

from assistant.games.battle_kaiju.rules.state import Figure, State


def public_view(state: State) -> dict[str, Any]:
    return {
        "phase": "over" if state.is_over else state.phase.replace("set_up", "setup"),
        "round": state.round,
        "team": state.team,
        "winner": state.winner,
        "rules": state.rules.model_dump(),
        "teams": [asdict(team) for team in state.teams],
        "pool": {key: card.model_dump(mode="json") for key, card in state.pool.items()},
        "figures": [_figure(state, figure) for figure in state.figures.values()],
        "acting": state.acting and asdict(state.acting),
        "vehicles_on_board": state.vehicles_on_board,
        "vehicles_destroyed": state.vehicles_destroyed,
    }


def _figure(state: State, figure: Figure) -> dict[str, Any]:
    return asdict(figure) | {
        "card": figure.card.model_dump(mode="json"),
        "hits_to_ko": state.hits_to_ko(figure),
        "is_out": state.is_out(figure),
    }
