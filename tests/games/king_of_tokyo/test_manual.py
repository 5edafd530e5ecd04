"""Nothing is without a test that names it, and the manual has the whole API."""

import re
from pathlib import Path

from assistant.games import king_of_tokyo
from assistant.games.king_of_tokyo.cards import CARDS
from assistant.games.king_of_tokyo.commands import Setup
from assistant.games.king_of_tokyo.game import COMMANDS
from assistant.games.king_of_tokyo.house_rules import HouseRules
from assistant.games.king_of_tokyo.rule_text import rule_texts
from tests.games.king_of_tokyo.table import GAME, Table

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "king-of-tokyo-api.md").read_text(encoding="utf-8")
SOURCE = "".join(
    path.read_text(encoding="utf-8") for path in Path(king_of_tokyo.__file__).parent.glob("*.py")
)
FILES = [*HERE.glob("test_*.py"), HERE.parents[1] / "web" / "test_king_of_tokyo.py"]
TESTS = re.findall(
    r"((?:^@.*\n(?:[ )].*\n)*)*^def (test_\w+).*\n(?:(?: .*)?\n)*)",
    "".join(path.read_text(encoding="utf-8") for path in FILES),
    re.M,
)


def numbered(**counts):
    return {f"KT-{kind.strip('_')}{number + 1}" for kind, count in counts.items() for number in range(count)}


def named_by(name):
    return {f"KT-{number.upper()}" for number in re.findall(r"kt_([rce]?\d+)", name)}


def test_every_rule_ruling_clarification_and_example_is_named_by_a_test():
    assert rule_texts().keys() == numbered(_=36, R=23, C=13)
    assert {rule for _, name in TESTS for rule in named_by(name)} == {*rule_texts(), *numbered(E=10)}
    assert set(re.findall(r"KT-[RC]?\d+", SOURCE)) <= rule_texts().keys()


def test_every_card_is_named_by_a_test_and_by_no_rule():
    bodies = "".join(test for test, _ in TESTS)
    assert [card for card in CARDS if f'"{card}"' not in bodies or f'"{card}"' in SOURCE] == []


def test_every_option_is_tried_in_a_test_of_its_ruling():
    for setting in HouseRules.catalogue():
        assert setting.key in "".join(test for test, name in TESTS if setting.ruling.rule in named_by(name))


def test_the_manual_has_every_command_field_key_and_code():
    for name, command in COMMANDS.items():
        fields = ", ".join(f"`{field}`" for field in command.model_fields if field != "type")
        assert f"| `{name}` | {fields} |".replace("  ", " ") in MANUAL
    view = GAME.public_view(Table().state)
    codes = set(re.findall(r'(?:Objection|Refusal)\(\s*"(\w+)"', SOURCE))
    words = (
        *view,
        *view["monsters"][0],
        *Setup.model_fields,
        *codes - {"newer_version", "damaged_state", "bad_goal"},
    )
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
