"""What the quick reference says. Every figure is the game's own, and a dagger marks a house rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.words import counted
from assistant.games.ogre.rule_tables import HOUSE_FIGURES, rule_tables
from assistant.games.ogre.rule_text import RuleTable
from assistant.games.ogre.settings import PUBLISHED_MONSTER
from assistant.games.ogre.state import State
from assistant.printing.ogre.template import blast_table
from assistant.printing.ogre.wording import monster_rules
from assistant.printing.paper import Paper

Grid = tuple[Sequence[str], Sequence[Sequence[str]]]
Line = str | tuple[str, str]
_BOTH = "published, hex game"


@dataclass(frozen=True, slots=True)
class Topic:
    """`rules` are all whose figures it gives, the chief one first."""

    title: str
    rules: tuple[str, ...]
    source: str
    lines: Sequence[Line]
    table: Grid | None = None


def topics(state: State, paper: Paper) -> list[Topic]:
    """What no model in this game can use is left out."""
    tables = {rule: _grid(paper, table) for rule, (table, *_) in rule_tables(state.rules).items()}
    kinds = [state.kind(unit) for unit in state.units.values()]
    return [
        *_fighting(state, paper, tables),
        *_units(state, paper),
        *_ogres(state, paper) * any(kind.is_ogre for kind in kinds),
        *_monsters(state, paper),
        *_ground(state, paper, tables),
        *_missiles(state, paper, tables) * any(kind.missile_points for kind in kinds),
    ]


def _grid(paper: Paper, table: RuleTable) -> Grid:
    return table.head, [[paper.words(cell) for cell in row] for row in table.rows]


def _fighting(state: State, paper: Paper, tables: dict[str, Grid]) -> list[Topic]:
    rules, house = state.rules, state.rules.house
    head, rows = tables["OG-3"]
    combat: list[Line] = [
        "Divide attack by defence, rounding in the target’s favour. Range is centre to centre.†",
        (
            "D",
            "Disables a vehicle, or destroys one that is disabled. Infantry lose a squad. "
            "Nothing to an Ogre.",
        ),
        ("X, XX", "Destroy a vehicle, a whole group or an Ogre’s part. X leaves a hulk."),
        (
            "Spillover",
            f"Other units within {paper.exact(house.spillover_radius)}† take half the strength: "
            f"D is nothing, "
            "X is D. None from breath, lasers or overruns, or on Ogres and monsters.",
        ),
    ]
    turn = (
        "Each side in order: recovery, move (with overruns), fire, GEV move. A unit disabled in "
        "an enemy turn "
        "misses its next turn; by fire in its own, it recovers in its next; by terrain, on a roll of "
        f"{rules.terrain_recovery_roll}+."
    )
    overrun = (
        f"It starts within {paper.exact(house.overrun_radius)}† of an enemy, or on touching a "
        f"monster. The side "
        "that did not move fires first, and alone has cover. Then alternate. D counts as X, but "
        "not on Ogres or "
        "monsters. Infantry and Ogre weapons fire double, and disabled units half. Squads are single targets."
    )
    short = [name.replace("under ", "<").replace(" and up", "+") for name in head]
    return [
        Topic("The turn", ("OG-1", "OG-5"), _BOTH, [turn]),
        Topic("Combat", ("OG-3", "OG-9"), _BOTH, combat, (short, rows)),
        Topic("Overruns", ("OG-20", "OG-19"), _BOTH, [overrun]),
    ]


def _units(state: State, paper: Paper) -> list[Topic]:
    rows, fielded = [], {unit.kind for unit in state.units.values()}
    for key, kind in state.rules.units.items():
        if key in fielded and not (kind.is_ogre or kind.is_off_board):
            cells = {
                "Attack": str(kind.attack or (f"({kind.overrun_attack})" if kind.overrun_attack else "–")),
                "Range": paper.length(kind.range) if kind.range else "–",
                "Defence": f"{kind.structure_points} SP" if kind.laser else str(kind.defence),
                "Move": paper.length(kind.move) if kind.move else "–",
                "2nd move": paper.length(kind.second_move) if kind.second_move else "",
            }
            ours = HOUSE_FIGURES.get(key, ())
            marked = (cell + "†" * (name in ours) for name, cell in cells.items())
            rows.append([kind.name + ", a squad" * kind.is_infantry, *marked])
    head = ("Unit", "Attack", "Range", "Defence", "Move", "GEV move")
    return [Topic("Units in this game", ("OG-13",), "hex game", [], (head, rows))] * bool(rows)


def _ogres(state: State, paper: Paper) -> list[Topic]:
    rules, ram = state.rules, state.rules.ramming
    carried = {part for unit in state.units.values() for part in state.kind(unit).weapons}
    rows = [
        [part.word, str(part.attack), paper.length(part.range), str(part.defence or "–")]
        for key, part in rules.parts.items()
        if key in carried
    ]
    lines = [
        (
            "Treads",
            f"One attacker at a time, at {rules.tread_odds}. A hit removes its strength. In a "
            f"town only a 6 hits.",
        ),
        ("AP", "Harms only infantry and defence 0."),
        (
            "Rams",
            f"{ram.per_turn} a turn, or 1 on an Ogre or monster. A vehicle is destroyed on "
            f"{ram.kills_on}+, else "
            f"disabled. Ramming an Ogre costs {counted(ram.other_costs, 'tread')}, or "
            f"{ram.larger_costs} if it is larger.",
        ),
    ]
    table = (("Part", "Attack", "Range", "Defence"), rows)
    return [Topic("Ogres", ("OG-14", "OG-7", "OG-8", "OG-15", "OG-21"), _BOTH, lines, table)]


def _monsters(state: State, paper: Paper) -> list[Topic]:
    found = []
    for key in dict.fromkeys(monster.kind for monster in state.monsters.values()):
        kind = state.rules.monsters[key]
        extra = f", plus {paper.length(kind.extra_move)}" * bool(kind.extra_move)
        body = f"{kind.body}. Move is {paper.length(1)} for each {kind.body_per_inch} or part left{extra}."
        lines = [
            ("Body", body),
            *((lead, paper.words(text)) for lead, text in monster_rules(state.rules, kind)),
        ]
        rules = tuple(f"GZ-{number}" for number in range(3, 26))
        found.append(
            Topic(kind.name, rules, "published" if key == PUBLISHED_MONSTER else "house rule", lines)
        )
    return found


def _ground(state: State, paper: Paper, tables: dict[str, Grid]) -> list[Topic]:
    rules, going, house = state.rules, state.rules.movement, state.rules.house
    head, rows = tables["OG-16"]
    short = {", stop": "S", ", roll": "D", ", stuck": "K", ", wait": "W", ", submerged": "U", "wait": "W"}
    costs = []
    for row in rows:
        for words, letter in short.items():
            row = [row[0], *(cell.partition(";")[0].replace(words, letter) for cell in row[1:])]
        costs.append(row)
    moving = (
        f"Distance costs this many times as much Move. S: stop. On a roll of "
        f"{going.mishap_roll} or less, D: disabled, "
        f"K: stuck. W: wait at the bank. U: under water. A road costs {going.road_cost:g}, and "
        f"a whole phase on "
        f"it adds {paper.length(going.road_bonus)}. A level climbed costs {paper.length(house.climb_cost)}.† "
        f"Marines pay {going.marine_water_cost:g} in water."
    )
    built: list[Line] = [
        f"Hard cover is ×{house.hard_cover}, in place of terrain.†",
        (
            "Structures",
            f"No roll. Each point of strength removes {rules.structure_damage} SP, or "
            f"{rules.sheltered_structure_damage} in shelter.",
        ),
        ("Blocks†", f"Defence {rules.block_defence}. D damages. X, XX or a second D makes rubble."),
        (
            "Bridges",
            f"Defence {rules.stream_bridge_defence}, or {rules.river_bridge_defence} over a "
            f"river. D is nothing.",
        ),
    ]
    return [
        Topic("Movement", ("OG-16", "OG-17", "OG-18"), "hex game", [moving], (head, costs)),
        Topic(
            "Cover and buildings", ("OG-11", "OG-22", "OG-23", "OG-24"), "hex game", built, tables["OG-11"]
        ),
    ]


def _missiles(state: State, paper: Paper, tables: dict[str, Grid]) -> list[Topic]:
    missiles, blast = state.rules.missiles, state.rules.blast
    needs = "; ".join(f"{who}: {roll}+" for who, roll in tables["OG-27"][1])
    bonus = ", ".join(map(paper.length, missiles.bonus_after))
    shifts = ", ".join(
        f"{terrain} {cover.infantry_rings}/{cover.other_rings}"
        for terrain, cover in state.rules.cover.items()
        if cover.infantry_rings or cover.other_rings
    )
    lines: list[Line] = [
        "X destroys with no roll. Cover moves infantry/others outward by rings: "
        f"{shifts or 'none'}; submerged {blast.submerged_rings}. Treads and SP roll for each "
        f"{blast.points_per_roll}.",
        (
            "Intercept",
            f"One shot each, on 2d6. {needs}. {f'+1 past each of {bonus} flown. ' * bool(bonus)}"
            f"If hit, it explodes there on {missiles.explodes_on}+.",
        ),
    ]
    return [Topic("Cruise missiles", ("OG-28", "OG-27"), "hex game", lines, blast_table(state, paper))]
