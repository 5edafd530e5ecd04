"""Plays one random game twice at once: model by model, and by kind and count.

The game by model is the table. Its player picks particular miniatures, ends every phase, and regroups his
infantry. The game by kind is told only how many of what, as the Tally screen tells it.
"""

import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby

from assistant.engine.dice import Dice
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.combat import overrun_attacks, ramming
from assistant.games.ogre.rules.combat.fire import Fire, volley_attack
from assistant.games.ogre.rules.combat.gun_reach import ready_weapons
from assistant.games.ogre.rules.state import owner_of
from assistant.games.ogre.rules.tally.alike import regroup, units_like
from assistant.games.ogre.rules.tally.fistful import fistful
from assistant.games.ogre.rules.tally.guns_by_kind import gun_kind
from assistant.games.ogre.rules.victory.verdict import verdict_of
from tests.games.ogre.table import GAME

LABEL = re.compile(r"\b([GHILMS]|HW|LG|CM)\d+\b|\b(GEV|Heavy|Light|Missile|Infantry|Howitzer|Block) \d")


def looks(state, unit):
    """Describes a unit as a player at the table could, without its label or, for infantry, its size."""
    kind, fight = state.kind(unit), state.overrun
    if kind.is_ogre:
        return unit.id, unit.status, unit.treads, *unit.parts.items(), *sorted(unit.used.items())
    is_own_turn, is_fighting = unit.side == state.side, fight and unit.id in (*fight.movers, *fight.holders)
    return (
        (unit.side, unit.kind, unit.status, unit.is_hulk, unit.disabled_until, unit.has_missile),
        (unit.stated_terrain or "clear", unit.travel.is_stuck, is_own_turn and unit.travel.is_held),
        (unit.squads, unit.rams, fight.fired.get(unit.id)) if is_fighting else None,
    )


def census(state):
    """Gives all that the two games must agree on."""
    counts = Counter()
    for unit in state.units.values():
        if unit.is_active:
            counts[looks(state, unit)] += unit.squads
            if (state.side, state.phase) == (unit.side, "fire"):
                counts[unit.kind, "fired"] += unit.fired
        elif not state.kind(unit).is_infantry:
            counts[unit.side, unit.kind, unit.status, unit.is_hulk] += 1
    sheets = [(each.body, each.ledger, each.is_down, each.travel) for each in state.monsters.values()]
    moment = (state.turn, state.side, state.phase, state.ending, bool(state.overrun))
    return +counts, sheets, state.structure_points, Counter(state.ruins.values()), verdict_of(state), moment


class DiceBySubject(Dice):
    """Gives each thing the totals that are kept for it, in whatever order they are asked for."""

    def __init__(self, total_for):
        super().__init__()
        self.total_for = total_for

    def series(self, rolls):
        self.used_for += rolls
        yield from map(self.total_for, rolls)


class TwinGames:
    def __init__(self, state, seed):
        self.chance = random.Random(seed)
        self.by_model = self.by_kind = state
        self.seen = Counter()

    def play(self, turns):
        while not self.by_model.ending and self.by_model.turn <= turns:
            state = self.by_model
            if state.phase == "recovery":
                self.recover()
                continue
            actions = {
                "move": [self.shuffle_infantry, self.enter, self.overrun, self.stomp, self.give_order],
                "fire": [self.fire_together, self.fire_separately, self.fire_separately, self.breathe],
                "second_move": [self.overrun, self.enter],
            }[state.phase]
            if state.phase == "fire" and self.chance.random() < 0.3:
                self.blast()
            for action in self.chance.choices(actions, k=self.chance.randint(0, 5)):
                if not self.by_model.ending:
                    action()
            if self.by_model.ending:
                break
            if state.phase != "move" or not turn.has_anything_to_do(self.by_model, "fire"):
                self.both(None, None)
            self.end_phase()

    def by_hand(self, kind, anyway=(), **fields):
        """Takes a step that only the game by model needs."""
        command = GAME.read_command({"type": kind, **fields})
        self.by_model = take_step(GAME, self.by_model, command, Step(), anyway)

    def end_phase(self):
        side = self.by_model.side
        self.by_hand("next_phase")
        state = self.by_model
        for unit in self.units(side=state.side) if state.side != side else ():
            kind = state.kind(unit)
            if kind.move and unit.is_ready and not (kind.is_ogre or unit.travel.is_stuck):
                self.by_model = self.by_model.with_model(replace(unit, stated_terrain=None))

    def moved_on(self, **fields):
        moment = {"side": self.by_model.side, "phase": self.by_model.phase}
        return GAME.read_command({"type": "move_on", "in_tally": True, **moment, **fields})

    def caught_up(self):
        """Gives the game by kind as it will be once it has moved on to the table's phase."""
        return GAME.apply(self.by_kind, self.moved_on(), Step())

    def both(self, command, told, groups=None, twins=None, dice=None):
        """Takes `command` by model and `told` by kind, and compares. Tells whether it was allowed."""
        rolled = defaultdict(list)

        def roll(asked):
            total = sum(self.chance.randint(1, 6) for _ in range(asked.count))
            rolled[(twins or {}).get(asked.subject, asked.subject)].append(total)
            return total

        own, same = DiceBySubject(roll), DiceBySubject(lambda asked: rolled[asked.subject].pop(0))
        own, same = map(Dice, dice) if dice else (own, same)
        lead, step = self.moved_on(then=told, groups=groups or {}), Step(same)
        if command:
            read = GAME.read_command(command)
            codes = {each.code for each in GAME.objections(self.by_model, read)}
            assert codes == {each.code for each in GAME.objections(self.by_kind, lead)}
            if codes:
                return False
            self.by_model = GAME.apply(self.by_model, read, Step(own))
        self.by_kind = GAME.apply(self.by_kind, lead, step) if told else self.caught_up()
        assert census(self.by_kind) == census(self.by_model), (command, told)
        for text in [*(line.text for line in step.events), *(each.label for each in same.used_for)]:
            assert not LABEL.search(text)
            assert not text[0].islower()
        like_rolls = [like for like, _ in groupby((each.label, each.faces) for each in same.used_for)]
        if told and told["type"] in ("enter", "recover", "stomp", "blast"):
            assert len(like_rolls) == len(set(like_rolls))
        self.seen[told and told["type"]] += 1
        return True

    def stand_ins(self, entities):
        """Finds what the Tally screen would send for these things: the first of those that are alike."""
        table, state = self.by_model, self.caught_up()
        twins, groups, wanted = {}, {}, defaultdict(list)
        for entity in entities:
            if entity in table.ground.town:
                like = (key for key in state.ground.town if self.is_same_block(state, key, entity))
                twins[entity] = next(key for key in like if key not in twins.values())
            elif unit := table.units.get(entity):
                twin = next(each for each in state.units.values() if looks(state, each) == looks(table, unit))
                like = [each.id for each in units_like(state, twin)]
                if table.kind(unit).is_infantry and not table.overrun:
                    wanted[like[0]].append(unit)
                else:
                    twins[entity] = next(key for key in like if key not in twins.values())
            else:
                twins[entity] = entity
        for like, units in wanted.items():
            groups[like] = [unit.squads for unit in units]
            state, ids = regroup(state, like, groups[like])
            twins |= {unit.id: key for unit, key in zip(units, ids, strict=True)}
        return twins, groups

    def is_same_block(self, state, block, other):
        def condition(game, key):
            return game.ruins.get(key), any(key in each.stomped for each in game.monsters.values())

        return condition(state, block) == condition(self.by_model, other)

    def act(self, command, told=None):
        """Takes a command in both games, with a stand-in for each unit and block that it names."""
        table = self.by_model
        names = dict.fromkeys(re.findall(r"'([^']+)'", repr(command | (told or {}))))
        units = [*table.units, *table.ground.town]
        twins, groups = self.stand_ins(
            dict.fromkeys(owner_of(key) for key in names if owner_of(key) in units)
        )

        def swapped(value):
            if isinstance(value, dict):
                return {swapped(key): swapped(item) for key, item in value.items()}
            if isinstance(value, list | tuple):
                return [*map(swapped, value)]
            if isinstance(value, str) and owner_of(value) in twins:
                return value.replace(owner_of(value), twins[owner_of(value)])
            return value

        return self.both(command, swapped(command | (told or {})), groups, twins) and twins

    def units(self, side=None):
        state = self.by_model
        return [unit for unit in state.units.values() if state.is_present(unit) and side in (None, unit.side)]

    def some(self, things, most):
        return self.chance.sample(things, min(len(things), self.chance.randint(1, most)))

    def blocks(self):
        return [block for block in self.by_model.ground.town if self.by_model.is_on_board(block)]

    def target(self, giants_only=False):
        state = self.by_model
        enemies = state.enemies_of(state.side)
        if giants_only or self.chance.random() < 0.4:
            enemies = [enemy for enemy in enemies if state.is_giant(enemy)]
        return self.chance.choice(state.targets_on(self.chance.choice(enemies).id)) if enemies else None

    def give_order(self):
        for monster in self.by_model.monsters_of(self.by_model.side):
            order = self.chance.choice(["offer", "fully", "keep", "never"])
            self.act({"type": "standing_order", "monster": monster.id, "order": order, "body": 25})

    def shuffle_infantry(self):
        for first, second in zip(*[iter(self.some(self.infantry(), 6))] * 2, strict=False):
            if first.squads + second.squads <= self.by_model.rules.most_squads(
                self.by_model.kind(first)
            ) and looks(self.by_model, first) == looks(self.by_model, second):
                self.by_hand("merge", units=[first.id, second.id])
            elif first.squads > 1:
                self.by_hand("split", unit=first.id)

    def infantry(self):
        return [unit for unit in self.units(self.by_model.side) if self.by_model.kind(unit).is_infantry]

    def enter(self):
        movers = [unit.id for unit in self.some(self.units(self.by_model.side), 3)]
        if movers:
            terrain = self.chance.choice(["swamp", "swamp", "woods", "town"])
            self.act({"type": "enter", "models": movers, "terrain": terrain})

    def recover(self):
        waiting = [unit.id for unit in turn.awaiting_recovery(self.by_model)]
        self.both({"type": "recover"}, {"type": "recover"}, twins=self.stand_ins(waiting)[0])

    def stomp(self):
        for monster in self.by_model.monsters_of(self.by_model.side):
            reactor = ["reactor"] * self.by_model.is_on_board("reactor")
            if targets := self.some([*self.some(self.blocks(), 3), *reactor], 4):
                self.act({"type": "stomp", "monster": monster.id, "targets": targets})

    def breathe(self):
        for monster in self.by_model.monsters_of(self.by_model.side):
            if target := self.target():
                strength = self.chance.randint(1, 6)
                self.act({"type": "breathe", "monster": monster.id, "target": target, "strength": strength})

    def overrun(self):
        state = self.by_model
        movers = self.some([*self.units(state.side), *state.monsters_of(state.side)], 2)
        if not (movers and (first := self.target())):
            return
        holders = {owner_of(first): 0} | {
            u.id: 0 for u in self.some(self.units(state.model(owner_of(first)).side), 2)
        }
        twins = self.act(
            {"type": "overrun", "movers": [each.id for each in movers], "holders": list(holders)}
        )
        if twins and self.by_model.overrun and self.chance.random() < 0.3:
            self.both({"type": "fight_out"}, {"type": "fight_out"}, twins=twins)
        while state := self.by_model.overrun and self.by_model:
            rams = ramming.legal_rams(state)
            target = self.chance.choice(overrun_attacks.ranked_targets(state))
            attack = overrun_attacks.usual_attack(state, {}, target) or overrun_attacks.usual_attack(
                state, {}
            )
            move = self.chance.choice(rams) if rams and (not attack or self.chance.random() < 0.3) else attack
            assert self.act(move.model_dump(exclude_none=True)) is not False

    def blast(self):
        state = self.by_model
        launchers = [u for u in state.units.values() if u.side == state.side and u.has_missile and u.is_ready]
        if launchers:
            self.act({"type": "launch", "launcher": self.chance.choice(launchers).id})
            self.act({"type": "let_through"})
            caught = [
                *(unit.id for unit in self.some(self.units(), 6)),
                *self.some(self.blocks(), 4),
                "reactor",
            ]
            caught += [each.id for each in state.monsters.values()]
            self.act({"type": "blast", "ranges": {key: self.chance.choice([1, 3, 5, 7]) for key in caught}})

    def pick_guns(self, most, kinds=None):
        """Picks ready guns at random, or one at random for each of `kinds`, with each squad as a group."""
        while big := [group for group in self.infantry() if group.squads > 1]:
            self.by_hand("split", unit=big[0].id, anyway=["wrong_phase"])
        state = self.by_model
        guns = [
            (gun_kind(state, gun), gun.id, 1 if gun.part else gun.left)
            for unit in self.units(state.side)
            for gun in ready_weapons(state, unit)
            if not gun.is_antipersonnel
            for _ in range(gun.left if gun.part else 1)
        ]
        self.chance.shuffle(guns)
        if kinds is None:
            return self.some(guns, most)
        return [guns.pop([gun[0] for gun in guns].index(kind)) for kind in kinds]

    def fire_command(self, guns, target, **fields):
        shots = Counter()
        for _, firer, number in guns:
            shots[firer] += number
        return {"type": "fire", "firers": list(shots), "shots": dict(shots), "target": target, **fields}

    def fire_together(self):
        state, target = self.by_model, self.target()
        if not target or not (guns := self.pick_guns(1 if target.endswith("treads") else 6)):
            return
        busy = {owner_of(target), *(owner_of(gun[1]) for gun in guns)}
        # Which of its own units have fired is more than a side tells the game by kind.
        unsure = {
            "infantry",
            "engineers",
            "militia",
            *(unit.kind for unit in self.units(state.side) if unit.fired),
        }
        others = [
            unit.id
            for unit in self.units()
            if unit.id not in busy and not (unit.side == state.side and unit.kind in unsure)
        ]
        command = self.fire_command(guns, target, near=self.some(others, 3)[1:])
        if self.act(command, {"firers": [], "shots": {}, "kinds": dict(Counter(gun[0] for gun in guns))}):
            self.seen["spillover"] += bool(command["near"])

    def fire_separately(self):
        target = self.target(giants_only=True)
        if not target or not (guns := self.pick_guns(12)):
            return
        kinds = Counter(gun[0] for gun in guns)
        found = fistful(self.caught_up(), Fire(kinds=kinds, target=target, one_by_one=True))
        rows = {row.kind: row for row in found.rows}
        if rows:
            shots = {firer: count for row in found.rows for firer, count in row.command.shots.items()}
            whole = Fire(firers=tuple(shots), shots=shots, target=target, one_by_one=True)
            hits = {kind: self.chance.randint(0, row.dice) for kind, row in rows.items()}
            dice = {
                kind: [self.die(row.needs, index < hits[kind]) for index in range(row.dice)]
                for kind, row in rows.items()
            }
            sent = whole.model_dump(exclude_none=True) | {"hits": hits}
            self.roll_separately(self.attacks_in(whole), target, dice, sent)
            self.seen["hits", getattr(self.by_model.monsters.get(target), "order", "Ogre")] += 1
        rest = kinds - Counter({kind: row.dice for kind, row in rows.items()})
        if rest and self.by_model.is_on_board(target) and not self.by_model.ending:
            told = Fire(kinds=rest, target=target, one_by_one=True)
            self.roll_separately(list(rest.elements()), target, None, told.model_dump())
            self.seen["die by die"] += 1

    def die(self, needs, is_hit):
        return self.chance.randint(needs, 6) if is_hit else self.chance.randint(1, needs - 1)

    def attacks_in(self, command):
        """Lists the kind of gun for each attack of a command in the game by kind."""
        state = self.caught_up()
        return [
            firer if "/" in firer else state.units[firer].kind
            for firer, shots in command.shots.items()
            for _ in range(1 if firer.startswith("superheavy") else shots)
        ]

    def roll_separately(self, kinds, target, dice, told):
        """Fires separately. With the `dice` of each kind, the game by model takes them in any order."""
        guns = self.pick_guns(0, kinds)
        if dice is not None:
            self.chance.shuffle(guns)
            guns.sort(key=lambda gun, firers=tuple(each[1] for each in guns): firers.index(gun[1]))
        command, state = self.fire_command(guns, target, one_by_one=True), self.by_model
        whole = Fire(**command)
        rolled = [gun[0] for gun in guns if volley_attack(state, whole, {gun[1]: gun[2]}).needs_roll]
        if dice is None:
            faces = [self.chance.randint(1, 6) for _ in rolled]
        else:
            faces = [dice[kind].pop(self.chance.randrange(len(dice[kind]))) for kind in rolled]
        assert self.both(command, told, dice=(faces, faces if dice is None else ()))
