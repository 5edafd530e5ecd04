"""The base class of the Tally view's tasks, which turn counts and taps on cards into commands."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from assistant.engine.models import FrozenModel
from assistant.engine.text import capitalized
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.automa.monster_orders import usual_breath
from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.state import State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.alike import sets_of_alike, units_like
from assistant.games.ogre.rules.tally.guns_by_kind import count_of, guns_by_kind
from assistant.games.ogre.rules.tally.move_on import MoveOn, PlayPhase
from assistant.games.ogre.rules.tally.tracking import is_partly_mapped, should_switch_to_tally
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.cards import Card, Numbers, cards_by_side
from assistant.games.ogre.ui.play.tally.choices import Count, TallyChoices, with_count
from assistant.games.ogre.ui.play.tally.conditions import condition_words, headcount, scenery_sets
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead, Taken, sides_in_order
from assistant.games.ogre.ui.play.tally.tablet_orders import with_next_attack
from assistant.games.ogre.ui.play.tasks.task import Highlights, Task
from assistant.games.ogre.ui.play.train_controls import TrainControls, train_controls
from assistant.web.play.command_preview import command_json

# The words on a button that chooses between like targets, the id that it chooses, and whether it is chosen.
Which = tuple[str, str, bool]


class TallyTask(Task):
    """A task of the Tally view. Its `inner` task, if any, plays the same choice on particular units.

    A choice is played in the next phase that allows it, so that no tap is spent on ending the ones between.
    """

    folder, panel = "tally", "idle"
    can_launch = True

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.choices = draft.tally
        self.ahead = LookAhead(state, state.side, None)
        self._fire_phases: dict[str, LookAhead] = {}

    def look_ahead(self, side: str, phase: PlayPhase) -> LookAhead:
        """Looks ahead to a side's next such phase. Out of turn, the game stays where it is."""
        return LookAhead(self.state, side, None if self.draft.chosen_task else phase, self.draft.order)

    @cached_property
    def side(self) -> str:
        chosen = (self.draft.side if self.draft.chosen_task else None, self.choices.side)
        return next((side for side in chosen if side in self.state.scenario.teams and side), self.usual_side)

    @property
    def usual_side(self) -> str:
        return sides_in_order(self.state)[0]

    @cached_property
    def inner(self) -> Task | None:
        return None

    @cached_property
    def action(self) -> FrozenModel | None:
        """The command that the choice makes, once the game has moved on to its phase."""
        return self.inner.command if self.inner else None

    @cached_property
    def command(self) -> FrozenModel | None:
        return self.action and self.ahead.command_for(self.action)

    @cached_property
    def attack(self) -> Attack | None:
        return self.inner.attack if self.inner and self.action else None

    @cached_property
    def later_phase(self) -> str:
        """The status line of the phase in which the choice is played, if that is in another side's turn."""
        now, later = self.state, self.ahead.before_regrouping
        return turn.describe(later) if (now.turn, now.side) != (later.turn, later.side) else ""

    @property
    def end_turn_button(self) -> tuple[str, dict[str, object]]:
        state, is_set_up = self.state, self.state.phase == "setup"
        side = sides_in_order(state)[0 if is_set_up else 1]
        command = MoveOn(side=side, in_tally=should_switch_to_tally(state))
        return "Start" if is_set_up else "End turn", command_json(command)

    @property
    def keeps_map(self) -> bool:
        return is_partly_mapped(self.state)

    @property
    def is_aiming(self) -> bool:
        """Whether a monster is choosing what to attack, which he does by the cards' names."""
        return self.panel in ("idle", "monster_attack") and bool(self.state.monsters_of(self.side))

    def inner_draft(self, **fields: Any) -> Draft:
        """Makes the draft of an inner task, which has this one's view and advice settings."""
        return self.draft.cleared().with_changes(side=self.side, **fields)

    def with_choices(self, choices: TallyChoices, **changes: Any) -> Draft:
        return self.draft.with_changes(tally=choices, pending=None, **changes)

    def set_choices(self, **changes: object) -> dict[str, object]:
        """Gives the gesture of a button that changes some of the choices."""
        return {"set": {"tally": changes}}

    @cached_property
    def target(self) -> str | None:
        return self.draft.target

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(target=self.target)

    def tap(self, thing: str) -> Draft | FrozenModel:
        """Aims at the thing. While a side counts its guns, a tap on one of its own kinds counts them all."""
        state, draft = self.state, self.draft
        unit = state.units.get(thing)
        if unit and state.kind(unit).is_off_board:
            return draft.with_changes(dialog="correct", focus=thing)
        target = state.targets_on(thing)[0]
        model = state.models.get(owner_of(thing))
        is_own = model is not None and state.are_allies(model.side, self.side)
        if is_own and self.choices.guns and unit and (rows := self.numbers_for([unit])):
            return self.count(Count(of=rows[0].of, key=rows[0].key, number=rows[0].ready, side=unit.side))
        if is_own or not (self.choices.guns or self.choices.total or self.choices.mode == "move"):
            choices = TallyChoices()
        else:
            choices = self.choices.with_changes(
                squads=None, units=self.choices.units if self.choices.mode else None
            )
        is_again = self.is_aimed_at(target)
        draft = self.with_choices(choices, target=None if is_again else target, terrain={}, ranges={})
        monsters = state.monsters_of(state.side) if plays_by_kind(state, state.side) else []
        if monsters and model and not state.are_allies(model.side, state.side):
            return draft.with_changes(breath=usual_breath(state, monsters[0], target))
        return draft

    def is_aimed_at(self, thing: str) -> bool:
        """Whether the chosen target is this thing, or another on the same card."""
        state, aimed = self.state, self.draft.target or ""
        one, other = state.units.get(thing), state.units.get(aimed)
        if one and other and not state.is_train(thing):
            return (one.side, one.kind) == (other.side, other.kind)
        return any(aimed in ids for ids in scenery_sets(state, thing).values())

    def count(self, count: Count) -> Draft | FrozenModel:
        """Handles a tap on a number. Another side's guns start a new attack."""
        choices, draft = self.choices, self.draft
        if count.of == "units":
            return self.with_choices(
                choices.with_changes(units=with_count(choices.units or {}, count.key, count.number))
            )
        if count.side not in self.state.scenario.teams:
            return draft
        victim = self.state.models.get(owner_of(draft.target or ""))
        if self.panel != "fire" or count.side != self.side:
            is_kept = victim is not None and not self.state.are_allies(victim.side, count.side)
            draft = draft if is_kept else draft.with_changes(target=None, terrain={}, ranges={})
            choices = TallyChoices(squads=choices.squads if is_kept else None)
        if count.of == "total":
            choices = choices.with_changes(side=count.side, guns={}, total=count.number, mode=None)
        else:
            guns = with_count(choices.guns, count.key, count.number)
            choices = choices.with_changes(side=count.side, guns=guns, total=0, is_split=False)
        return draft.with_changes(tally=choices, pending=None, pool=None)

    def after(self, command_type: str, state: State) -> Draft:
        draft = self.draft.cleared_within_task()
        return with_next_attack(draft, state) if self.is_ready_to_fire(command_type) else draft

    def is_ready_to_fire(self, command_type: str) -> bool:
        """Whether a command shows that the tablet's moves are made, so that its attack can be selected."""
        before = tablet_turn(self.state)
        return (
            before is not None
            and "move" in before.record.settled
            and command_type in ("answer", "skip_order")
        )

    def take_target(self, ahead: LookAhead) -> Taken | None:
        """Sets the target aside. Infantry regroup to the chosen size."""
        unit = ahead.before_regrouping.units.get(self.target or "")
        if not (unit and unit.is_active):
            return None
        is_infantry = self.state.kind(unit).is_infantry and not unit.rides
        return ahead.take(unit.id, self.group_size if is_infantry else 1, as_one_group=True)

    def target_in(self, taken: Taken | None) -> str | None:
        return taken.ids[0] if taken and taken.ids else self.target

    def stated_for(self, target: str | None) -> dict[str, dict[str, Any]]:
        """Gives the terrain and range chosen for the target, under the id that it has after regrouping."""
        chosen, draft = self.target or "", self.draft
        terrain, distance = draft.terrain.get(owner_of(chosen)), draft.ranges.get(chosen)
        return {
            "terrain": {owner_of(target): terrain} if target and terrain else {},
            "ranges": {target: distance} if target and distance is not None else {},
        }

    @cached_property
    def group_sizes(self) -> range:
        """The sizes that the target may have, if it is infantry on foot."""
        state = self.later_state
        unit = state.units.get(self.target or "")
        if not (unit and state.kind(unit).is_infantry) or unit.rides or state.tracking == "map":
            return range(0)
        return range(
            1, min(state.rules.most_squads(state.kind(unit)), headcount(units_like(state, unit))) + 1
        )

    @property
    def group_size(self) -> int:
        return min(self.choices.squads or 1000, max(self.group_sizes, default=1))

    @property
    def later_state(self) -> State:
        """The game in the phase of the choice, before any infantry regroup."""
        return self.ahead.before_regrouping

    def words_for(self, things: Sequence[str]) -> str:
        """Names some things by kind and count, as in "2 GEVs and 3 squads of infantry"."""
        return names_of(self.ahead.state, things)

    @cached_property
    def which(self) -> list[Which]:
        """The buttons that choose among the target's kind, if its members differ in a way that matters."""
        state, target = self.later_state, self.target or ""
        if (unit := state.units.get(target)) and not state.is_train(target):
            kin = [
                each for each in self.targetable(state) if (each.side, each.kind) == (unit.side, unit.kind)
            ]
            sets = [(condition_words(state, each[0]), each) for each in sets_of_alike(state, kin)]
            found = [(words or "normal", [one.id for one in each]) for words, each in sets]
        else:
            found = list(scenery_sets(state, target).items()) if target else []
        return [(capitalized(words), ids[0], target in ids) for words, ids in found] if found[1:] else []

    def targetable(self, state: State) -> list[Unit]:
        return [unit for unit in state.units.values() if unit.is_active]

    def draft_after_attack(self, attacked: str | None, after: State, choices: TallyChoices) -> Draft:
        """Keeps the aim on the same target, or if that is gone on the next one that was like it."""
        state, target = self.ahead.state, attacked or ""
        unit = state.units.get(target)
        if unit:
            kin = [each.id for each in units_like(state, unit)]
        else:
            kin = next((ids for ids in scenery_sets(state, target).values() if target in ids), [])
        is_there = bool(target) and after.is_on_board(target)
        following = target if is_there else next(filter(after.is_on_board, kin if target else ()), None)
        if unit and state.kind(unit).is_infantry:
            choices = choices.with_changes(squads=after.units[target].squads if is_there else self.group_size)
        stated = self.stated_for(following)
        kept = {"target": following, "breath": self.draft.breath, "monster": self.draft.monster}
        draft = self.draft.cleared_within_task().with_changes(tally=choices, **kept, **stated)
        return draft.in_moment_of(after)

    @cached_property
    def cards(self) -> dict[str | None, list[Card]]:
        return cards_by_side(self)

    @cached_property
    def target_cards(self) -> list[Card]:
        """The cards of the enemy's units and of scenery, for the panel to offer when two sides have units.

        Those cards are then too far from the attackers' to be in view with them.
        """
        sides = [side for side in self.cards if not (side and self.state.are_allies(side, self.side))]
        cards = [card for side in sides for card in self.cards[side] if not card.is_gone]
        return [card for card in cards if self.state.is_on_board(card.thing)] if any(sides) else []

    def is_ordered(self, card: Card) -> bool:
        """Whether a card has guns in the tablet's order that is in hand. Such cards come first."""
        turn, number = tablet_turn(self.state), self.draft.order or 0
        if not (turn and 0 < number <= len(turn.orders)) or card.side != self.state.side:
            return False
        rows = [*card.rows, *(part.numbers for part in card.parts if part.numbers)]
        return any(row.key in turn.orders[number - 1].guns or row.of == "units" for row in rows)

    def shown(self, units: list[Unit]) -> list[Unit]:
        return units

    def numbers_for_other(self, thing: str) -> list[Numbers] | None:
        """Gives the numbers on the card of a monster or some scenery, or None to leave the card out."""
        return []

    def state_for_guns(self, side: str) -> State:
        """Gives the game as it will be when the side next fires."""
        if side not in self._fire_phases:
            self._fire_phases[side] = self.look_ahead(side, "fire")
        return self._fire_phases[side].before_regrouping

    def controls_for(self, front: Unit) -> TrainControls | None:
        """Gives the buttons that choose a train's next speed, unless the tablet plays it or a fight is on."""
        state = self.state
        if state.overrun or state.flight or state.ending or front.side in state.bots:
            return None
        return train_controls(state, front, self.look_ahead(front.side, "move"))

    def can_take_part(self, state: State, gun: Weapon) -> bool:
        """Whether a gun is ready and, as far as is known, could harm the target."""
        victim = state.models.get(owner_of(self.target or ""))
        if not (self.target and gun.unit.is_ready) or (
            victim and state.are_allies(victim.side, gun.unit.side)
        ):
            return gun.unit.is_ready
        is_far = gun_reach.weapon_range_status(state, gun, self.target) == "out"
        return not is_far and gun_reach.can_engage(state, gun, self.target, {})

    @cached_property
    def guns(self) -> dict[str, dict[str, list[Weapon]]]:
        """Each side's guns by kind, as they will be when it next fires."""
        sides = dict.fromkeys(unit.side for unit in self.state.units.values())
        return {side: guns_by_kind(self.state_for_guns(side), side) for side in sides}

    def guns_ready(self, side: str, key: str) -> int:
        state, guns = self.state_for_guns(side), self.guns.get(side, {}).get(key, [])
        return sum(count_of(state, gun, gun.left) for gun in guns if self.can_take_part(state, gun))

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        """Gives a card's rows of guns. Antipersonnel guns are left out unless they could be of use."""
        side, ids, rows = units[0].side, {unit.id for unit in units}, []
        state, chosen = self.state_for_guns(side), self.choices.guns if side == self.side else {}
        for key, guns in self.guns[side].items():
            gun = guns[0]
            if ids.isdisjoint(each.unit.id for each in guns):
                continue
            ready, total = self.guns_ready(side, key), sum(count_of(state, each, each.shots) for each in guns)
            victim = state.units.get(self.target or "")
            is_idle = gun.is_antipersonnel and not (ready and victim and victim.side != side)
            if not is_idle or state.kind(gun.unit).is_ogre:
                label = gun.part.word if gun.part and part_of(key) else ""
                rows.append(Numbers("guns", key, min(chosen.get(key, 0), ready), ready, total, label, side))
        return rows

    def numbers_by_set(self, state: State, units: list[Unit], prefix: str = "") -> list[Numbers]:
        """Gives a row of numbers for each set of like units on a card."""
        sets = sets_of_alike(state, [state.units[unit.id] for unit in units])
        rows = []
        for each in sets:
            first = each[0]
            key, size = prefix + first.id, 1 if first.rides else headcount(each)
            label = (condition_words(state, first) or "normal") if sets[1:] else ""
            chosen = min((self.choices.units or {}).get(key, 0), size)
            rows.append(Numbers("units", key, chosen, size, label=capitalized(label), side=first.side))
        return rows

    @cached_property
    def next_army(self) -> str | None:
        """The side whose guns fire next, which the buttons above the cards apply to."""
        armies = [side for side in (self.side, *sides_in_order(self.state)) if self.guns.get(side)]
        return armies[0] if armies else None

    @cached_property
    def same_as_last_turn(self) -> dict[str, object] | None:
        """The gesture that chooses as many of each kind as last fired, as far as that many are ready."""
        side = self.next_army or ""
        last = self.state_for_guns(side).last_fired.get(side, {}) if side else {}
        guns = {
            key: number for key, count in last.items() if (number := min(count, self.guns_ready(side, key)))
        }
        if not guns:
            return None
        victim = self.state.models.get(owner_of(self.draft.target or ""))
        target = self.draft.target if victim and not self.state.are_allies(victim.side, side) else None
        choices = TallyChoices(side=side, guns=guns, squads=self.choices.squads if target else None)
        return {"set": {"tally": choices.model_dump(mode="json"), "target": target, "pool": None}}


class WaitingCards(TallyTask):
    """The cards, with nothing to count, while the panel shows a bot's order, a missile or the verdict."""

    panel = "waiting"
    can_launch = False

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        return []
