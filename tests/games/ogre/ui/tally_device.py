"""Plays the Tally view without a browser, by pressing only the buttons that the screen offers."""

import json
import re
from html import unescape

from assistant.games.ogre.rules.tally.move_on import action_of
from tests.web.screen import Device


class TallyDevice(Device):
    @classmethod
    def start(cls, client, service, scenario="tokyo", **setup):
        device = cls.at_new_game(client, service, scenario, **{"tracking": "tally", **setup})
        device.service = service
        return device

    @property
    def state(self):
        return self.service.open(self.game_id).state

    @property
    def text(self):
        return self.controls.text

    @property
    def moment(self):
        return self.state.turn, self.state.side, self.state.phase

    def part(self, region):
        """Gives the words in one part of the screen, such as "action" or "last"."""
        (html,) = (
            part
            for part in re.split(r"(?=<\w+ id=\"[\w-]+\"[^>]* data-region)", self.html)
            if f'id="{region}"' in part[:40]
        )
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())

    def count(self, of, key, number):
        counts = (gesture for gesture in self.controls.gestures if "count" in gesture)
        wanted = (of, key, number)
        return self.send(
            **next(
                each for each in counts if tuple(map(each["count"].get, ("of", "key", "number"))) == wanted
            )
        )

    def fire(self, **kinds):
        for kind, number in kinds.items():
            self.count("guns", kind.replace("_", "-"), number)

    def hit_buttons(self, kind):
        actions = ((each, action_of(each.get("do", {}))) for each in self.controls.gestures)
        return {action["hits"][kind]: each for each, action in actions if kind in action.get("hits", ())}

    def hits(self, kind, number):
        return self.send(**self.hit_buttons(kind)[number])

    def most(self, of, key):
        counts = (gesture["count"] for gesture in self.controls.gestures if "count" in gesture)
        return max((each["number"] for each in counts if (each["of"], each["key"]) == (of, key)), default=0)

    def tap(self, kind):
        """Taps the card whose first unit, structure or block has an id that starts with `kind`."""
        taps = (gesture for gesture in self.controls.gestures if gesture.get("tap", "").startswith(kind))
        return self.send(**next(taps))

    def press(self, words):
        """Presses the first button whose words begin so, looking in the panel before the rest."""
        command, (before, _, panel) = None, self.html.partition('<section id="action"')
        for match in re.finditer(
            r"data-command='([^']*)'|<button([^>]*)>(.*?)</button>", panel + before, re.DOTALL
        ):
            command = json.loads(match[1]) if match[1] else command
            label = " ".join(unescape(re.sub(r"<[^>]*>", "", match[3] or "")).split())
            if (
                match[2]
                and label.startswith(words)
                and (found := re.search(r"data-(act|answer)=(['\"])(.*?)\2", match[2]))
            ):
                gesture = json.loads(found[3])
                return self.send(**gesture, **({"do": command} if found[1] == "answer" else {}))
        raise AssertionError(f"No button says “{words}”: {self.text}")

    def breathe(self, strength):
        assert {"set": {"breath": strength}} in self.controls.gestures
        self.send(set={"breath": strength})

    def dice(self, *totals):
        """Taps each total in the first row of dice that still needs one."""
        for total in totals:
            entered = self.draft.get("pending", {}).get("dice", ())
            self.roll(total, len(entered))

    def left(self, kind, side=None):
        units = (
            unit for unit in self.state.units.values() if unit.kind == kind and side in (None, unit.side)
        )
        return sum(unit.squads for unit in units if unit.is_active)

    @property
    def vitals(self):
        return self.state.monsters["godzilla"].body, self.state.monsters["godzilla"].energy
