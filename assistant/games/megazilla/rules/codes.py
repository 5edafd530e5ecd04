"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

OUT_OF_RANGE = ObjectionCode("out_of_range", "The shell or the card does not reach that block.")
TOO_MANY_TARGETS = ObjectionCode("too_many_targets", "The card cannot affect so many targets.")
WRONG_CARD = ObjectionCode("wrong_card", "The card has no effect on that attack or unit.")
WRONG_TERRAIN = ObjectionCode("wrong_terrain", "The unit cannot be on that terrain.")
BAD_NUMBER = RefusalCode("bad_number", "The number is more than the game has, or allows.")
BAD_TARGET = RefusalCode("bad_target", "The blocks or units that are named cannot be affected in that way.")
GAME_OVER = RefusalCode("game_over", "The game has ended.")
HAS_MAP = RefusalCode("has_map", "The command is for a game with no map, and this game has one.")
NOT_ON_BOARD = RefusalCode("not_on_board", "The unit is destroyed, or has not been deployed.")
UNARMED = RefusalCode("unarmed", "The unit cannot fire shells.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such unit or attack.")
WRONG_PHASE_REFUSAL = RefusalCode("wrong_phase", "The command is impossible in this phase.")
