"""Tests reading every kind of TOML file that people type."""

import re

import pytest

from assistant.games import GAMES
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.line_numbers import line_numbers
from assistant.storage.toml_files.read_file import dump_file, parse_file

KINDS = [kind for game in GAMES.values() for kind in game.file_kinds]
TABLE = """game = "ogre"
title = "Ford"

[board]
width = 24
height = 24

[[board.terrain]]
kind = "woods"
points = [
  [1, 1], [6, 1],
  [6, 6], [1, 6],
]

[[sides]]
id = "red"
name = "Red"
edge = "north"
force = { heavy-tank = 2 }
fixed = [{ kind = "howitzer", at = [3, 3] }]

[[sides]]
id = "blue"
name = "Blue"
edge = "south"
monster = "godzilla"
"""
RULES = """game = "ogre"
kind = "rules"
name = "Club"

[house]
turn_limit = 30

[units.heavy-tank]
range = 6
"""
FORCE = 'game = "ogre"\nkind = "force"\nname = "Line"\n\n[force]\nheavy-tank = 6\n'
MONSTER = dump_file(KINDS[1], standard_rulebook().monsters["umibozu"]).decode()
SAMPLES = {"table": TABLE, "rules": RULES, "force": FORCE, "monster": MONSTER}


def read(text):
    return parse_file(text.encode(), "mine.toml", GAMES)[1]


def faults_of(text):
    with pytest.raises(BadFile) as bad:
        read(text)
    return bad.value.faults


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_way_that_a_file_is_typed_does_not_change_it(sample):
    clean = SAMPLES[sample]
    typed = re.sub(r"(?m)(= \d+)$", r"\1.0", clean).replace("heavy-tank", '"Heavy Tank"')
    assert read("\ufeff" + typed.replace("\n", "\r\n")) == read(clean)


@pytest.mark.parametrize("sample", SAMPLES)
def test_what_is_written_reads_back_the_same(sample):
    kind, thing = parse_file(SAMPLES[sample].encode(), "mine.toml", GAMES)
    assert read(dump_file(kind, thing).decode()) == thing


def test_a_rule_set_is_written_as_only_what_differs():
    assert (
        dump_file(next(kind for kind in KINDS if kind.word == "rules"), read(RULES + "attack = 4\n")).decode()
        == RULES
    )


@pytest.mark.parametrize(
    ("sample", "old", "new", "place", "cause"),
    [
        ("table", "width", "widht", "board.widht", "did you mean “width”?"),
        ("table", '"woods"', '"wood"', "board.terrain[0].kind", "did you mean “woods”?"),
        ("table", "[6, 6]", "[6, nan]", "board.terrain[0].points[2][1]", "not nan"),
        ("table", "width = 24", "width = 241", "board.width", "at most 240"),
        ("table", "heavy-tank", "hevy-tank", "sides[0].force.hevy-tank", "“heavy-tank”"),
        ("table", "[3, 3]", "[3, 25]", "sides[0].fixed[0].at", "off the board"),
        ("table", '"south"', '"Soth"', "sides[1].edge", "did you mean “south”?"),
        ("rules", "turn_limit", "turn_limt", "house.turn_limt", "did you mean “turn_limit”?"),
        ("rules", "turn_limit = 30", "turn_limit = true", "house.turn_limit", "not true"),
        ("rules", "units.heavy-tank", "units.hevy-tank", "units.hevy-tank", "“heavy-tank”"),
        ("rules", "range = 6", "range = inf", "units.heavy-tank.range", "not inf"),
        ("rules", "range = 6", "weapons = { mian = 1 }", "units.heavy-tank.weapons.mian", "“main”"),
        ("rules", '"Club"', '""', "name", "should not be empty"),
        ("rules", '"rules"', '"rule"', "kind", "did you mean “rules”?"),
        ("force", "heavy-tank", "heavy-tnak", "force.heavy-tnak", "“heavy-tank”"),
        ("force", "= 6", "= 1.5", "force.heavy-tank", "whole number"),
        ("force", "[force]", "[force]\ngev = 1995", "force", "at most 2,000"),
        ("monster", "stomp", "stmop", "stmop", "did you mean “stomp”?"),
        ("monster", '"3-1"', '"3:1"', "odds", "did you mean “3-1”?"),
        ("monster", "outline = [", "outline = [ [0, 5],", "outline", "cross itself: this does at"),
        ("monster", "body_per_inch = 40", "body_per_inch = 0", "body_per_inch", "at least 1"),
    ],
)
def test_a_fault_is_told_once_with_its_line_place_and_cause(sample, old, new, place, cause):
    clean = SAMPLES[sample]
    line = clean[: clean.index(old)].count("\n") + 1
    (fault,) = faults_of(clean.replace(old, new, 1))
    assert fault.startswith(f"mine.toml: line {line}: {place}: ")
    assert cause in fault


def test_a_piece_of_terrain_that_crosses_itself_is_shown_where():
    (fault,) = faults_of(TABLE.replace("[6, 6], [1, 6]", "[1, 6], [6, 6]"))
    assert fault.startswith("mine.toml: line 8: board.terrain[0]")
    assert "[3.5, 3.5]" in fault


def test_a_file_that_does_not_say_its_kind_is_asked_to():
    assert faults_of(FORCE.replace('kind = "force"\n', "")) == (
        "mine.toml: kind: is missing; choose from: scenario, monster, unit, rules, force, collection",
    )


def test_the_models_of_all_sides_are_limited():
    (fault,) = faults_of(TABLE.replace("heavy-tank = 2", "heavy-tank = 1000, gev = 999"))
    assert "2,001 models" in fault


def test_the_vertices_of_all_pieces_are_limited():
    road = '[[board.terrain]]\nkind = "road"\npoints = [' + "[1, 1], [2, 2]," * 5000 + "]\n"
    assert faults_of(TABLE + road * 10) == (
        "mine.toml: line 4: board: has 100,004 vertices in all, and the limit is 100,000",
    )


def test_a_flood_of_vertices_is_refused_unparsed_unless_it_is_a_comment():
    points = "[1, 1.5]," * 200_000
    assert faults_of(f"points = [{points}") == ("mine.toml: has more than the limit of 100,000 vertices",)
    assert read(f"{TABLE}# {points}") == read(TABLE)


def test_a_flood_of_faults_is_cut_short():
    faults = faults_of(RULES + "".join(f"key{n} = 1\n" for n in range(500)))
    assert (len(faults), faults[-1]) == (51, "mine.toml: has more faults than these")


def test_lines_are_found_past_strings_comments_and_nested_tables():
    text = (
        'a = """\n[b]\n\\""""\n# [b]\n[[b]]\n[[b]]\n[b."c.d"]\n'
        "e.f = [ # ]\n  ']',\n  { g = 1979-05-27 07:32:00, h = [] },\n]\n"
    )
    places = {("a",): 1, ("b", 1): 6, ("b", 1, "c.d", "e", "f", 1, "h"): 10, ("b", 1, "c.d", "absent"): 7}
    assert line_numbers(text, [*places, ("absent",)]) == places


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("title =\N{NO-BREAK SPACE}'Ford'", "the no-break space in column 8"),
        ("title = “Ford”", "the left double quotation mark in column 9"),
        ("title = 'Ford'\rsummary = ''", "the carriage return in column 15"),
        ("width = 7,5", "“,5”"),
        ("title = ", "the line’s end"),
    ],
)
def test_a_fault_of_syntax_shows_what_stands_there(line, place):
    (fault,) = faults_of(f'game = "ogre"\r\n{line}\r\n')
    assert re.fullmatch(f"mine.toml: line 2: is not TOML: .*, at {place}", fault)
