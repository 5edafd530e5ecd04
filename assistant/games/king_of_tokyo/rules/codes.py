"""The objections and refusals that the rules of several commands share."""

from assistant.engine.objections import RefusalCode

GAME_OVER = RefusalCode("game_over", "The game has ended.")
NO_SUCH_DIE = RefusalCode("no_such_die", "The dice do not show those faces, or there are none to use.")
NOT_FOR_SALE = RefusalCode("not_for_sale", "The card cannot be bought or given from there.")
QUESTION_WAITING = RefusalCode("question_waiting", "A question must be answered first.")
UNKNOWN_ID = RefusalCode("unknown_id", "There is no such monster, or it does not have that card.")
WRONG_PHASE = RefusalCode("wrong_phase", "The command belongs to another part of the turn or the game.")
