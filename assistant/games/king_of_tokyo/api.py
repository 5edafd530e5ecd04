"""The API's `state`. It never shows the order of the deck."""

from typing import Any

from assistant.games.king_of_tokyo.rules.state import Monster, State


def public_view(state: State) -> dict[str, Any]:
    question = state.question
    return {
        "turn": state.turn.number,
        "active": state.turn.who,
        "phase": state.phase,
        "dice": state.turn.dice,
        "faces": state.turn.faces,
        "rolls_left": state.turn.rolls_left,
        "question": question
        and {"monster": question.who, "text": question.text, "options": question.options},
        "market": list(state.market) if state.deals else None,
        "winner": state.winner,
        "rules": state.rules.model_dump(),
        "monsters": [_monster(monster) for monster in state.monsters],
    }


def _monster(monster: Monster) -> dict[str, Any]:
    figures = ("name", "health", "points", "energy", "place", "poison", "shrink")
    cards = [{"card": held.card, "tokens": held.tokens, "copies": held.copies} for held in monster.cards]
    return {name: getattr(monster, name) for name in figures} | {"cards": cards}
