"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

CANNOT = ObjectionCode("cannot", "Its card does not allow that.")
OUT_OF_SIGHT = ObjectionCode("out_of_sight", "The target is a friend, out of reach, or hidden.")
TOO_FAR = ObjectionCode("too_far", "The target is a friend, out of reach, or hidden.")
WRONG_TEAM = ObjectionCode("wrong_team", "It is another team's go.")
KNOCKED_OUT = RefusalCode("knocked_out", "It is out.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such figure or team.")
WRONG_PHASE = RefusalCode("wrong_phase", "It is not the moment for that.")
