"""Writes a short summary of a monster's rules for printing, with that monster's own numbers."""

from assistant.engine.formatting import counted, listed
from assistant.games.ogre.rules.combat.attack import monster_column
from assistant.games.ogre.rules.rulebook.movement_tables import MOVEMENT_TYPE_NAMES
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, Terrain
from assistant.pdf.print_settings import PrintSettings


def monster_rules(rules: Rulebook, kind: MonsterKind, paper: PrintSettings) -> list[tuple[str, str]]:
    """Returns a heading and a paragraph for each of a monster's rules. A dagger marks a house rule."""
    house, near, massed = rules.house, paper.exact(kind.breath_range), max(1, kind.massed_strength)
    defence = (
        f"{_to_hit(rules, kind, 1)}; at strength {kind.massed_strength} or more, "
        f"{_to_hit(rules, kind, massed)}. A hit removes its strength in body. D and AP do nothing."
    )
    if house.town_shelters_monster:
        defence += f" In a town: {_to_hit(rules, kind, 1, 'town')}; {_to_hit(rules, kind, massed, 'town')}.†"

    most, cost = kind.breath_energy, kind.breath_far_cost
    breath = f"To {near}, strength up to {most} at 1 energy a point."
    if kind.breath_far_range > kind.breath_range:
        breath += f" To {paper.exact(kind.breath_far_range)}, up to {most // cost}† at {cost} a point."
    breath += " As often as he can pay. In an overrun, once a round;"
    breath += f" beyond {near} from his head, {cost} a point."

    stomp = (
        f"Strength {kind.stomp}, free, in an overrun. In his move, {counted(house.town_stomps, 'stomp')} on "
        f"each block touched, where D counts as X, and {house.structure_stomps} on a structure.†"
    )
    ground = (
        f"Moves as {MOVEMENT_TYPE_NAMES[kind.moves_as]}, size {kind.size}. "
        f"Craters cost ×{kind.crater_cost:g}, and a level climbed {paper.exact(kind.climb_cost)}. "
        f"Ignores cliffs of {counted(kind.ignores_cliffs, 'level')}. Where swamp calls for a roll, "
        f"{rules.movement.mishap_roll} or less halts him for that turn only."
    )
    rings = zip(kind.blast_dice, rules.blast.rings, strict=False)
    missiles = (
        f"One shot within {paper.exact(kind.intercept_range)}: {kind.intercept_needs}+ on 2d6, "
        f"+1 for each {kind.intercept_energy_per_bonus} energy, of {most} at most. "
        f"A blast does {listed(f'{dice}d6 to {paper.exact(edge)}' for dice, edge in rings)}†"
        f"{', and as many dice feed him if he lives' * kind.absorbs_blasts}. "
        f"A direct hit knocks him down: {paper.exact(kind.stand_up_cost)} to stand."
    )
    headings = ("Defence", "Breath", "Stomp", "Energy", "Ground", "Missiles")
    paragraphs = (defence, breath, stomp, _energy_rules(rules, kind, paper), ground, missiles)
    return list(zip(headings, paragraphs, strict=True))


def _energy_rules(rules: Rulebook, kind: MonsterKind, paper: PrintSettings) -> str:
    shares = {0: "nothing", 0.5: "half its strength", 1: "its strength"}
    share = shares.get(kind.absorbs, f"{kind.absorbs:g} × its strength")
    text = "1 heals 1 body, at any time. A hit that he survives gives " + share
    text += ", rounded down" if kind.absorbs else ""
    if kind.reactor_energy:
        text += f"; a reactor {kind.reactor_energy} for each SP stomped"
    if kind.wreck_energy:
        text += f"; a wrecked Ogre {kind.wreck_energy} × its size, for {paper.exact(kind.wreck_move)} of Move"
        text += " unless he killed it in an overrun"
    if kind.crater_energy:
        text += f"; a whole turn in a crater up to {kind.crater_turns} turns old gives {kind.crater_energy}"
    text += "." if rules.house.energy_cap is None else f". He holds {rules.house.energy_cap} at most.†"
    return text + " Stomped units give their attack." * rules.house.monster_eats


def dumb_orders(rules: Rulebook, kind: MonsterKind, paper: PrintSettings) -> str:
    """Writes out the fixed orders that the dumb monster follows in solo play (house rule GZ-29)."""
    return (
        "He heals all he can as his turn starts, and only then, and never shoots at missiles. If he lost "
        f"{rules.house.berserk_damage} or more body since his last turn, on {rules.house.berserk_roll} or "
        "less he uses his whole Move straight at the unit that hurt him most. Otherwise he takes the "
        "cheapest way to his first aim that remains, and chases nothing faster. He stomps what he touches, "
        f"the highest attack first, and breathes once at each enemy within {paper.exact(kind.breath_range)}, "
        "nearest first, at twice its defence. With no aim left he leaves the way he came."
    )


def _to_hit(rules: Rulebook, kind: MonsterKind, strength: int, terrain: Terrain = "clear") -> str:
    column = monster_column(rules, kind, strength, terrain)
    odds, faces = column.odds, [face for face, result in enumerate(column.results, 1) if result != "NE"]
    if not faces:
        return f"{odds}, never hit"
    is_run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
    return f"{odds}, hit on {f'{faces[0]}–{faces[-1]}' if is_run else ', '.join(map(str, faces))}"
