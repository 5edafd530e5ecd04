"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode

HAS_MOVED = ObjectionCode("has_moved", "The unit has already moved or ridden in this turn.")
MOVES_OR_ATTACKS = ObjectionCode("moves_or_attacks", "The unit may move or attack in a turn, but not both.")
OUTSIDE_ZONE = ObjectionCode("outside_zone", "The hex is not one where that side sets up.")
STACKING = ObjectionCode("stacking", "The hex would hold too many units.")
TOO_FAR = ObjectionCode("too_far", "The unit has too few MP, or is too far from its carrier.")
