"""Starts the shipped battles for rule tests, and marks losses in them as players would."""

from tests.games.ogre.table import Table, scenario_data, start_state


def battle(name, change=lambda data: None, **setup):
    """Starts a scenario, in Tally unless `setup` says otherwise. `change` edits its data first."""
    data = scenario_data(name)
    change(data)
    return Table(start_state(data, **{"tracking": "tally", "anyway": True, **setup}))


def ids(game, side, kind=None):
    units = game.state.units.values()
    return [unit.id for unit in units if unit.side == side and unit.is_active and kind in (None, unit.kind)]


def destroy(game, side, kind=None, number=None):
    for unit in ids(game, side, kind)[:number]:
        game.do("correct_unit", unit=unit, status="destroyed")


def lose_squads(game, side, squads):
    for unit in ids(game, side, "infantry"):
        left, squads = game[unit].squads - squads, squads - game[unit].squads
        game.do("correct_unit", unit=unit, **({"squads": left} if left > 0 else {"status": "destroyed"}))
        if squads <= 0:
            return


def on_turn(game, turn, side, phase="move"):
    return game.do("correct_turn", turn=turn, side=side, phase=phase)


def score(game):
    return game.view["score"]
