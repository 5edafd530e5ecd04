"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode

HAS_MOVED = ObjectionCode("has_moved", "The unit never moves, is a passenger, or has had its move.")
MOVES_OR_ATTACKS = ObjectionCode("moves_or_attacks", "It may move or attack, but not both.")
OUTSIDE_ZONE = ObjectionCode(
    "outside_zone", "The hex would hold too many, or both sides, or is not where the side sets up."
)
STACKING = ObjectionCode(
    "stacking", "The hex would hold too many, or both sides, or is not where the side sets up."
)
TOO_FAR = ObjectionCode("too_far", "It has too few MP or is not near its carrier.")
