"""Asks a bot for its orders in a test's game, and carries them out."""

from assistant.games.ogre.bots import BOTS, next_order


def order_of(table, mind="smart"):
    return next_order(table.state, dict.fromkeys(table.state.scenario.teams, BOTS[mind]))


def obey(table, mind="smart", roll=()):
    """Carries out the next order, which must raise no objection, and returns its command."""
    command = order_of(table, mind).command
    fields = command.model_dump()
    table.do(fields.pop("type"), roll=roll, **fields)
    return command


def obey_until(table, kind, mind="smart"):
    """Carries out orders, which must need no dice, until one has that type. Returns it without
    applying it.
    """
    for _ in range(10):
        if (command := order_of(table, mind).command).type == kind:
            return command
        assert obey(table, mind).type != "next_phase"
    raise AssertionError(f"No {kind} came")
