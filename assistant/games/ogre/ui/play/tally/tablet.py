"""The Tally view's tasks for a side that the tablet plays: its turn, and its choices in the other sides'."""

from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules import solo
from assistant.games.ogre.rules.automa.monster_orders import energy_for_missile
from assistant.games.ogre.rules.automa.turns import TabletTurn
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.combat import overrun_attacks
from assistant.games.ogre.rules.combat.cruise_missiles import LetThrough, interceptors
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.state import TREADS, Monster, State, part_of
from assistant.games.ogre.rules.tally.move_on import MoveOn, move_on_objections
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.first_steps import FirstStep
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead, sides_in_order
from assistant.games.ogre.ui.play.tally.monster_attack import MonsterAttack
from assistant.games.ogre.ui.play.tally.tablet_orders import OrderRow, order_rows
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.web.play.command_preview import command_json


class TabletTask(TallyTask):
    """Asks the tablet's question, or offers its next order."""

    panel = "tablet"

    def __init__(self, state: State, draft: Draft, turn: TabletTurn) -> None:
        super().__init__(state, draft)
        self.turn = turn

    @cached_property
    def offered(self) -> list[OrderRow]:
        """The order that the turn is waiting for, or else those that depend on the table."""
        rows, number = order_rows(self.turn, self.draft), self.turn.next_order
        return (
            [rows[number - 1]] if number else [row for row in rows if row.order.is_optional and row.gesture]
        )

    def town_stomps(self, row: OrderRow) -> list[tuple[int, dict[str, object]]]:
        """Gives each number of town blocks that an order may have stomped, with its command."""
        order, town = row.order, self.state.ground.town
        if order.action != "stomp" or order.target not in town:
            return []
        draft = self.draft.with_changes(order=row.number, target=next(filter(self.state.is_on_board, town)))
        return MonsterAttack(self.state, draft, self.state.monsters[order.actors[0]]).stomps

    @cached_property
    def next_turn(self) -> dict[str, object] | None:
        """The command that also passes a person's turn in which there is nothing to enter."""
        order, bots = sides_in_order(self.state), self.state.bots
        command = MoveOn(side=next(side for side in (*order[1:], order[0]) if side in bots))
        is_plain = order[1] not in bots and not any(move_on_objections(self.state, command))
        return command_json(command) if is_plain else None


def tablet_step(state: State, draft: Draft, command: FrozenModel) -> FirstStep:
    return FirstStep(TallyTask(state, draft), LookAhead(state, state.side, None), command)


def turn_task(state: State, draft: Draft, turn: TabletTurn) -> TallyTask:
    if turn.provoked:
        return tablet_step(state, draft, solo.RollTemper(monster=turn.provoked.id))
    return TabletTask(state, draft, turn)


def ignoring_missile(state: State, draft: Draft) -> FirstStep | None:
    """GZ-29: offers to let a missile through if only the tablet's dumb monsters could shoot at it."""
    shooters = interceptors(state) if state.flight else []
    sides = [each.side if isinstance(each, Monster) else "" for each in shooters]
    is_dumb = all(plays_by_kind(state, side) and state.bots[side] == "dumb" for side in sides)
    return tablet_step(state, draft, LetThrough()) if sides and is_dumb else None


def with_tablets_choices(state: State, draft: Draft) -> Draft:
    """Fills in what the tablet's monster spends on a missile, or whom a dumb one stomps, if nobody has."""
    if state.flight and draft.breath is None:
        monster = next(iter(interceptors(state)), None)
        if isinstance(monster, Monster) and plays_by_kind(state, monster.side):
            return draft.with_changes(breath=energy_for_missile(state, monster))
    if state.overrun and draft.target is None:
        sides = [monster.side for monster in overrun_attacks.ready_monsters(state)]
        if sides and plays_by_kind(state, sides[0]) and state.bots[sides[0]] == "dumb":
            targets = overrun_attacks.ranked_targets(state)
            return draft.with_changes(
                target=max(targets, key=lambda each: _attack_of(state, each), default=None)
            )
    return draft


def _attack_of(state: State, target: str) -> float:
    if target in state.monsters:
        return state.species(state.monsters[target]).stomp
    if part_of(target) == TREADS:
        return -1
    gun = weapon(state, target)
    return gun.attack * (1 if gun.part else gun.shots)
