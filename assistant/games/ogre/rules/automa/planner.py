"""Runs a plan with the answers so far, and finds the next question that could change its orders."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from assistant.engine.text import capitalized, lengths_in
from assistant.games.ogre.rules.automa.record import Order, Stage, TurnRecord
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.state import BotKind, State

NONE = "none"
Orders = tuple[Order, ...]


@dataclass(frozen=True, slots=True)
class Question:
    """A question about the table. `answers` has the words of each answer, by its id."""

    id: str
    text: str
    answers: dict[str, str]
    hint: str = ""


class NeedsAnswer(Exception):
    """Stops a plan at a question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True, slots=True)
class Planner:
    """What a plan for one stage of a turn has to go by. `answers` add some trial ones to the `record`'s."""

    state: State
    stage: Stage
    record: TurnRecord
    answers: Mapping[str, str]

    @property
    def side(self) -> str:
        return self.state.side

    @property
    def level(self) -> BotKind:
        return self.state.bots[self.side]

    @property
    def boldness(self) -> float:
        """The side's temperament for the whole game, from 0 for cautious up to 1 for bold."""
        return bot_random(self.state, self.side, "temperament")

    def ask(self, key: str, text: str, answers: dict[str, str], hint: str = "") -> str:
        """Gives the id of the answer. Raises NeedsAnswer if there is a choice that has not been made."""
        if len(answers) == 1:
            return next(iter(answers))
        if self.answers.get(key) not in answers:
            raise NeedsAnswer(Question(key, capitalized(text), answers, hint))
        return self.answers[key]

    def is_so(self, key: str, text: str) -> bool:
        return self.ask(key, text, {"yes": "Yes", "no": "No"}) == "yes"

    def order(self, text: str, why: str = "", **details: Any) -> Order:
        return Order(self.stage, str.__str__(capitalized(text)), lengths_in(text), why, **details)


Plan = Callable[[Planner], Iterator[Order]]


def settle(plan: Plan, state: State, stage: Stage, record: TurnRecord) -> Question | Orders:
    """Gives a stage's orders, or its next question. One whose answers all lead the same way is not asked."""

    def run(answers: Mapping[str, str]) -> Question | Orders:
        try:
            return tuple(plan(Planner(state, stage, record, answers)))
        except NeedsAnswer as need:
            return need.question

    def outcomes(answers: Mapping[str, str]) -> Iterator[Orders]:
        if isinstance(found := run(answers), Question):
            for answer in found.answers:
                yield from outcomes({**answers, found.id: answer})
        else:
            yield found

    answers: Mapping[str, str] = record.answers
    while isinstance(found := run(answers), Question):
        first, *others = ({**answers, found.id: answer} for answer in found.answers)
        pairs = (pair for other in others for pair in zip_longest(outcomes(first), outcomes(other)))
        if any(one != other for one, other in pairs):
            break
        answers = first
    return found
