"""Tests the reading of maps that people type."""

import tomllib

import pytest
from pydantic import TypeAdapter, ValidationError

from assistant.engine.map_scenario import Block, MapFinding, MapScenario, Terrain, require_block
from assistant.engine.models import fault_messages
from assistant.engine.objections import Refusal
from assistant.storage.toml_files.toml_text import dump_toml


class Island(MapScenario):
    terrains = (Terrain("land", "L", "Land", "clear"), Terrain("water", "W", "Water", "water"))

    @classmethod
    def findings(cls, board):
        yield MapFinding("warning", "It is small.")
        if not board.of("land"):
            yield MapFinding("fault", "There is no land.")


def island(rows):
    return Island(game="island", title="Island", map=rows)


TIDY = ". W W\n W L W\n. W W\n"


@pytest.mark.parametrize(
    "typed",
    [
        TIDY,
        ".WW\nWLW\n.WW",
        "\n    . w w  \r\n\r\n     w l w\r\n    . w w\r\n  ",
        ".\tW\tW\n\tW\tL\tW\n.\tW\tW",
        ".\N{NO-BREAK SPACE}W W\nW L W\n . W W",
        [". W W", " W L W", ". W W"],
    ],
)
def test_spaces_and_case_do_not_matter(typed):
    assert island(typed).map == TIDY
    assert island(typed).board().of("land") == ("B2",)
    assert len(island(typed).board()) == 7


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("L L\nL X", "row 2, place 2 (B2) cannot be “X”; choose from: L (Land), W (Water), or “.” for a gap"),
        ("L L\nL L L\nL L L", "row 1 has 2 places, but row 2 has 3"),
        (" L L\nL L\n L L", "row 1 is shifted right"),
        ("L L\n L L\n  L L", "row 3 is not in line with row 1"),
        (". .\n", "is empty"),
        ("L\n" * 41, "has 41 rows, and the limit is 40"),
        ("L" * 41, "has a row of 41 places, and the limit is 40"),
        pytest.param("L" * 10**6, "is too large", id="huge"),
        ("W W", "There is no land."),
    ],
)
def test_a_fault_says_where_it_is(typed, cause):
    with pytest.raises(ValidationError) as raised:
        island(typed)
    (fault,) = fault_messages(raised.value)
    assert fault.startswith(f"map: {cause}")


def test_the_largest_map_is_read():
    assert "AN40" in island(["L" * 40] * 40).board("square4")


def test_a_map_is_written_as_it_would_be_typed():
    data = {"map": TIDY, "summary": 'a \\ and """ and "\n'}
    text = dump_toml(data).decode()
    assert f'map = """\n{TIDY}"""' in text
    assert tomllib.loads(text) == data


def test_a_command_names_a_block_in_either_case():
    board = island(TIDY).board()
    assert require_block(board, TypeAdapter(Block).validate_python(" b2")) == "B2"
    with pytest.raises(Refusal, match="no “A1”"):
        require_block(board, "A1")
