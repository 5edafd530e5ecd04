"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

ALREADY_FIRED = ObjectionCode("already_fired", "It has had its shot, his stomp or its rams.")
CANNOT_HARM = ObjectionCode("cannot_harm", "That weapon does nothing to that target.")
DISABLED = ObjectionCode("disabled", "A disabled unit neither moves nor fires.")
IMPASSABLE = ObjectionCode(
    "impassable", "It may not enter that terrain or standing structure, by a move or by `place`."
)
IN_WATER = ObjectionCode("in_water", "It cannot fire from water, or from under it.")
NO_LINE = ObjectionCode("no_line", "The breath or the laser has no line of fire.")
NOT_TOUCHING = ObjectionCode("not_touching", "It does not touch what it would stomp, ram or feed on.")
OUT_OF_RANGE = ObjectionCode("out_of_range", "The target is beyond its range.")
OUTSIDE_ZONE = ObjectionCode("outside_zone", "A model is set up outside its zone.")
OVERRUN_UNFINISHED = ObjectionCode("overrun_unfinished", "Finish that first.")
TOO_FAR = ObjectionCode("too_far", "Beyond its Move, or too far apart to merge.")
WRONG_PHASE = ObjectionCode("wrong_phase", "It is not this side's phase, or its round of the overrun.")
WRONG_ROUND = ObjectionCode("wrong_round", "It is not this side's phase, or its round of the overrun.")
BAD_NUMBER = RefusalCode("bad_number", "That model cannot do that, or not so much of it.")
BAD_TARGET = RefusalCode("bad_target", "That model cannot do that, or not so much of it.")
NO_MISSILE = RefusalCode("no_missile", "There is no missile to launch or in flight.")
NOT_INFANTRY = RefusalCode("not_infantry", "That model cannot do that, or not so much of it.")
UNARMED = RefusalCode("unarmed", "That model cannot do that, or not so much of it.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such thing.")
