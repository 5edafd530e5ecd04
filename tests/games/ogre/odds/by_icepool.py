"""Calculates a volley at Godzilla independently, with icepool. The benchmarks time it too."""

import icepool

DEAD = (0, 0)


def healed(body, energy):
    points = min(energy, 60 - body)
    return body + points, energy - points


def icepool_volley(strengths, body, energy, heal):
    """Returns the chance of a kill, and the distributions of body, energy and Move as icepool dice."""
    heals = heal == "always"
    vitals = icepool.Die([healed(body, energy) if heals else (body, energy)])
    for strength in strengths:

        def attack(before, hits, strength=strength):
            if not hits:
                return before
            if before[0] <= strength:
                return DEAD
            after = before[0] - strength, before[1] + strength // 2
            return healed(*after) if heals else after

        vitals = vitals.map(attack, icepool.coin(1, 2 if strength >= 20 else 3), star=False)
    bodies = vitals.marginals[0]
    return vitals.probability(DEAD), bodies, vitals.marginals[1], bodies.map(lambda body: -(-body // 10))
