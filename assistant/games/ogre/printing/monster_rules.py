"""A monster's rules with his own figures, in few enough words for paper. Lengths are in inches."""

from assistant.engine.formatting import counted, listed
from assistant.engine.text import say
from assistant.games.ogre.rules.combat.attack import monster_column
from assistant.games.ogre.rules.rulebook.figures import MonsterKind, Rulebook, Terrain
from assistant.games.ogre.rules.rulebook.movement_tables import MOVEMENT_TYPE_NAMES
from assistant.pdf.paper_size import exact_inches


def monster_rules(rules: Rulebook, kind: MonsterKind) -> list[tuple[str, str]]:
    """A dagger marks a house rule."""
    near, far, house = exact_inches(kind.breath_range), exact_inches(kind.breath_far_range), rules.house
    far_breath = (
        f" To {far}, up to {kind.breath_energy // kind.breath_far_cost}† at {kind.breath_far_cost} a point."
    )
    share = {0: "nothing", 0.5: "half its strength", 1: "its strength"}.get(
        kind.absorbs, f"{kind.absorbs:g} × its strength"
    )
    dice = [
        say("{}d6 to {}", n, exact_inches(edge))
        for n, edge in zip(kind.blast_dice, rules.blast.rings, strict=False)
    ]
    least, massed = 1, max(1, kind.massed_strength)
    shelter = f" In a town: {_to_hit(rules, kind, least, 'town')}; {_to_hit(rules, kind, massed, 'town')}.†"
    meals = {
        f"a reactor {kind.reactor_energy} for each SP stomped": kind.reactor_energy,
        say(
            "a wrecked Ogre {} × its size, for {} of Move unless he killed it in an overrun",
            kind.wreck_energy,
            exact_inches(kind.wreck_move),
        ): kind.wreck_energy,
        f"a whole turn in a crater up to {kind.crater_turns} turns old gives {kind.crater_energy}": (
            kind.crater_energy
        ),
    }
    cap = "" if house.energy_cap is None else f" He holds {house.energy_cap} at most.†"
    return [
        (
            "Defence",
            f"{_to_hit(rules, kind, least)}; at strength {kind.massed_strength} or more, "
            f"{_to_hit(rules, kind, massed)}. A hit removes its strength in body. D and AP do nothing."
            + shelter
            * house.town_shelters_monster,
        ),
        (
            "Breath",
            f"To {near}, strength up to {kind.breath_energy} at 1 energy a "
            f"point.{far_breath * (kind.breath_far_range > kind.breath_range)} As often as he can pay."
            f" In an overrun, once a round; beyond {near} from his head, {kind.breath_far_cost} a point.",
        ),
        (
            "Stomp",
            f"Strength {kind.stomp}, free, in an overrun. In his move, "
            f"{counted(house.town_stomps, 'stomp')} on each block touched, where D counts as X, and "
            f"{house.structure_stomps} on a structure.†",
        ),
        (
            "Energy",
            f"1 heals 1 body, at any time. A hit that he survives gives {share}"
            f"{', rounded down' * bool(kind.absorbs)}"
            f"{''.join(f'; {meal}' for meal, energy in meals.items() if energy)}.{cap}"
            + " Stomped units give their attack."
            * house.monster_eats,
        ),
        (
            "Ground",
            say(
                "Moves as {}, size {}. Craters cost ×{}, and a level climbed {}. Ignores cliffs of {}. Where "
                "swamp calls for a roll, {} or less halts him for that turn only.",
                MOVEMENT_TYPE_NAMES[kind.moves_as],
                kind.size,
                f"{kind.crater_cost:g}",
                exact_inches(kind.climb_cost),
                counted(kind.ignores_cliffs, "level"),
                rules.movement.mishap_roll,
            ),
        ),
        (
            "Missiles",
            say(
                "One shot within {}: {}+ on 2d6, +1 for each {} energy, of {} at most. A blast does {}†{}. A "
                "direct hit knocks him down: {} to stand.",
                exact_inches(kind.intercept_range),
                kind.intercept_needs,
                kind.intercept_energy_per_bonus,
                kind.breath_energy,
                listed(dice),
                ", and as many dice feed him if he lives" * kind.absorbs_blasts,
                exact_inches(kind.stand_up_cost),
            ),
        ),
    ]


def dumb_orders(rules: Rulebook, kind: MonsterKind) -> str:
    """GZ-29, which is a house rule."""
    return say(
        "He heals all he can as his turn starts, and only then, and never shoots at missiles. If he "
        "lost {} or more body since his last turn, on {} or less he uses his whole Move straight at "
        "the unit that hurt him most. Otherwise he takes the cheapest way to his first aim that "
        "remains, and chases nothing faster. He stomps what he touches, the highest attack first, and"
        " breathes once at each enemy within {}, nearest first, at twice its defence. With no aim "
        "left he leaves the way he came.",
        rules.house.berserk_damage,
        rules.house.berserk_roll,
        exact_inches(kind.breath_range),
    )


def _to_hit(rules: Rulebook, kind: MonsterKind, strength: int, terrain: Terrain = "clear") -> str:
    column = monster_column(rules, kind, strength, terrain)
    odds, faces = column.odds, [face for face, result in enumerate(column.results, 1) if result != "NE"]
    if not faces:
        return f"{odds}, never hit"
    is_run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
    return f"{odds}, hit on {f'{faces[0]}–{faces[-1]}' if is_run else ', '.join(map(str, faces))}"
