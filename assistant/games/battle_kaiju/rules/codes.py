"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

CANNOT = ObjectionCode("cannot", "The kaiju's card does not let it fly, burrow or make a range attack.")
OUT_OF_SIGHT = ObjectionCode("out_of_sight", "A kaiju or a building hides the target.")
TOO_FAR = ObjectionCode("too_far", "The target or the object is out of reach.")
WRONG_TEAM = ObjectionCode("wrong_team", "It is another team's turn.")
KNOCKED_OUT = RefusalCode("knocked_out", "The figure, or every kaiju of the team, is knocked out.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such figure, team or card.")
WRONG_PHASE = RefusalCode("wrong_phase", "The draft is over, or the first round has not begun.")
