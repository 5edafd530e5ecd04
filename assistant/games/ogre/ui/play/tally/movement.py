"""What can happen during a move, in the Tally view: overruns, terrain, riding, ramming and leaving."""

from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.combat.overrun import StartOverrun
from assistant.games.ogre.rules.state import Monster, State, Unit, owner_of
from assistant.games.ogre.rules.tally.move_on import PlayPhase
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.feed_mount_ram_buttons import offers_for
from assistant.games.ogre.ui.play.tally.cards import Numbers
from assistant.games.ogre.ui.play.tally.choices import Count, TallyChoices, with_count
from assistant.games.ogre.ui.play.tally.look_ahead import ids_of, sides_in_order
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.games.ogre.ui.play.tasks.monster_move import MonsterMoveTask
from assistant.games.ogre.ui.play.tasks.task import Highlights
from assistant.games.ogre.ui.play.tasks.unit_move import Offer, UnitMoveTask, as_offers
from assistant.games.ogre.ui.play.train_controls import mishap_buttons


class TallyMove(TallyTask):
    """The counted units move, or with none counted the side's monster does."""

    panel = "movement"
    can_launch = False

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.ahead = self.look_ahead(
            self.side, self._phase_for(self.side, [state.units[key] for key in self.counts])
        )
        taken = {key: self.ahead.take(key, number) for key, number in self.counts.items()}
        self._movers = [each for key, each in taken.items() if state.units[key].side == self.side]
        self._on_the_line = [each for each in taken.values() if each not in self._movers]
        self._target = self.take_target(self.ahead)

    @property
    def movers(self) -> tuple[str, ...]:
        return ids_of(self._movers)

    @property
    def usual_side(self) -> str:
        """The side that moves next. Once a side has fired, that is the next one."""
        return sides_in_order(self.state)[self.state.phase == "fire"]

    @cached_property
    def counts(self) -> dict[str, int]:
        units, state = self.choices.units or {}, self.state
        return {key: number for key, number in units.items() if key in state.units and state.is_on_board(key)}

    def _phase_for(self, side: str, kinds: list[Unit]) -> PlayPhase:
        """Gives the GEVs' second move if it is still to come and all these units have one."""
        has_fired = self.state.side == side and self.state.phase in ("fire", "second_move")
        return (
            "second_move"
            if has_fired and kinds and all(self.state.kind(each).second_move for each in kinds)
            else "move"
        )

    @cached_property
    def inner(self) -> UnitMoveTask:
        state, enemy = self.ahead.state, owner_of(self.target_in(self._target) or "")
        picked = tuple(dict.fromkeys((*self.movers, *ids_of(self._on_the_line), *filter(None, [enemy]))))
        draft = self.inner_draft(picked=picked, monster=self.draft.monster)
        has_monster = state.monsters_of(self.side) and not self.counts
        return MonsterMoveTask(state, draft) if has_monster else UnitMoveTask(state, draft)

    @cached_property
    def action(self) -> FrozenModel | None:
        return None

    @cached_property
    def walker(self) -> Monster | None:
        """The monster that moves, if it is not units that do."""
        return self.inner.monster if isinstance(self.inner, MonsterMoveTask) else None

    @cached_property
    def overruns(self) -> list[Offer]:
        """The buttons that overrun the tapped enemy, or else each enemy monster and Ogre. A train crashes."""
        state, inner = self.ahead.state, self.inner
        if inner.train:
            return self.when_moved_on(as_offers(mishap_buttons(state, inner.train, inner.picked_enemies)))
        movers = tuple(model.id for model in inner.movers)
        enemies = inner.picked_enemies or [enemy for enemy in inner.enemies if state.is_giant(enemy)]
        stated = self.stated_for(self.target_in(self._target))["terrain"]
        starts = [
            StartOverrun(movers=movers, holders=(enemy.id,), terrain=stated) for enemy in enemies if movers
        ]
        return [(f"Overrun {state.name(each.holders[0])}", self.ahead.json_for(each)) for each in starts]

    @cached_property
    def offers(self) -> list[Offer]:
        """The buttons for all else but terrain. Infantry need not say when they split or merge."""
        found = dict(reversed([*offers_for(self.inner), *self.inner.offers]))
        wanted = [(words, each) for words, each in found.items() if each["type"] not in ("split", "merge")]
        return self.when_moved_on(wanted[::-1])

    def when_moved_on(self, offers: list[Offer]) -> list[Offer]:
        return [(words, self.ahead.json_for(command)) for words, command in offers]

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(picked=(self.walker.id,) if self.walker else (), target=self.target)

    def tap(self, thing: str) -> Draft | FrozenModel:
        """A tap on a monster chooses him to move, unless counted units can overrun him."""
        monster = self.state.monsters.get(thing)
        if monster and (not self.counts or self.state.are_allies(monster.side, self.side)):
            return self.with_choices(TallyChoices(mode="move", side=monster.side), monster=thing, target=None)
        return super().tap(thing)

    def count(self, count: Count) -> Draft | FrozenModel:
        if count.of != "units" or count.side not in self.state.scenario.teams:
            return super().count(count)
        if self.inner.train and not self.state.are_allies(count.side, self.side):
            units = with_count(self.counts, count.key, count.number)
            return self.with_choices(self.choices.with_changes(units=units), target=None)
        is_same_side = count.side == self.side
        units = with_count(self.counts if is_same_side else {}, count.key, count.number)
        choices = self.choices.with_changes(mode="move", side=count.side, units=units)
        return self.with_choices(choices, target=self.draft.target if is_same_side else None)

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        side, state = units[0].side, self.state
        if self.inner.train and not state.are_allies(side, self.side):  # They count who is on the line.
            return self.numbers_by_set(self.later_state, [unit for unit in units if not unit.rides])
        if not state.kind(units[0]).move:
            return []
        phase = self._phase_for(side, units)
        later = self.look_ahead(side, phase).before_regrouping
        return self.numbers_by_set(later, [unit for unit in units if later.units[unit.id].is_ready])
