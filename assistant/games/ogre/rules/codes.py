"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

ALREADY_FIRED = ObjectionCode("already_fired", "The weapon has had its shot in this phase, round or flight.")
CANNOT_HARM = ObjectionCode("cannot_harm", "That weapon does nothing to that target.")
DISABLED = ObjectionCode("disabled", "A disabled unit neither moves nor fires.")
IMPASSABLE = ObjectionCode("impassable", "The model may not enter that terrain or structure.")
IN_WATER = ObjectionCode("in_water", "The model cannot fire from water, or from under it.")
NO_LINE = ObjectionCode("no_line", "The breath or the laser has no line of fire.")
NOT_TOUCHING = ObjectionCode("not_touching", "The model does not touch what it would stomp, ram or feed on.")
OUT_OF_RANGE = ObjectionCode("out_of_range", "The target is beyond the weapon's range.")
OUTSIDE_ZONE = ObjectionCode("outside_zone", "A model is set up outside its zone.")
OVERRUN_UNFINISHED = ObjectionCode("overrun_unfinished", "An overrun is still being fought.")
TOO_FAR = ObjectionCode("too_far", "The model has too little Move, or is too far away to merge or mount.")
WRONG_PHASE = ObjectionCode("wrong_phase", "It is not the phase in which this side may do that.")
WRONG_ROUND = ObjectionCode("wrong_round", "It is not the moment in an overrun for that.")
BAD_NUMBER = RefusalCode("bad_number", "A number is outside what that model allows.")
BAD_TARGET = RefusalCode("bad_target", "The command cannot apply to that target.")
NO_MISSILE = RefusalCode("no_missile", "There is no missile to launch or in flight.")
NOT_A_TRAIN = RefusalCode("not_a_train", "The unit is not a half of a train.")
NOT_INFANTRY = RefusalCode("not_infantry", "Only infantry can split, merge, or ride on anything but a train.")
UNARMED = RefusalCode("unarmed", "The model has no weapon for that.")
UNKNOWN_ID = RefusalCode("unknown_id", "The game has nothing with that id.")
