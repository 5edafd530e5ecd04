"""Plays a game through its screen and its API, with valid, generated and mutated input."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import count

from assistant.games import GAMES
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from tests.fuzz.contract import SCHEMAS, resolve_ref
from tests.random_game import RANDOM_PLAYERS
from tests.web.screen import Controls

_request_ids = count()
_SHARED = ("note", "undo", "redo", "rewind", "accept_or_decline")
_ENDINGS = ("concede", "end_game")


@cache
def _frame_schemas(kind):
    frame = GAMES.pages(kind).play
    return frame.draft.model_json_schema(), frame.gesture.model_json_schema()


def start_game(trial, generator, scenario):
    """Starts a game with a generated set-up if one is accepted, and otherwise with the default."""
    setup = SCHEMAS[f"{trial.service.scenario(scenario).game}.Setup"]
    generator.learn(trial.service.scenario(scenario).model_dump(mode="json", include={"sides"}))
    for tries_left in reversed(range(generator.rng.choice((1, 6)))):
        body = {
            "scenario": scenario,
            "name": generator.word("name"),
            "setup": generator.for_schema(setup, SCHEMAS),
        }
        response = trial.post("/api/games", json=body if tries_left else {"scenario": scenario})
        if response and response.is_accepted:
            return GameFuzzer(trial, generator, response.json["id"])
    return None


class GameFuzzer:
    def __init__(self, trial, generator, game_id):
        self.trial, self.generator, self.rng = trial, generator, generator.rng
        self.page, self.api = f"/games/{game_id}", f"/api/games/{game_id}"
        self.game_id, self.kind = game_id, trial.service.kind_of(game_id)
        self.draft, self.controls, self.tokens = {}, Controls(""), {}
        seats = trial.service.open(game_id).seats
        for seat in seats.all if seats else ():
            taken = trial.post(f"{self.api}/seats", json={"action": "take", "seat": seat})
            self.tokens[seat] = taken.json["token"] if taken else ""
        self._learn_from(trial.get(self.api))
        trial.get(self.page)
        self.touch({})

    @property
    def dialogs(self):
        return GAMES.pages(self.kind).play.draft.dialogs

    def play(self, moves):
        ways = {
            self.tap: 5,
            self.send_sensible: 7,
            self.send_generated: 6,
            self.send_mutated_command: 1,
            self.send_mutated_tap: 3,
            self.send_side_request: 1,
        }
        for way in self.rng.choices([*ways], ways.values(), k=moves):
            way()
        return self

    def tap(self):
        self.touch(self._offered())

    def send_mutated_tap(self):
        generator, gesture = self.generator, self._offered()
        draft, generated = (
            generator.for_schema(each, each.get("$defs")) for each in _frame_schemas(self.kind)
        )
        draft = {name: value for name, value in draft.items() if name not in ("seat", "moment")}
        match self.rng.randrange(4):
            case 0:
                self.touch(generator.mutated(gesture))
            case 1:
                self.touch(gesture, generator.mutated(self.draft))
            case 2:
                self.touch(self.rng.choice((gesture, {})), self.draft | draft)
            case 3:
                self.touch(generated)

    def send_generated(self):
        rng, own = self.rng, [resolve_ref(each) for each in SCHEMAS[f"{self.kind}.Command"]["anyOf"]]
        schemas = [*own, *(SCHEMAS[name] for name in _SHARED)]
        (schema,) = rng.choices(schemas, [0.1 if each["title"].endswith(_ENDINGS) else 1 for each in schemas])
        for _ in range(3):
            if self.send(self.generator.for_schema(schema, SCHEMAS)):
                break

    def send_sensible(self):
        """Sends a sensible command from the game's random player, which may fail on an unusual state."""
        state, command = self.trial.service.open(self.game_id, self._token()).state, None
        with suppress(Exception):
            command = json.loads(json.dumps(RANDOM_PLAYERS[self.kind](state, self.rng)))
        if command and not (self.rng.random() < 0.5 and self.send(self.generator.mutated(command))):
            self.send(command)

    def send_mutated_command(self):
        """Sends a mutated command. In Ogre it may mutate the rulebook instead, and play goes
        on under that.
        """
        if self.kind == "ogre" and self.rng.random() < 0.5:
            rules = rules_as_dict(self.trial.service.open(self.game_id).state.rules)
            for _ in range(3):
                self.send({"type": "set_rules", "changes": self.generator.mutated(rules)})
            return
        offered = [gesture["do"] for gesture in self.controls.gestures if gesture.get("do")]
        self.send(self.generator.mutated(self.rng.choice(offered or [{"type": "next_phase"}])))

    def send_side_request(self):
        generator, trial = self.generator, self.trial
        if self.kind == "ogre":
            trial.post(f"{self.page}/path", json=generator.for_schema(SCHEMAS["ogre.move"], SCHEMAS))
            trial.post(f"{self.page}/advice", json={"revision": self._revision(), "draft": self.draft})
        else:
            change = generator.for_schema(SCHEMAS["SeatChange"], SCHEMAS)
            self._learn_from(trial.post(f"{self.api}/seats", json=change))

    def send(self, command):
        """Sends a command, overruling objections and rolling dice. Returns whether it was applied."""
        rng, token = self.rng, self._token()
        body = {"request_id": f"r{next(_request_ids)}", "revision": self._revision(), "command": command}
        body = self.generator.mutated(body) if self.generator.is_wild() else body
        for _ in range(4):
            response = self.trial.post(f"{self.api}/commands", json=body, headers={"Kaiju-Seat": token})
            reply = response.json if response else {}
            if reply.get("code") == "objection":
                body["anyway"] = [*body.get("anyway", ()), *(each["code"] for each in reply["objections"])]
            elif reply.get("code") == "needs_dice" and rng.random() < 0.5:
                totals = (rng.randint(each["count"], 6 * each["count"]) for each in reply["rolls"])
                body["dice"] = [*body.get("dice", ()), *totals]
            elif reply.get("code") == "needs_dice":
                body["roll"] = True
            else:
                break
        if not (response and response.is_accepted):
            return False
        self.trial.findings.accepted[self.kind, str(body["command"].get("type"))] += 1
        self._learn_from(response)
        if reply.get("request"):
            self.send({"type": "accept"})
        self.touch({})
        return True

    def touch(self, gesture, draft=None):
        body = {"request_id": f"r{next(_request_ids)}", "revision": self._revision(), "gesture": gesture}
        self.trial.client.set_cookie("kaiju_seat", self._token())
        response = self.trial.post(f"{self.page}/screen", json={**body, "draft": draft or self.draft})
        if response and response.is_accepted:
            self.draft, self.controls = response.json["draft"], Controls(response.json["html"])
            self.generator.learn([self.controls.gestures, self.controls.pieces, self.draft])
        elif draft is None:
            self.draft = {}

    def _offered(self):
        rng, controls, kinds = self.rng, self.controls, defaultdict(list)
        at = [round(rng.uniform(0, 40), 2), round(rng.uniform(0, 24), 2)]
        for gesture in controls.gestures:
            kinds[*gesture, gesture.get("do", {}).get("type"), *gesture.get("set", ())].append(gesture)
        kinds["piece",] = [
            {"tap": piece} | ({"at": at} if self.kind == "ogre" else {}) for piece in controls.pieces
        ]
        kinds["drag",] = [{"do": {"type": drag, "to": {piece: at}}} for drag, piece in controls.drags]
        choices = [kind for kind, gestures in kinds.items() if gestures and not {*_ENDINGS} & {*kind}]
        weights = [
            5 if {"tap", "piece", "die", "roll", "anyway", "next_phase"} & {*kind} else 1 for kind in choices
        ]
        return rng.choice(kinds[rng.choices(choices, weights)[0]]) if choices else {}

    def _revision(self):
        return self.trial.service.revision(self.game_id)

    def _token(self):
        """Returns a seat's token: usually that of the seat that must act."""
        if not self.tokens:
            return ""
        if self.generator.is_wild():
            return self.rng.choice(["", *self.tokens.values()])
        return self.tokens[self.trial.service.open(self.game_id).seats.awaited or next(iter(self.tokens))]

    def _learn_from(self, response):
        if response and response.is_accepted:
            self.generator.learn(response.json["state"])
