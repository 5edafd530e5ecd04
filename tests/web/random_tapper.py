"""Chooses random taps from those that any game's screen offers, favouring those that move play on."""

from collections import defaultdict
from string import ascii_uppercase

from tests.web.screen import Controls

HEXES = [f"{letter}{row}" for letter in ascii_uppercase[:16] for row in range(1, 12)]


def offered(html, rng):
    controls, at = Controls(html), [round(rng.uniform(14, 34), 2), round(rng.uniform(0, 18), 2)]
    yield from controls.gestures
    if "hex-map" in html or "data-grid" in html:
        yield {"tap": rng.choice(HEXES)}
    else:
        yield from ({"tap": piece, "at": at} for piece in controls.pieces)
        yield from ({"do": {"type": drag, "to": {piece: at}}} for drag, piece in controls.drags)


def any_gesture(html, rng):
    kinds = defaultdict(list)
    for gesture in offered(html, rng):
        kinds[*sorted(gesture), gesture.get("do", {}).get("type"), *gesture.get("set", ())].append(gesture)
    return rng.choice(kinds[rng.choices(list(kinds), map(_weight, kinds))[0]])


def _weight(kind):
    if {"dialog", "undo", "redo", "rewind", "concede", "clear", "pending"} & {*kind}:
        return 0.5
    return 10 if {"die", "roll", "anyway", "accept"} & {*kind} else 4 if {"tap", "do"} & {*kind} else 2
