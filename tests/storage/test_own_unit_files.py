"""Tests the files that add kinds of unit or name them: units, rule sets, scenarios, forces, collections."""

import io

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES
from assistant.games.ogre.file_kinds import Collection, ForceList
from assistant.storage.library.library import Library
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import dump_file, parse_file

UNIT = 'game = "ogre"\nkind = "unit"\nname = "Rail gun"\nlike = "howitzer"\nattack = 8\n'
RULES = 'game = "ogre"\nkind = "rules"\nname = "Club"\n[units.rail-gun]\nlike = "howitzer"\nattack = 8\n'
FORCE = 'game = "ogre"\nkind = "force"\nname = "Guns"\n[force]\n"Rail Gun" = 2\n'
COLLECTION = 'game = "ogre"\nkind = "collection"\n[miniatures]\n"Heavy Tank" = 6\n"Mark V" = 1\n'
SCENARIO = """game = "ogre"
title = "Guns"
board = { width = 24, height = 24 }
[units.rail-gun]
like = "howitzer"
attack = 8
[[sides]]
id = "north"
name = "North"
edge = "north"
force = { "Rail Gun" = 2 }
[[sides]]
id = "south"
name = "South"
edge = "south"
"""


def read(text):
    return parse_file(text.encode(), "mine.toml", GAMES)


def kind_in(text):
    item = read(text)[1]
    return (
        item
        if text.startswith(UNIT[:27])
        else (getattr(item, "kinds", None) or item.rulebook.units)["rail-gun"]
    )


@pytest.mark.parametrize("text", [UNIT, RULES, SCENARIO])
def test_an_own_kind_is_read_in_any_spelling_and_written_back_whole(text):
    typed = 'Like = "Heavy Tank"\n"Moves As" = "GEV"\nPICTURE = "Mark V"\nWeapons = { AP = 2, Main = "None" }'
    text = text.replace('like = "howitzer"', typed).replace("units.rail-gun", 'Units."Rail Gun"')
    kind = kind_in(text)
    assert (kind.like, kind.moves_as, kind.picture, kind.weapons) == (
        "heavy-tank",
        "gev",
        "mark-5",
        {"ap": 2},
    )
    assert (kind.name.lower(), kind.attack, kind.defence) == ("rail gun", 8, 3)
    assert read(dump_file(*read(text)).decode()) == read(text)


@pytest.mark.parametrize("text", [UNIT, RULES, SCENARIO])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("attack = 8", "atack = 8", "atack: is not a known key; did you mean “attack”?"),
        ("attack = 8", "attack = true", "attack: should be a number, not true"),
        ("attack = 8", "attack = 1.5", "attack: should be a whole number, not 1.5"),
        ("attack = 8", 'moves_as = "hevy"', "moves_as: cannot be “hevy”; did you mean “heavy”?"),
        ("attack = 8", "weapons = { mian = 1 }", "did you mean “main”?"),
        ("attack = 8", 'picture = "howitser"', "did you mean “howitzer”?"),
        ('like = "howitzer"', 'like = "howitser"', "like: there is no kind of unit “howitser”"),
    ],
)
def test_a_fault_in_an_own_kind_names_its_line_and_cause(text, old, new, cause):
    with pytest.raises(BadFile) as bad:
        read(text.replace(old, new))
    (fault,) = bad.value.causes
    assert fault.startswith(f"line {text.splitlines().index(old) + 1}: ")
    assert cause in fault


def test_a_collection_needs_no_name_and_takes_kinds_by_name():
    assert read(COLLECTION)[1] == Collection(miniatures={"heavy-tank": 6, "mark-5": 1})


@pytest.mark.parametrize("adding", [UNIT, RULES, SCENARIO])
def test_a_typed_force_may_name_a_kind_while_the_library_adds_it(tmp_path, adding):
    library = Library(tmp_path, GAMES)
    (tmp_path / "forces").mkdir()
    (tmp_path / "forces" / "guns.toml").write_text(FORCE)
    assert library.all("forces", ForceList) == {}
    added = library.import_file(io.BytesIO(adding.encode()), "rail-gun.toml")
    assert library.get("forces", "guns", ForceList).force == {"rail-gun": 2}
    library.delete(*added)
    assert (
        "line 5: force.Rail Gun: there is no kind" in library.folder("forces").faulty_files()["guns"].message
    )


def test_a_saved_force_is_read_where_its_own_kinds_are_missing(tmp_path):
    library, force = Library(tmp_path, GAMES), ForceList(name="Guns", force={"rail-gun": 2, "gev": 1})
    text = library.export("forces", library.save("forces", force, force.name)).decode()
    assert read(text)[1] == force
    with pytest.raises(BadFile, match="the nearest is “rail-gun”"):
        read(text.replace("rail-gun = 2", "rail-gnu = 2"))


def test_check_knows_the_kinds_of_the_library_and_the_other_files_and_catches_a_typo(tmp_path):
    files = {
        "force": FORCE,
        "typo": FORCE.replace('Gun" =', 'Gnu" ='),
        "rules": RULES,
        "data/units/rail-gun": UNIT,
    }
    (tmp_path / "data" / "units").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)

    def check(folder, *names):
        paths = [str(tmp_path / f"{name}.toml") for name in names]
        return CliRunner().invoke(main, ["check", "--data-dir", str(tmp_path / folder), *paths])

    runs = [
        check("none", "force"),
        check("none", "force", "rules"),
        check("data", "force"),
        check("data", "typo"),
    ]
    assert [run.exit_code for run in runs] == [1, 0, 0, 1]
    assert "the nearest is “rail-gun”" in runs[-1].output
    assert not (tmp_path / "none").exists()
