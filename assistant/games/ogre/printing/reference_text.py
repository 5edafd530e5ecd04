"""Writes the text of the quick reference sheet, with this game's numbers. A dagger marks a house rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.formatting import counted
from assistant.engine.rule_text import RULE_SOURCE_NAMES, RuleTable
from assistant.games.ogre.pictures import picture_of_kind
from assistant.games.ogre.printing.battle_rules import battle_rules
from assistant.games.ogre.printing.blast_table import blast_notes, blast_table
from assistant.games.ogre.printing.monster_rules import monster_rules
from assistant.games.ogre.rules.movement.terrain_costs import MOVEMENT_TYPES, OBSTACLE_LINES, SURFACES, Going
from assistant.games.ogre.rules.rulebook.movement_tables import MOVEMENT_TYPE_NAMES
from assistant.games.ogre.rules.rulebook.rule_tables import HOUSE_RULE_COLUMNS, rule_tables
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER
from assistant.games.ogre.rules.state import State
from assistant.pdf.print_settings import PrintSettings

TopicTable = tuple[Sequence[str], Sequence[Sequence[str]]]
TopicLine = str | tuple[str, str]
_BOTH = "published, hex game"


@dataclass(frozen=True, slots=True)
class ReferenceTopic:
    """One section of the quick reference sheet. `rules` are the ids of its rules, the main one first."""

    title: str
    rules: tuple[str, ...]
    source: str
    lines: Sequence[TopicLine]
    table: TopicTable | None = None
    pictures: Sequence[str] = ()


def reference_topics(state: State, paper: PrintSettings) -> list[ReferenceTopic]:
    """Lists the reference's topics, leaving out what no model in this game can use."""
    tables = {rule: _in_paper_unit(paper, table) for rule, (table, *_) in rule_tables(state.rules).items()}
    kinds = [state.kind(unit) for unit in state.units.values()]
    return [
        *_combat_topics(state, paper, tables),
        *_unit_topics(state, paper),
        *_weapon_topics(state, paper) * any(kind.weapons or kind.is_ogre for kind in kinds),
        *_ram_topics(state),
        *_monster_topics(state, paper),
        *_terrain_topics(state, paper, tables),
        *_missile_topics(state, paper, tables) * any(kind.missile_points for kind in kinds),
        *(
            ReferenceTopic(rule_texts()[rule].title, (rule,), _sources_of(rule), [text])
            for rule, text in battle_rules(state, paper).items()
        ),
    ]


def _sources_of(rule: str) -> str:
    return ", ".join(RULE_SOURCE_NAMES[source] for source in rule_texts()[rule].sources if source != "house")


def _in_paper_unit(paper: PrintSettings, table: RuleTable) -> TopicTable:
    return table.head, [[paper.words(cell) for cell in row] for row in table.rows]


def _combat_topics(state: State, paper: PrintSettings, tables: dict[str, TopicTable]) -> list[ReferenceTopic]:
    rules, house = state.rules, state.rules.house
    disabled = "Disables a vehicle, or destroys one that is disabled. Infantry lose a squad."
    combat: list[TopicLine] = [
        "Divide attack by defence, rounding in the target’s favour. Range is centre to centre, or to the "
        "nearest edge of a structure or block.†",
        ("D", f"{disabled} Nothing to an Ogre."),
        ("X, XX", "Destroy a vehicle, a whole group or an Ogre’s part. X leaves a hulk."),
        (
            "Spillover",
            f"Other units within {paper.exact(house.spillover_radius)}† take half the strength: D is "
            "nothing, X or XX is D. None from breath, lasers or overruns, or on the firer, Ogres, monsters "
            "and structures.",
        ),
    ]
    turn = (
        "Each side in order: recovery, move (with overruns), fire, GEV move. A unit disabled in an enemy "
        "turn misses its next turn; by fire in its own, it recovers in its next; by terrain, on a roll of "
        f"{rules.terrain_recovery_roll}+."
    )
    overrun = (
        f"It starts within {paper.exact(house.overrun_radius)}† of an enemy, or on touching a monster. The "
        "side that did not move fires first, and alone has cover. Then alternate. D counts as X, but not "
        "on Ogres or monsters. Infantry, Ogre weapons, AP and lasers fire double, and disabled units half. "
        "Squads are single "
        f"targets{', but a monster may attack a whole group†' * house.monster_hits_groups}. The breath keeps "
        "its range bands. If neither side can ever finish the other, it ends.†"
    )
    odds = [column.odds for column in rules.columns]
    head = ["Die", *(f"<{least}" for least in odds[1:2]), *odds[1:-1], f"{odds[-1]}+"]
    return [
        ReferenceTopic("The turn", ("OG-1", "OG-5"), _BOTH, [turn]),
        ReferenceTopic("Combat", ("OG-3", "OG-9"), _BOTH, combat, (head, tables["OG-3"][1])),
        ReferenceTopic("Overruns", ("OG-20", "OG-19"), _BOTH, [overrun]),
    ]


def _unit_topics(state: State, paper: PrintSettings) -> list[ReferenceTopic]:
    rows, pictures, fielded = [], [], {unit.kind for unit in state.units.values()}
    for key, kind in state.rules.units.items():
        if key in fielded and not (kind.is_ogre or kind.is_off_board or kind.arms_train):
            cells = {
                "Attack": str(kind.attack or (f"({kind.overrun_attack})" if kind.overrun_attack else "–")),
                "Range": paper.exact(kind.range) if kind.range else "–",
                "Defence": f"{kind.structure_points} SP" if kind.laser else str(kind.defence),
                "Move": paper.exact(kind.move) if kind.move else "–",
                "2nd move": paper.exact(kind.second_move) if kind.second_move else "",
                "Moves as": MOVEMENT_TYPE_NAMES[kind.moves_as] if kind.moves_as else "",
            }
            ours = HOUSE_RULE_COLUMNS.get(key, ())
            marked = (cell + "†" * (name in ours) for name, cell in cells.items())
            rows.append([kind.name + ", a squad" * kind.is_infantry + "†" * bool(kind.like), *marked])
            pictures.append(picture_of_kind(state.rules, key))
    head = ("Unit", "Att", "Range", "Def", "Move", "2nd", "Moves as")
    return [ReferenceTopic("Units in this game", ("OG-13",), "hex game", [], (head, rows), pictures)] * bool(
        rows
    )


def _weapon_topics(state: State, paper: PrintSettings) -> list[ReferenceTopic]:
    rules, kinds = state.rules, [state.kind(unit) for unit in state.units.values()]
    rows = [
        [part.word, str(part.attack), paper.exact(part.range), str(part.defence or "–")]
        for key, part in rules.parts.items()
        if any(key in kind.weapons for kind in kinds)
    ]
    treads = (
        f"One attacker at a time, at {rules.tread_odds}. A hit removes its strength. In a town only a 6 hits."
    )
    has_ogres = any(kind.is_ogre for kind in kinds)
    lines = [*[("Treads", treads)] * has_ogres, ("AP", "Harms only infantry and defence 0.")]
    table = (("Part", "Attack", "Range", "Defence"), rows) if rows else None
    title = "Ogres" if has_ogres else "Other weapons"
    return [ReferenceTopic(title, ("OG-14", "OG-7", "OG-8", "OG-15"), _BOTH, lines, table)]


def _ram_topics(state: State) -> list[ReferenceTopic]:
    kinds = [state.rules.units[key] for key in dict.fromkeys(unit.kind for unit in state.units.values())]
    ram, names = state.rules.ramming, dict[str, list[str]]()
    for kind in kinds:
        if kind.ram_damage and kind.move:
            names.setdefault(kind.ram_damage, []).append(kind.name)
    lines = [
        "At the end of its first fire round, a unit may ram an Ogre or monster, and removes treads or body. "
        + "; ".join(f"{', '.join(who)}: {dealt}" for dealt, who in names.items())
        + f". A vehicle dies doing so, but a superheavy takes a {ram.superheavy_odds} attack instead.†"
    ]
    if any(kind.is_ogre for kind in kinds):
        costs = "".join(
            f", {kind.ramming_cost} for a {kind.name}"
            for kind in kinds
            if kind.is_vehicle and kind.ramming_cost != 1
        )
        lines.append(
            f"An Ogre rams {ram.per_turn} a turn, or 1 Ogre or monster, which costs it "
            f"{counted(ram.other_costs, 'tread')}, or {ram.larger_costs} if that is larger. A vehicle is "
            f"destroyed on {ram.kills_on}+ or if it cannot move, else disabled, and costs it 1 tread{costs}."
            + f" A rammed superheavy takes a {ram.superheavy_odds} attack instead of that roll."
            * any(kind.is_vehicle and kind.moves_as == "ogre" for kind in kinds)
        )
    has_giants = bool(state.monsters) or any(kind.is_ogre for kind in kinds)
    return [ReferenceTopic("Rams", ("OG-21",), "hex game", lines)] * (bool(names) and has_giants)


def _monster_topics(state: State, paper: PrintSettings) -> list[ReferenceTopic]:
    found = []
    for key in dict.fromkeys(monster.kind for monster in state.monsters.values()):
        kind = state.rules.monsters[key]
        extra = f", plus {paper.exact(kind.extra_move)}" * bool(kind.extra_move)
        body = f"{kind.body}. Move is {paper.exact(1)} for each {kind.body_per_inch} or part left{extra}."
        lines = [("Body", body), *monster_rules(state.rules, kind, paper)]
        rules = tuple(f"GZ-{number}" for number in range(3, 26))
        source = "published" if key == PUBLISHED_MONSTER else "house rule"
        found.append(ReferenceTopic(kind.name, rules, source, lines))
    return found


def _cost_code(effect: Going) -> str:
    """Abbreviates what a terrain does to a mover, as in "2SD". The key is printed under the table."""
    risk = {"none": "", "disabled": "D", "stuck": "K"}[effect.risk]
    letters = "S" * effect.stops + risk + "U" * effect.submerges + "W" * effect.halts_at_edge
    return "no" if effect.is_barred else f"{effect.cost:g}{letters}"


def _terrain_topics(
    state: State, paper: PrintSettings, tables: dict[str, TopicTable]
) -> list[ReferenceTopic]:
    rules, going, house = state.rules, state.rules.movement, state.rules.house
    head, costs = ("Terrain", *MOVEMENT_TYPE_NAMES.values()), []
    for surface in SURFACES:
        effects = going.terrain[surface]
        costs.append([surface.capitalize(), *(_cost_code(effects[each]) for each in MOVEMENT_TYPES)])
    for line in OBSTACLE_LINES:
        crossings = (going.lines[line][each] for each in MOVEMENT_TYPES)
        costs.append([line.capitalize(), *("W" if each == "wait" else each for each in crossings)])
    moving = (
        f"Distance costs this many times as much Move. S: stop. On a roll of {going.mishap_roll} or less, "
        f"D: disabled, K: stuck. W: wait at the bank. U: under water. A road costs {going.road_cost:g}, and "
        f"a whole phase on it adds {paper.exact(going.road_bonus)}. A level climbed costs "
        f"{paper.exact(house.climb_cost)}.† Marines pay {going.marine_water_cost:g} in water. A GEV that "
        "enters town, woods, swamp or rubble has no second move."
    )
    shelters = [terrain for terrain, cover in rules.cover.items() if cover.shelters_structures]
    built: list[TopicLine] = [
        f"Hard cover is ×{house.hard_cover}. It or the terrain counts, whichever is better.†",
        (
            "Structures",
            f"No roll. Each point of strength removes {rules.structure_damage} SP, or "
            f"{rules.sheltered_structure_damage} in {' or '.join(shelters) or 'shelter'}. A reactor is "
            "always in the open.†",
        ),
        ("Blocks†", f"Defence {rules.block_defence}. D damages. X, XX or a second D makes rubble."),
        (
            "Bridges",
            f"Defence {rules.stream_bridge_defence}, or {rules.river_bridge_defence} over a river. D is "
            "nothing. A unit on a river bridge destroys it with no roll.",
        ),
    ]
    return [
        ReferenceTopic("Movement", ("OG-16", "OG-17", "OG-18"), "hex game", [moving], (head, costs)),
        ReferenceTopic(
            "Cover and buildings", ("OG-11", "OG-22", "OG-23", "OG-24"), "hex game", built, tables["OG-11"]
        ),
    ]


def _missile_topics(
    state: State, paper: PrintSettings, tables: dict[str, TopicTable]
) -> list[ReferenceTopic]:
    missiles = state.rules.missiles
    needs = "; ".join(f"{who}: {roll}+" for who, roll in tables["OG-27"][1])
    bonus = ", ".join(map(paper.exact, missiles.bonus_after))
    intercept = (
        f"One shot for each enemy in range and not disabled, on 2d6. {needs}. "
        f"{f'+1 past each of {bonus} flown. ' * bool(bonus)}If hit, it explodes there on "
        f"{missiles.explodes_on}+ on one die, and is otherwise gone. None may fly within "
        f"{paper.exact(missiles.clearance)} of a blast of the same turn."
    )
    lines: list[TopicLine] = [blast_notes(state), ("Intercept", intercept)]
    rules = ("OG-28", "OG-27", "OG-26", "GZ-21")
    return [ReferenceTopic("Cruise missiles", rules, "hex game", lines, blast_table(state, paper))]
