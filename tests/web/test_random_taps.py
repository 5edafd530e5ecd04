"""Tests that whatever the play screen offers can be tapped, in any order."""

import random
from collections import defaultdict

import pytest

from tests.web.screen import Device

TAPS = 200


def kind_of(gesture):
    return (*sorted(gesture), gesture.get("do", {}).get("type"), *sorted(gesture.get("set", ())))


def offered(device, rng):
    controls, at = device.controls, [round(rng.uniform(14, 34), 2), round(rng.uniform(0, 18), 2)]
    yield from controls.gestures
    yield from ({"tap": piece, "at": at} for piece in controls.pieces)
    yield from ({"do": {"type": drag, "to": {piece: at}}} for drag, piece in controls.drags)
    yield from ({"at": at, "handle": handle} for handle in controls.handles)
    if controls.pieces:
        yield {"at": at}


def weight(kind):
    """Weights a kind of tap, favouring those that move an attack forward."""
    return 8 if {"tap", "die", "roll", "anyway", "picked", "breath", "launch"} & {*kind} else 1


@pytest.mark.parametrize(
    ("seed", "scenario", "deployment"),
    [
        (1, "tokyo", None),
        (2, "tokyo-ogre", "none"),
        (3, "party-crasher", "by_hand"),
        (4, "duel-redux", None),
        (5, "ogre-attack", "none"),
        (6, "monster-fight", None),
    ],
)
@pytest.mark.long
def test_every_offered_tap_is_answered_with_a_screen(
    client, service, seed, scenario, deployment, monkeypatch
):
    monkeypatch.setattr("secrets.token_bytes", random.Random(seed).randbytes)
    tap_at_random(Device.at_new_game(client, service, scenario, deployment=deployment), random.Random(seed))


@pytest.mark.long
def test_so_is_every_tap_against_the_tablet(client, service, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", random.Random(7).randbytes)
    bots = {"ogre": "smart", "godzilla": "dumb"}
    tap_at_random(Device.at_new_game(client, service, "duel-redux", bots=bots), random.Random(7), TAPS // 2)


def tap_at_random(device, rng, taps=TAPS):
    for _ in range(taps):
        kinds = defaultdict(list)
        for gesture in offered(device, rng):
            kinds[kind_of(gesture)].append(gesture)
        (kind,) = rng.choices(list(kinds), map(weight, kinds))
        gesture = rng.choice(kinds[kind])
        assert "None" not in device.send(**gesture), gesture
    assert device.revision > 5
