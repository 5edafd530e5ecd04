"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import ObjectionCode, RefusalCode

OUT_OF_RANGE = ObjectionCode(
    "out_of_range", "The shell or card does not reach that, affect it, or affect so many."
)
TOO_MANY_TARGETS = ObjectionCode(
    "too_many_targets", "The shell or card does not reach that, affect it, or affect so many."
)
WRONG_CARD = ObjectionCode(
    "wrong_card", "The shell or card does not reach that, affect it, or affect so many."
)
WRONG_TERRAIN = ObjectionCode("wrong_terrain", "The piece may not go on that block.")
BAD_NUMBER = RefusalCode("bad_number", "That piece cannot do that, or not so much of it.")
BAD_TARGET = RefusalCode("bad_target", "That piece cannot do that, or not so much of it.")
GAME_OVER = RefusalCode("game_over", "The game has ended.")
HAS_MAP = RefusalCode("has_map", "The command is for the other kind of game.")
NOT_ON_BOARD = RefusalCode("not_on_board", "The unit is destroyed.")
UNARMED = RefusalCode("unarmed", "That piece cannot do that, or not so much of it.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such unit or attack.")
WRONG_PHASE_REFUSAL = RefusalCode(
    "wrong_phase", "An order, landing, reveal, defence, discard, survey or tally out of its phase."
)
