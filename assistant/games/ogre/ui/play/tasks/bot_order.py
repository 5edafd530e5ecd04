"""The tasks for a bot's turn: showing its order and waiting, or saying why it has none."""

from dataclasses import replace
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.ogre.bots import BotOrder, unplaced_models
from assistant.games.ogre.bots.order_text import OrderText, order_text
from assistant.games.ogre.rules.combat import breath, overrun_attacks
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.blast import Explode
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.ramming import Ram
from assistant.games.ogre.rules.combat.stomp import Stomp
from assistant.games.ogre.rules.state import Model, State, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.army_fire import FireTask
from assistant.games.ogre.ui.play.tasks.breath import BreathTask
from assistant.games.ogre.ui.play.tasks.missile_aim import BlastTemplateTask, LaunchTask
from assistant.games.ogre.ui.play.tasks.missile_flight import BlastTask, InterceptTask
from assistant.games.ogre.ui.play.tasks.overrun import OverrunTask
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, Highlights, RangeToMeasure, Task
from assistant.web.play.draft import PendingCommand


class BotOrderTask(Task):
    """Shows a bot's order, and waits for the players to carry it out."""

    panel = "orders"

    def __init__(self, state: State, draft: Draft, order: BotOrder) -> None:
        super().__init__(state, draft)
        self.order, self.side = order, order.side
        self.folds_dice = isinstance(order.command, Explode)

    @cached_property
    def wording(self) -> OrderText:
        return order_text(self.state, self.order)

    @cached_property
    def manual(self) -> Task:
        """The task that a person would use to give the bot's order. It supplies the ranges and highlights."""
        state, command = self.state, self.order.command
        draft = self.draft.cleared().with_changes(side=self.side)
        match command:
            case Fire():
                draft = draft.with_changes(picked=command.firers, target=command.target, shots=command.shots)
                firing = FireTask(state, draft.with_changes(one_by_one=command.one_by_one))
                ranges = firing.command.ranges if firing.command else {}
                firing.command = command.model_copy(update={"ranges": ranges})
                return firing
            case breath.Breathe():
                draft = draft.with_changes(monster=command.monster, breath=command.strength)
                return BreathTask(state, draft.with_changes(target=command.target))
            case Launch():
                route = {"via": command.via, "enter_at": command.enter_at}
                return LaunchTask(
                    state, draft.with_changes(launcher=command.launcher, at=command.at, **route)
                )
            case Intercept():
                return InterceptTask(state, draft.with_changes(target=command.by))
        if state.flight:
            return BlastTask(state, self.draft)
        return OverrunTask(state, draft.with_changes(side=None)) if state.overrun else Task(state, draft)

    @cached_property
    def blast(self) -> BlastTemplateTask | None:
        """The task that holds the order's blast template, which is shown but cannot be dragged."""
        if not isinstance(self.manual, BlastTemplateTask):
            return None
        self.manual.is_adjustable = False
        return self.manual

    @cached_property
    def command(self) -> FrozenModel:
        """The bot's command, with any ranges that the players have measured."""
        command = self.order.command
        takes_ranges = isinstance(command, Fire | breath.Breathe | Explode)
        return (self.manual.command if takes_ranges else None) or command

    @cached_property
    def attack(self) -> Attack | None:
        if self.attempt is None or self.attempt.preview.refusal:
            return None
        match self.command:
            case Fire():
                return self.manual.attack
            case breath.Breathe():
                return breath.attack_of(self.state, self.command)
            case overrun_attacks.OverrunFire():
                return overrun_attacks.attack_of(self.state, self.command)
        return None

    def stop_early(self, pending: PendingCommand) -> PendingCommand | None:
        return self.manual.stop_early(pending)

    def range_of(self, thing: str) -> RangeToMeasure | None:
        return None if isinstance(self.manual, LaunchTask | InterceptTask) else self.manual.range_of(thing)

    def with_range(self, span: RangeToMeasure, length: float | None) -> Draft:
        if isinstance(self.manual, BlastTask):
            return self.manual.with_range(span, length)
        return super().with_range(span, length)

    @cached_property
    def to_measure(self) -> list[str]:
        manual, command = self.manual, self.order.command
        if isinstance(command, Fire):
            return [unit for unit in manual.to_measure if unit in map(owner_of, command.firers)]
        if isinstance(manual, BreathTask) and isinstance(command, breath.Breathe):
            return [owner_of(command.target)] if manual.is_doubtful(command.target) else []
        return manual.to_measure if isinstance(command, Explode) else []

    @cached_property
    def is_doubtful(self) -> bool:
        """Whether the order is a shot at a missile that may be out of range."""
        return isinstance(self.manual, InterceptTask) and self.manual.is_doubtful

    @cached_property
    def highlights(self) -> Highlights:
        manual, command = self.manual.highlights, self.order.command
        picked: tuple[str, ...] = ()
        target = None
        match command:
            case Fire() | overrun_attacks.OverrunFire():
                picked = tuple(dict.fromkeys([*command.firers, *map(owner_of, command.firers)]))
                target = command.target
            case breath.Breathe():
                picked, target = (command.monster,), command.target
            case Stomp():
                picked = command.targets
            case Ram():
                picked, target = (command.rammer,), command.target
            case Launch() | Intercept() | Explode():
                return manual
        highlights = Highlights(picked, target, rings=self.focus_rings or manual.rings)
        if self.state.overrun:  # A person who started the overrun may still move more units into it.
            may_join = () if self.state.side in self.state.bots else manual.draggable
            return replace(
                highlights, reach=manual.reach, badges=manual.badges, drag="move", draggable=may_join
            )
        badges = dict.fromkeys(self.to_measure, MEASURE_IT)
        return replace(highlights, reach=dict.fromkeys(self.to_measure, "measure"), badges=badges)


class StalledBotTask(Task):
    """Shown when a bot must act but has no order, usually because some models have no position."""

    panel = "bot_has_no_order"

    def __init__(self, state: State, draft: Draft, side: str) -> None:
        super().__init__(state, draft)
        self.side = side

    @cached_property
    def unplaced(self) -> list[Model]:
        return unplaced_models(self.state)
