"""Chooses random commands: mostly ones that suit the current phase, and sometimes arbitrary ones."""

from typing import get_args

from assistant.games.ogre.rules.movement.photo_rolls import rolls_on_offer
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import HealOrder, Phase, Status

FITTING = {
    "setup": ["next_phase", "place", "deploy", "split", "mount", "reverse"],
    "recovery": ["recover", "reinforce", "roll_to_start", "next_phase"],
    "move": [
        "move",
        "move",
        "move",
        "overrun",
        "stomp",
        "split",
        "merge",
        "mount",
        "feed",
        "reinforce",
        "train_speed",
        "crash",
        "reverse",
        "place_by_photo",
        "next_phase",
        "next_phase",
    ],
    "fire": [
        "fire",
        "fire",
        "breathe",
        "launch",
        "heal",
        "train_speed",
        "cut_rails",
        "mend_rails",
        "correct_unit",
        "next_phase",
        "next_phase",
    ],
    "second_move": ["move", "next_phase"],
    "overrun": ["overrun_fire", "overrun_fire", "overrun_pass", "ram", "fight_out", "end_overrun", "heal"],
    "flight": ["intercept", "let_through", "blast"],
    "over": ["resume", "capture", "correct_monster", "correct_turn"],
}

RULE_CHANGES = [
    {"house": {"monster_eats": True, "tread_step": 1}},
    {"house": {"blast_harms_scenery": True}},
    {"house": {"energy_cap": 70, "town_shelters_monster": True}},
    {"units": {"mark-3": {"treads": 20}}},
    {"monsters": {"godzilla": {"body": 40}}},
]


class RandomPlayer:
    def __init__(self, chance, has_map):
        self.chance, self.has_map = chance, has_map

    def command(self, state):
        options = self._options(state)
        moment = (
            "over"
            if state.ending
            else "overrun"
            if state.overrun
            else "flight"
            if state.flight
            else state.phase
        )
        kind = self.chance.choice(FITTING[moment] if self.chance.random() < 0.7 else list(options))
        if kind == "place_by_photo" and (spots := self._into_the_woods(state)):
            return {"type": kind, "models": spots}
        kind = "roll_for_terrain" if rolls_on_offer(state) and self.chance.random() < 0.5 else kind
        return {"type": kind, **options[kind]()}

    def _into_the_woods(self, state):
        """Gives a photo's sightings that put the GEVs of the side in play in the woods, if there are any."""
        woods = [block.centre for block in state.ground.blocks.values() if block.kind in ("woods", "town")]
        gevs = [unit.id for unit in state.units.values() if (unit.side, unit.kind) == (state.side, "gev")]
        return {gev: {"at": self.chance.choice(woods)} for gev in gevs if woods and self.has_map}

    def _some(self, things, most=3):
        things = list(things)
        return self.chance.sample(things, min(len(things), self.chance.randint(1, most)))

    def _maybe(self, value, otherwise=None):
        return value if self.chance.random() < 0.3 else otherwise

    def _near(self, state, things):
        """Returns a point near one of `things`, which may be off the board."""
        east, south = getattr(state.models.get(self.chance.choice(things)), "at", None) or (24, 8)
        return [east + self.chance.uniform(-3, 3), south + self.chance.uniform(-3, 3)]

    def _options(self, state):
        pick, number, some, maybe = self.chance.choice, self.chance.randint, self._some, self._maybe
        units, blocks = list(state.units), [*state.ground.blocks] or ["nothing"]
        structures = [*state.structure_points] or ["nothing"]
        things = [*state.models, pick(structures), *some(blocks), *state.ground.bridges, "nothing"]
        standing = [model for model in state.models.values() if model.is_active]
        own = [model.id for model in standing if model.side == state.side] or things
        enemies = [model.id for model in standing if model.side != state.side] or things
        own, enemies = pick([own] * 9 + [things]), pick([enemies] * 4 + [things])
        groups = [unit.id for unit in state.units.values() if state.kind(unit).is_infantry and unit.is_active]
        launchers = [unit.id for unit in state.units.values() if unit.has_missile]
        firing, targets = (state.overrun.firing, state.overrun.targets) if state.overrun else (own, enemies)
        him = {"monster": pick([*state.monsters] or things)}
        ogres = [unit.id for unit in state.units.values() if state.kind(unit).is_ogre] or units or things
        units = units or things
        halves = [model.id for model in standing if state.is_train(model.id)] or things

        def parts(models, with_treads=()):
            """Picks, for each model, either the whole model or one of its parts."""
            for model in models:
                unit = state.units.get(model)
                names = [*unit.parts, *with_treads] if unit and unit.parts else []
                is_whole = not names or (not state.kind(unit).is_ogre and (with_treads or maybe(True)))
                yield model if is_whole else f"{model}/{pick(names)}"

        def aim(victims):
            return pick([*parts(victims, ["treads"])])

        def spot(by):
            return self._near(state, by) if self.has_map else None

        def stated(chance=maybe):
            return {
                "ranges": chance(
                    {thing: number(0, 26) / 2 for thing in some([*enemies, *things[:-1]], 6)}, {}
                ),
                "terrain": maybe({pick(enemies): pick(get_args(Terrain))}, {}),
            }

        def attack(firers, victims):
            firers = [*parts(some(firers, 4))]
            return {"firers": firers, "target": aim(victims), "shots": maybe({firers[0]: number(1, 2)}, {})}

        def move():
            to = {model: spot(pick([[model], enemies])) for model in some(maybe(halves, own))}
            via = maybe({model: [spot([model])] for model in to}, {})
            return {
                "to": to,
                "via": via,
                "by_road": maybe(True, False),
                "contact": maybe(maybe(some(enemies), [])),
            }

        options = {
            "next_phase": dict,
            "recover": dict,
            "roll_to_start": dict,
            "reinforce": lambda: {"force": maybe({"gev": number(1, 3)}), "at": maybe(spot(own))},
            "capture": lambda: {"units": some(units), "is_captured": maybe(False, True)},
            "train_speed": lambda: {"train": pick(halves), "speed": number(0, 15)},
            "reverse": lambda: {"train": pick(halves)},
            "crash": lambda: {"train": pick(halves), "enemies": maybe([], some(enemies))},
            "cut_rails": lambda: {"unit": pick(own)},
            "mend_rails": lambda: {"unit": pick(own)},
            "use_mines": lambda: {"is_on": pick([True, False])},
            "mine": lambda: {
                "models": some(own),
                "on_road": maybe(True, False),
                "bridge": maybe(pick([*state.ground.bridges, "no"])),
            },
            "mount": lambda: {"unit": pick(maybe(own, groups or units)), "vehicle": pick(maybe(halves, own))},
            "dismount": lambda: {
                "unit": pick([unit.id for unit in standing if getattr(unit, "rides", 0)] or units)
            },
            "hard_cover": lambda: {"unit": pick(units), "has_cover": pick([True, False])},
            "ram": lambda: {"rammer": pick(firing), "target": pick([*targets, *structures])},
            "feed": lambda: him | {"wreck": pick(ogres)},
            "enter": lambda: {"models": some(own), "terrain": pick(get_args(Terrain))},
            "dive": lambda: {"models": some(own, 1), "is_submerged": pick([True, False])},
            "fall": lambda: him | {"levels": number(1, 3), "onto": maybe(some(enemies), [])},
            "bridge_falls": lambda: {
                "models": some(own),
                "bridge": maybe(pick([*state.ground.bridges, "no"])),
            },
            "correct_travel": lambda: {
                "models": some(own),
                pick(["is_stuck", "is_berserk"]): maybe(True, False),
            },
            "set_rules": lambda: {"changes": pick(RULE_CHANGES), "from_standard": maybe(True, False)},
            "move": move,
            "leave": lambda: {"models": some(own, 1), "edge": maybe("east")},
            "place": lambda: {"to": {model: maybe(None, spot(things)) for model in some(own)}},
            "face": lambda: {"model": pick(things), "facing": self.chance.uniform(-720, 720)},
            "deploy": lambda: {"how": pick(["auto", "monsters", "by_hand"]) if self.has_map else "none"},
            "split": lambda: {"unit": pick(groups or units), "squads": number(1, 2)},
            "merge": lambda: {"units": some(groups[-3:])},
            "fire": lambda: (
                attack(own, enemies)
                | stated()
                | {"one_by_one": maybe(True, False), "near": maybe(some(things))}
                | {"lasers": maybe([unit for unit in enemies if "laser" in unit], [])}
            ),
            "breathe": lambda: him | {"target": aim(enemies), "strength": number(1, 9)} | stated(),
            "stomp": lambda: him | {"targets": some([*structures, *some(blocks)])},
            "heal": lambda: him | {"points": maybe(number(1, 9))},
            "standing_order": lambda: him | {"order": pick(get_args(HealOrder)), "body": number(0, 61)},
            "overrun": lambda: {"movers": some(own), "holders": some(enemies)} | stated(),
            "overrun_fire": lambda: (
                attack(firing, targets) | {"one_squad": maybe(True, False), "breath": maybe(number(1, 9))}
            ),
            "overrun_pass": dict,
            "fight_out": stated,
            "end_overrun": dict,
            "launch": lambda: (
                {"launcher": pick(launchers or units), "at": spot(things), "via": maybe([[9, 30]], [])}
                | stated()
            ),
            "intercept": lambda: {
                "by": pick([*parts(enemies)]),
                "energy": number(1, 9),
                "flown": maybe(number(0, 60)),
            },
            "let_through": dict,
            "blast": lambda: {"at": maybe(spot(things))} | stated(lambda given, _: given),
            "end_game": lambda: {"how": pick(["called", "unopposed"])},
            "resume": dict,
            "hand_over": lambda: {
                "side": pick([*state.scenario.teams]),
                "bot": pick(["smart", "dumb", None]),
            },
            "temper": lambda: him,
            "lay_photo": lambda: {"photo": "0" * 64, "corners": [[300, 0], [700, 0], [999, 500], [0, 500]]},
            "remove_photo": dict,
            "place_by_photo": lambda: {
                "models": {model: {"at": spot([model]), "doubt": 0.1} for model in some(things, 6)},
                "how": pick(["photo", "photo", "eye"]),
            },
            "roll_for_terrain": lambda: pick(
                [{"models": ids, "terrain": surface} for (surface, _), ids in rolls_on_offer(state).items()]
                or [{"models": some(things, 1), "terrain": "woods"}]
            ),
            "trust_map": lambda: {"is_on": pick([True, False])},
            "advice": lambda: {"is_on": pick([True, False])},
            "rename": lambda: {"labels": {pick(things): pick(["H1", "I9", "Red", "7", ""])}},
            "assign_card": lambda: {"model": pick(things), "card": pick(["blue-gev-2", "spare-1", None])},
            "add_models": lambda: {
                "kind": pick([*state.rules.units, *state.rules.monsters, *state.rules.monsters]),
                "side": maybe(pick([*state.scenario.teams])),
                "count": number(1, 4),
            },
            "remove_models": lambda: {"models": some(pick([firing, targets]), 2)},
            "take_hit": lambda: {"target": aim(enemies), "strength": number(1, 20)},
            "take_damage": lambda: him | {"points": number(1, 9)},
            "take_blast": lambda: him | {"dice": pick([2, 4, 8])},
            "attack": lambda: {
                "target": aim(enemies),
                "strength": number(1, 20),
                "near": maybe(some(own), []),
            },
            "spend_breath": lambda: him | {"energy": number(1, 9)},
            "absorb": lambda: him | {"energy": number(1, 9)},
            "set_boxes": lambda: {"target": aim([*ogres, *state.monsters]), "left": number(0, 3)},
            "stand_up": lambda: him,
            "next_turn": dict,
            "track": lambda: {"way": "map" if self.has_map else pick(["sheets", "tally"])},
            "move_on": lambda: {"side": pick([*state.scenario.teams]), "phase": pick(["move", "fire", None])},
            "correct_monster": lambda: (
                him
                | {
                    "body": number(0, 61),
                    "energy": maybe(number(0, 99)),
                    "is_down": maybe(True),
                    "has_left": False,
                    "craters": maybe([0]),
                }
            ),
            "correct_unit": lambda: (
                {
                    "unit": pick(units),
                    "status": maybe(pick(get_args(Status))),
                    "disabled_until": pick(["on_a_roll", "now", None]),
                    "squads": maybe(number(1, 3)),
                    "has_fired": pick([True, False, None]),
                    "has_missile": maybe(True),
                    "speed": maybe(maybe(number(0, 14))),
                }
                if maybe(False, True)
                else {
                    "unit": pick(ogres),
                    "treads": maybe(4, 0),
                    "parts": {"main": 0, "secondary": 0, "missile": maybe(1, 0), "ap": 0},
                }
            ),
            "correct_structure": lambda: {"structure": pick(structures), "points": number(0, 61)},
            "correct_blocks": lambda: {
                "blocks": some(blocks),
                "condition": pick(["standing", "damaged", "rubble"]),
            },
            "correct_turn": lambda: {
                "turn": number(1, 41),
                "side": pick([*state.scenario.teams]),
                "phase": pick(get_args(Phase)),
            },
            "catch_up": lambda: {
                "corrections": [
                    {"type": kind, **options[kind]()}
                    for kind in some(f"correct_{what}" for what in ("turn", "monster", "unit", "blocks"))
                ],
                "clears_map": not self.has_map,
            },
        }
        return options
