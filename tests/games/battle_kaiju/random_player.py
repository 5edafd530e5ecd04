"""Chooses random commands, most of which suit the current phase."""

from assistant.games import GAMES
from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from tests.games.battle_kaiju.table import GAME

COMMANDS = GAMES["battle_kaiju"].commands

WEIGHTS = {"attack": 14, "throw": 5, "grab": 4, "move": 4, "concede": 0.1, "correct_turn": 0.3}
OPTIONS = {each.key: each.choices for each in HouseRules.catalogue() if each.choices}


def any_command(state, rng):
    figures, ready = [*state.figures, "nobody"], [kaiju.id for kaiju in state.waiting(state.team)]
    ready = [state.acting.kaiju] if state.acting else ready
    (name,) = rng.choices(list(COMMANDS), [WEIGHTS.get(name, 1) for name in COMMANDS])
    choices = {
        "kaiju": list(state.pool) or (ready if ready and rng.random() < 0.9 else figures),
        "target": figures,
        "figure": figures,
        "figures": [rng.choices(figures, k=2)],
        "team": [team.name for team in state.teams],
        "then": [None, "battle", "range", "grab_throw", "demolish"],
        "gait": ["walk", "walk", "fly"],
        "kind": ["melee", "special", "range"],
        "distance": [1, 1, 1, 2, 7],
        "thing": ["building", "vehicle"],
        "holding": [None, "nothing", "building", "vehicle"],
        "has_acted": [None, True, False],
        "to": ["board", "destroyed"],
        "hits": [-1, 1, 2],
        "name": ["Robot"],
        "hits_to_ko": [None, 2],
        "count": range(4),
        "round": [state.round, state.round + 1],
        "card": [{"name": "Changed", "hits_to_ko": rng.randint(1, 4)}],
        "changes": [{key: rng.choice(options) for key, options in OPTIONS.items()}],
    }
    fields = {key: rng.choice(choices[key]) for key in COMMANDS[name].model_fields if key in choices}
    return GAME.read_command({"type": name, **fields})
