"""Sets up, with the real rules, a monster that heals in the way that the odds assume."""

from dataclasses import replace

from assistant.games.ogre.rules.monster import healable_points
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from tests.games.ogre.table import Table, godzilla


def facing(*units, body, energy, heal="always", house=None, species=None, **fields):
    table = Table().given(
        godzilla(body, energy, order="fully" if heal == "always" else "never", **fields), *units
    )
    data = table.state.rules.model_dump(by_alias=True)
    data["house"] |= house or {}
    data["monsters"]["godzilla"] |= species or {}
    table.state = replace(table.state, rules=Rulebook.model_validate(data))
    if heal == "always" and healable_points(table.state, table.godzilla):
        table.heal()
    return table.state


def vitals(state):
    monster = state.monsters["godzilla"]
    return (0, 0) if monster.is_dead else (monster.body, monster.energy)
