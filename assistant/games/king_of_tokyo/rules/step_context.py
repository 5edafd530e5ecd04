"""The context that every King of Tokyo rule is given while a step runs."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.king_of_tokyo.rules.codes import UNKNOWN_ID
from assistant.games.king_of_tokyo.rules.state import Monster, Question, State, Task, TaskKind

NO = "no"
CARD_RULE = "KT-24"


class NeedsAnswer(Exception):
    """Stops a task that needs an answer. The task has changed nothing, and runs again with the answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(slots=True)
class StepContext:
    """Holds the state that a step is changing, asks its questions, and logs gains and losses."""

    state: State
    step: Step
    answer: str | None = None

    def queue_first(self, *tasks: Task) -> None:
        """Puts the tasks, in the order given, at the front of the queue."""
        self.state.agenda = (*tasks, *self.state.agenda)

    def ask(self, task: Task, text: str, rule: str, options: dict[str, str]) -> str:
        """Returns the player's answer, or raises `NeedsAnswer`. With only one option, nobody is asked."""
        if len(options) == 1:
            return next(iter(options))
        if self.answer is None:
            raise NeedsAnswer(Question(task.kind, task.who, text, rule, options))
        answer, self.answer = self.answer, None
        return answer

    def monster(self, seat: int) -> Monster:
        if seat >= len(self.state.monsters):
            raise UNKNOWN_ID(f"The monsters are numbered from 0 to {len(self.state.monsters) - 1}.")
        return self.state.monsters[seat]

    def log_effect(
        self, event: str, monster: Monster, change: str, cause: str, rule: str = CARD_RULE
    ) -> None:
        self.step.effect(event, f"{monster.name} {change}{f' ({cause})' if cause else ''}.", rule, monster.id)

    def score(self, monster: Monster, points: int, cause: str, rule: str = CARD_RULE) -> None:
        if points := max(points, -monster.points):
            monster.points += points
            sign = "+" if points > 0 else "−"
            self.log_effect("points", monster, f"{sign}{counted(abs(points), 'point')}", cause, rule)

    def gain_energy(
        self, monster: Monster, energy: int, cause: str, rule: str = CARD_RULE, *, is_exact: bool = False
    ) -> None:
        if energy:
            energy += 0 if is_exact else monster.total("more_energy")
            monster.energy += energy
            self.log_effect("energy", monster, f"+{energy} energy", cause, rule)

    def pay(self, monster: Monster, energy: int, cause: str, rule: str = CARD_RULE) -> int:
        """Takes that much energy, or all that the monster has, and returns the amount taken."""
        if paid := min(energy, monster.energy):
            monster.energy -= paid
            self.log_effect("energy", monster, f"−{paid} energy", cause, rule)
        return paid

    def heal(self, monster: Monster, health: int, cause: str, rule: str = CARD_RULE) -> None:
        gain = min(health + monster.total("more_health"), monster.max_health - monster.health)
        if health and gain > 0:
            monster.health += gain
            self.log_effect("heal", monster, f"+{gain} health", cause, rule)


TaskHandlers = dict[TaskKind, Callable[[StepContext, Monster, Task], None]]
