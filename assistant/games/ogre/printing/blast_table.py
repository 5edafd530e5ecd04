"""Tabulates what each ring of a blast does, for the blast template and the quick reference."""

from assistant.games.ogre.rules.rulebook.rule_tables import rule_tables
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER
from assistant.games.ogre.rules.state import State
from assistant.pdf.print_settings import PrintSettings


def blast_table(state: State, paper: PrintSettings) -> tuple[list[str], list[list[str]]]:
    """Returns the head and rows of the table, with this game's monsters. A dagger marks a house rule."""
    rings, (table,) = state.rules.blast.rings, rule_tables(state.rules)["OG-28"]
    rows = [[target, "gone", *odds] for target, *odds in table.rows]
    if not state.rules.house.blast_harms_scenery:
        # The rows for blocks and for hardened things come just before those for structures.
        end = len(rows) - len(state.rules.blast.structures)
        rows[end - 2][0], rows[end - 1][0] = "Town block", "Bridge, each Ogre weapon, treads"
    for key in dict.fromkeys(monster.kind for monster in state.monsters.values()):
        kind = state.rules.monsters[key]
        dice = [
            f"{n}d6" + "†" * bool(ring or key != PUBLISHED_MONSTER) for ring, n in enumerate(kind.blast_dice)
        ]
        rows.append([kind.name, *(dice + [""] * len(rings))[: len(rings)]])
    heads = [paper.exact_in_series(edge) for edge in rings]
    return ["Target, by cm" if paper.unit == "cm" else "Target", *heads], rows


def blast_notes(state: State) -> str:
    blast = state.rules.blast
    shifts = ", ".join(
        f"{terrain} {cover.infantry_rings}/{cover.other_rings}"
        for terrain, cover in state.rules.cover.items()
        if cover.infantry_rings or cover.other_rings
    )
    return (
        "X destroys with no roll. Outside the first ring, cover moves infantry/other units outward by rings: "
        f"{shifts or 'none'}; submerged {blast.submerged_rings}. A monster’s ring never shifts, and "
        f"submerged he takes half the dice.† Treads and SP take one roll for every {blast.points_per_roll} "
        f"or part, and each X or XX removes {blast.points_per_roll}."
        + " Woods and roads are not rolled for.†"
        * (not state.rules.house.blast_harms_scenery)
    )
