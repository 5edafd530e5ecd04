"""Every rule has its text and a test, and the manual has the whole API."""

import re
from pathlib import Path

from assistant.games import battle_kaiju
from assistant.games.battle_kaiju.cards import Card
from assistant.games.battle_kaiju.drafting import Setup
from assistant.games.battle_kaiju.game import COMMANDS
from assistant.games.battle_kaiju.house_rules import HouseRules
from assistant.games.battle_kaiju.rule_text import rule_texts
from tests.games.battle_kaiju.table import GAME, Table

HERE = Path(__file__).parent
RULES = [f"BK-{number}" for number in range(1, 30)]
RULINGS = [f"BK-R{number}" for number in range(1, 23)]
EXAMPLES = [f"BK-E{number}" for number in range(1, 10)]


def sources_in(folder, pattern):
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob(pattern))


TESTS = re.findall(
    r"((?:^@.*\n(?:[ )].*\n)*)*^def test_bk_(\w+?)_.*\n(?:(?: .*)?\n)*)", sources_in(HERE, "test_*.py"), re.M
)
SOURCE = sources_in(Path(battle_kaiju.__file__).parent, "*.py")
MANUAL = sources_in(HERE.parents[2] / "docs", "battle-kaiju*.md")


def test_every_rule_and_ruling_has_its_text_and_standing():
    texts = rule_texts()
    assert list(texts) == RULES + RULINGS
    assert [rule for rule, text in texts.items() if "published" in text.standings] == RULES
    assert set(re.findall(r"BK-R?\d+", SOURCE)) <= texts.keys()


def test_every_rule_ruling_and_example_has_a_test_that_names_it():
    assert {f"BK-{number.upper()}" for _, number in TESTS} == {*RULES, *RULINGS, *EXAMPLES}


def test_every_option_is_tried_in_a_test_of_its_ruling():
    for setting in HouseRules.catalogue():
        tests = "".join(test for test, number in TESTS if f"BK-{number.upper()}" == setting.ruling.rule)
        options = [str(choice) for choice in setting.choices if choice != setting.default]
        assert [word for word in (setting.key, *options) if word not in tests] == []


def test_the_manual_has_every_command_field_key_and_code():
    for name, command in COMMANDS.items():
        fields = ", ".join(f"`{field}`" for field in command.model_fields if field != "type")
        assert f"| `{name}` | {fields} |".replace("  ", " ") in MANUAL
    view = GAME.public_view(Table().state)
    codes = set(re.findall(r'(?:Objection|Refusal)\(\s*"(\w+)"', SOURCE)) - {"newer_version", "damaged_state"}
    words = (*view, *view["figures"][0], *view["teams"][0], *Setup.model_fields, *Card.model_fields, *codes)
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
