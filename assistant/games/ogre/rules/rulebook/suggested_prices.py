"""Suggests a price for an Ogre or a vehicle that players design (OB-25, OB-26)."""

import math

from assistant.games.ogre.rules.rulebook.stats import UnitKind

_PART_PRICES = {"main": 9, "secondary": 5, "ap": 0.25, "missile": 5, "rack": 6}
_STORED_MISSILE_PRICE = 2
_STEALTH_FACTOR = 1.5
_MOVE_FACTORS = {"gev": 1.2, "heavy": 1.33, "ogre": 1.4}


def suggested_price(kind: UnitKind) -> int | None:
    """Gives a kind's points, less any cruise missile. Only Ogres, vehicles and guns have a formula."""
    if kind.is_ogre:
        return _ogre_price(kind)
    return _vehicle_price(kind) if kind.is_vehicle and not kind.is_train else None


def price_rule(kind: UnitKind) -> str:
    return "OB-25" if kind.is_ogre else "OB-26"


def _ogre_price(kind: UnitKind) -> int:
    weapons = sum(_PART_PRICES.get(part, 0) * number for part, number in kind.weapons.items())
    ramming = max(0, kind.ram_dice - 1) * kind.move
    total = weapons + _STORED_MISSILE_PRICE * kind.stored + kind.treads + ramming
    return math.ceil(round(total * (_STEALTH_FACTOR if kind.die_penalty else 1), 6))


def _vehicle_price(kind: UnitKind) -> int:
    """Rounds to the nearest point, and never to nothing."""
    factor = _MOVE_FACTORS.get(kind.moves_as or "", 1)
    attacking = kind.attack * (kind.range + factor * kind.move)
    defending = 2 * kind.defence * (kind.range + factor * kind.second_move)
    return max(1, math.floor(round((attacking + defending) / 12, 6) + 0.5))
