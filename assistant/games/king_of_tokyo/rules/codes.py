"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import RefusalCode

GAME_OVER = RefusalCode("game_over", "It is not the moment for that.")
NO_SUCH_DIE = RefusalCode("no_such_die", "The dice do not show that, or have not been thrown.")
NOT_FOR_SALE = RefusalCode("not_for_sale", "It cannot be had from there.")
QUESTION_WAITING = RefusalCode("question_waiting", "A question comes first.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such monster, or it does not have that card.")
WRONG_PHASE = RefusalCode("wrong_phase", "It is not the moment for that.")
