"""Formats a rulebook's stats as tables for players to read, grouped by the rule that each belongs to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.engine.rule_text import RuleTable
from assistant.engine.text import capitalized, inches, join_text, say
from assistant.games.ogre.rules.rulebook.movement_tables import movement_tables
from assistant.games.ogre.rules.rulebook.stats import BlastRow, MonsterKind, Rulebook, UnitKind
from assistant.games.ogre.rules.victory.conditions import Victory
from assistant.games.ogre.rules.victory.victory_tables import victory_tables

# OG-13: these cells in the table of units are house rules, and not the hex game's values.
HOUSE_RULE_COLUMNS = {
    "truck": ("Move",),
    "hovertruck": ("Defence", "Move", "2nd move"),
    "command-post": ("Size",),
    "hardened-command-post": ("Defence", "Size"),
    "militia": ("Attack", "Range", "Defence", "Move"),
    "train": ("Size",),
    "cruise-missile": ("Points",),
    "laser-turret": ("Defence", "Size", "Points"),
    "laser-tower": ("Defence", "Size", "Points"),
}


def rule_tables(rules: Rulebook, victory: Victory | None = None) -> dict[str, list[RuleTable]]:
    """Gives the tables by rule id. The verdicts belong to a scenario, so they need its `victory`."""
    godzilla = rules.monsters["godzilla"]
    tables = {
        "OG-3": [_combat_table(rules)],
        "OG-11": [_cover_table(rules)],
        "OG-13": [_unit_table(rules)],
        "OG-14": [_part_table(rules)],
        "OG-15": [_ogre_table(rules)],
        "OG-21": [_ram_table(rules)],
        "OG-27": [_interception_table(rules)],
        "OG-28": [_blast_table(rules)],
        "OB-16": [_speed_table(rules)],
        "OB-18": [_mine_table(rules)],
        "GZ-4": [_move_table(godzilla)],
        "GZ-21": [_blast_dice_table(rules, godzilla)],
    }
    return tables | movement_tables(rules) | (victory_tables(victory) if victory else {})


def _combat_table(rules: Rulebook) -> RuleTable:
    *odds, best = (column.odds for column in rules.columns)
    rows = tuple((str(face + 1), *(column.results[face] for column in rules.columns)) for face in range(6))
    return RuleTable(("Die", *odds, f"{best} and up"), rows, "published")


def _cover_table(rules: Rulebook) -> RuleTable:
    rows = []
    for terrain, cover in rules.cover.items():
        least = f"; defence 0 becomes {cover.least_defence}" if cover.least_defence else ""
        infantry = f"marines ×{cover.marines}" if cover.marines > cover.infantry else f"×{cover.infantry}"
        rows.append((terrain.capitalize(), infantry, f"×{cover.others}{least}"))
    return RuleTable(("Terrain", "Infantry", "Others"), tuple(rows), "hex")


def _unit_table(rules: Rulebook) -> RuleTable:
    head = ("Unit", "Attack", "Range", "Defence", "Move", "2nd move", "Size", "Points", "Carries")
    rows = tuple(
        tuple(
            cell + " (house)"
            if column in (head[:1] if kind.like else HOUSE_RULE_COLUMNS.get(key, ()))
            else cell
            for column, cell in zip(head, _unit_row(rules, kind), strict=True)
        )
        for key, kind in rules.units.items()
        if not kind.is_ogre
    )
    return RuleTable(head, rows, "hex")


def _unit_row(rules: Rulebook, kind: UnitKind) -> tuple[str, ...]:
    if kind.is_off_board:
        return (f"{kind.name} (off the board)", "", "any", "", "", "", "", str(kind.cost), "")
    if kind.arms_train:
        guns = [rules.parts[part] for part in kind.weapons]
        attack, reach = ", ".join(str(gun.attack) for gun in guns), (inches(gun.range) for gun in guns)
        return (kind.name, attack, join_text(", ", reach), "", "", "", "", str(kind.cost), "")
    points = f"{kind.points} + {kind.missile_points}" if kind.missile_points else str(kind.points)
    return (
        f"{kind.name} (a squad)" if kind.is_infantry else kind.name + " (each half)" * kind.is_train,
        f"{kind.overrun_attack} when overrun" if kind.overrun_attack else str(kind.attack),
        inches(kind.range) if kind.range else "",
        f"{kind.structure_points} SP" if kind.laser else str(kind.defence),
        inches(kind.move),
        inches(kind.second_move) if kind.second_move else "",
        str(kind.size),
        points if kind.is_for_sale else "by scenario",
        f"{kind.carries or ''}{' size points' * kind.is_train}"
        + f", or {kind.carries_militia} of militia" * bool(kind.carries_militia),
    )


def _speed_table(rules: Rulebook) -> RuleTable:
    trains = rules.trains
    rows = tuple((inches(trains.least_at(most)), inches(most)) for most in trains.speeds)
    return RuleTable(("At least", "At most"), rows, "hex")


def _mine_table(rules: Rulebook) -> RuleTable:
    mines = rules.mines
    rows = (
        ("Anything on a mined road", "always"),
        ("An Ogre that is not warned", f"{mines.under_ogre} or more"),
        ("A monster (house)", f"{mines.under_ogre} or more"),
        ("Any other", f"{mines.explodes_on} or more"),
    )
    return RuleTable(("Under", "It explodes on"), rows, "hex")


def _part_table(rules: Rulebook) -> RuleTable:
    rows = tuple(
        (part.word, str(part.attack), inches(part.range), str(part.defence or ""), str(part.points or ""))
        for part in rules.parts.values()
    )
    treads = ("Tread", "", "", "", str(rules.tread_points))
    return RuleTable(("Part", "Attack", "Range", "Defence", "Points (published)"), (*rows, treads), "hex")


def _ogre_table(rules: Rulebook) -> RuleTable:
    parts = {key: part.word for key, part in rules.parts.items() if part.defence}
    rows = tuple(
        (
            kind.name + " (house)" * bool(kind.like),
            *(str(kind.weapons.get(part, "")) for part in parts),
            *(str(kind.stored or ""), str(kind.treads), inches(kind.move), str(kind.size), str(kind.points)),
        )
        for kind in rules.units.values()
        if kind.is_ogre
    )
    return RuleTable(("Ogre", *parts.values(), "Stored", "Treads", "Move", "Size", "Points"), rows, "hex")


def _ram_table(rules: Rulebook) -> RuleTable:
    names: dict[tuple[str, str], list[str]] = {}
    for kind in rules.units.values():
        if kind.ram_damage:
            structure = f"{kind.ram_structure_dice}d6" if kind.ram_structure_dice else "none"
            names.setdefault((kind.ram_damage, structure), []).append(kind.name)
    rows = tuple((", ".join(kinds), *damage) for damage, kinds in names.items())
    return RuleTable(("Rammer", "Treads or body lost", "SP lost"), rows, "hex")


def _interception_table(rules: Rulebook) -> RuleTable:
    missiles, parts = rules.missiles, (part for part in rules.parts.values() if part.intercept_needs)
    rows = (
        (f"Vehicle with attack 1–{missiles.strong_attack - 1}", str(missiles.weak_needs)),
        (f"Vehicle with attack {missiles.strong_attack} or more", str(missiles.strong_needs)),
        ("Each squad", str(missiles.squad_needs)),
        *(
            (f"Ogre {part.name}" if part.defence else capitalized(part.name), str(part.intercept_needs))
            for part in parts
        ),
        ("Laser", str(missiles.laser_needs)),
    )
    return RuleTable(("Interceptor", "Needs"), rows, "hex")


def _blast_table(rules: Rulebook) -> RuleTable:
    blast = rules.blast
    rings = blast.rings[1:]
    targets = [
        ("Defence 0; any GEV", blast.fragile),
        *((f"Vehicle, defence {span}", odds) for span, odds in _spans(blast.vehicles)),
        ("Each squad", blast.squad),
        ("Town block, woods", blast.block),
        ("Road, bridge, each Ogre weapon, treads", blast.hardened),
        *((f"Structure, SP {span}", odds) for span, odds in _spans(blast.structures)),
    ]
    rows = tuple((target, *(*odds, *[""] * len(rings))[: len(rings)]) for target, odds in targets)
    return RuleTable(("Target", *(say("to {}", inches(edge)) for edge in rings)), rows, "hex")


def _spans(rows: Sequence[BlastRow]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yields the values that each blast table row covers ("2", "21–50" or "3 or more"), and its odds."""
    for row, following in pairwise(rows):
        most = following.least - 1
        yield str(most) if most == row.least else f"{row.least}–{most}", row.odds
    yield f"{rows[-1].least} or more", rows[-1].odds


def _move_table(species: MonsterKind) -> RuleTable:
    step = species.body_per_inch
    rows = tuple(
        (f"{least}–{min(least + step - 1, species.body)}", inches(species.move_at(least)))
        for least in reversed(range(1, species.body + 1, step))
    )
    return RuleTable(("Body", "Move"), rows, "published")


def _blast_dice_table(rules: Rulebook, species: MonsterKind) -> RuleTable:
    rows = tuple(
        (say("to {}", inches(edge)), str(dice) if ring else f"{dice} (published)")
        for ring, (edge, dice) in enumerate(zip(rules.blast.rings, species.blast_dice, strict=False))
    )
    return RuleTable(("Ring", "Dice"), rows, "house")
