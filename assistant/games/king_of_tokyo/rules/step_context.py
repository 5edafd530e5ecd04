"""One step in progress: the state that it changes, its questions, and the gains that every rule shares."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.king_of_tokyo.rules.codes import UNKNOWN_ID
from assistant.games.king_of_tokyo.rules.state import Monster, Question, State, Task

NO = "no"
CARD_RULE = "KT-24"


class Waiting(Exception):
    """A task cannot go on without an answer. It has changed nothing yet, and is run again with the answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(slots=True)
class Play:
    state: State
    step: Step
    answer: str | None = None

    def first(self, *tasks: Task) -> None:
        """Puts the tasks, in their order, before all that are waiting."""
        self.state.agenda = (*tasks, *self.state.agenda)

    def choice(self, task: Task, text: str, rule: str, options: dict[str, str]) -> str:
        """Nobody is asked where there is only one answer."""
        if len(options) == 1:
            return next(iter(options))
        if self.answer is None:
            raise Waiting(Question(task.kind, task.who, text, rule, options))
        answer, self.answer = self.answer, None
        return answer

    def monster(self, seat: int) -> Monster:
        if seat >= len(self.state.monsters):
            raise UNKNOWN_ID(f"The monsters are numbered from 0 to {len(self.state.monsters) - 1}.")
        return self.state.monsters[seat]

    def tell(self, monster: Monster, change: str, cause: str, rule: str = CARD_RULE) -> None:
        self.step.effect("tell", f"{monster.name} {change}{f' ({cause})' if cause else ''}.", rule)

    def score(self, monster: Monster, points: int, cause: str, rule: str = CARD_RULE) -> None:
        if points := max(points, -monster.points):
            monster.points += points
            self.tell(monster, f"{'+' if points > 0 else '−'}{counted(abs(points), 'point')}", cause, rule)

    def energize(
        self, monster: Monster, energy: int, cause: str, rule: str = CARD_RULE, *, is_exact: bool = False
    ) -> None:
        if energy:
            energy += 0 if is_exact else monster.total("more_energy")
            monster.energy += energy
            self.tell(monster, f"+{energy} energy", cause, rule)

    def pay(self, monster: Monster, energy: int, cause: str, rule: str = CARD_RULE) -> int:
        """As much of it as the monster has."""
        if paid := min(energy, monster.energy):
            monster.energy -= paid
            self.tell(monster, f"−{paid} energy", cause, rule)
        return paid

    def heal(self, monster: Monster, health: int, cause: str, rule: str = CARD_RULE) -> None:
        gain = min(health + monster.total("more_health"), monster.max_health - monster.health)
        if health and gain > 0:
            monster.health += gain
            self.tell(monster, f"+{gain} health", cause, rule)


Handler = Callable[[Play, Monster, Task], None]
