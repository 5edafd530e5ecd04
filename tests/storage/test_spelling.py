"""Tests that keys and keywords are read however they are spelt, and that players' own text is kept."""

import re
import tomllib

import pytest

from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.toml_files import toml_text
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import dump_file, parse_file

KINDS = [kind for game in GAMES.values() for kind in game.file_kinds]
# The keys whose values are the players' own text. So are the names of columns, such as 2-1.
FREE = {"title", "summary", "briefing", "name", "id", "team", "ladder", "map", "special", "word", "prefix"}
FILES = {
    **{path.name: path.read_bytes() for path in sorted(shipped_folder("scenarios").glob("*.toml"))},
    **{key: dump_file(kind, thing) for kind in KINDS for key, thing in kind.shipped().items()},
    "rules": toml_text.dump_toml(
        {"game": "ogre", "kind": "rules", "name": "All of them", **rules_as_dict(standard_rulebook())}
    ),
    "force": b'game = "ogre"\nkind = "force"\nname = "hAMMER"\nforce = { heavy-tank = 6 }',
}
STYLES = [
    lambda word: word.upper().replace("_", "-"),
    lambda word: word.replace("_", " ").replace("-", " ").title(),
    lambda word: f" {word.lower().replace('-', '_')} ",
]


def read(text):
    return parse_file(text if isinstance(text, bytes) else text.encode(), "mine.toml", GAMES)


def retyped(data, style, key=""):
    if isinstance(data, dict):
        spell = str if key == "monsters" else style
        return {spell(inner): retyped(value, style, inner) for inner, value in data.items()}
    if isinstance(data, list):
        return [retyped(member, style, key) for member in data]
    is_fixed = isinstance(data, str) and key not in FREE and not re.search(r"\d-\d", data)
    return style(data) if is_fixed else data


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_reads_the_same_in_any_case_and_spacing(name):
    clean = read(FILES[name])[1]
    for style in STYLES:
        typed = toml_text.dump_toml(retyped(tomllib.loads(FILES[name].decode()), style))
        assert read(typed)[1] == clean


def test_a_name_that_looks_like_a_fixed_word_keeps_its_case():
    assert read('game = "ogre"\nkind = "rules"\nname = "NONE"')[1].name == "NONE"
    assert read('Game = "KoT"\nTitle = "WOODS"')[1].title == "WOODS"


def test_a_rule_set_takes_a_figure_away_with_none_in_any_case():
    text = (
        'game = "ogre"\nkind = "House Rules"\nname = "Bare"\n[units."Mark V"]\nweapons = { Missile = "None" }'
    )
    assert "missile" not in read(text)[1].rulebook.units["mark-5"].weapons


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("tokyo.toml", ["godzilla", "Godzilla 2076", "OGRE", "G.E.V.", "gev", "Ogre/GEV"]),
        ("megazilla.toml", ["Megazilla", "mega-zilla"]),
        ("rockets-and-rayguns.toml", ["Rockets & Rayguns", "rockets-and-rayguns", "rayguns"]),
        ("king-of-tokyo.toml", ["King of Tokyo", "king-of-tokyo", "KoT"]),
        ("battle-kaiju.toml", ["Battle Kaiju", "battlekaiju"]),
    ],
)
def test_a_game_is_known_by_the_names_that_people_call_it(file, names):
    clean = read(FILES[file])[1]
    for name in names:
        assert read(FILES[file].decode().replace(f'game = "{clean.game}"', f'game = "{name}"'))[1] == clean


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('game = "godzila"', "line 1: game: cannot be “godzila”; did you mean “ogre”, for Godzilla 2076?"),
        ('game = "megazila"', "line 1: game: cannot be “megazila”; did you mean “megazilla”?"),
        ('game = "kaiju"', "line 1: game: cannot be “kaiju”; did you mean “battle_kaiju”?"),
        ('game = "ogre"\nGame = "ogre"', "Game: is given twice, in two spellings"),
        ('game = "kot"\ntitle = "A"\nTitle = "B"', "title: is given twice, in two spellings"),
        (
            'game = "battle kaiju"\nkind = "Kaiju"\nName = "A"\n"Hits to KO" = 0',
            "line 4: hits_to_ko: should be",
        ),
        ("flies = True", "write true or false, in small letters"),
        ("game = ogre", "put text in quotes"),
        (r"{\rtf1\ansi game", "is rich text, so save it again as plain text"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_cause(text, fault):
    with pytest.raises(BadFile) as bad:
        read(text)
    assert fault in bad.value.faults[0]


def test_a_verdict_may_be_won_by_nobody_in_any_case():
    data = tomllib.loads(FILES["tokyo.toml"].decode())
    data["victory"]["verdicts"][0]["winner"] = "Nobody"
    assert read(toml_text.dump_toml(data))[1].victory.verdicts[0].winner == "nobody"
