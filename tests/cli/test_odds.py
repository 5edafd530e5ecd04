import json

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games.ogre.file_kinds import FILE_KINDS
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.toml_files.read_file import dump_file

VOLLEY = "volley 4 4 3 6 --body 10 --energy 0"
PLAN = "plan 6 6 4 4 4 3 3 2 1 1 1 --body 12 --energy 0"
MISSILE = "missile --body 30 --energy 20 --intercept 8 --flown 25 --miss-by 0"


def odds(words, *more, charset="utf-8"):
    arguments = ["odds", *words.split(), *map(str, more)]
    return CliRunner(charset).invoke(main, arguments, catch_exceptions=False)


def data(words, *more):
    result = odds(words, *more, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.output)


def refusal(words, *more):
    result = odds(words, *more)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    return result.stderr


@pytest.mark.parametrize(
    ("words", "key", "figure"),
    [
        (f"{VOLLEY} --heal never", "kill", 17 / 81),
        (f"{VOLLEY} --heal always", "kill", 7 / 81),
        ("volley 4 --body 4 --energy 9 --heal never", "mean_body", 4 * 2 / 3),
        ("volley 4 --body 4 --energy 9 --heal never", "mean_energy", 9 * 2 / 3),
        (PLAN, "kill", 40669 / 59049),
        ("breath heavy-tank howitzer infantry:3 --energy 12", "points", 1169245 / 59049),
        (MISSILE, "intercepted", 13 / 18),
        (MISSILE, "kill", 3192715 / 30233088),
        ("missile --intercept 0", "intercepted", 0),
        ("ogre 4", "chance", 1 / 3),
        ("ogre gev*2", "chance", 1 / 3),
        ("ogre 4 --hard-cover", "chance", 1 / 6),
    ],
)
def test_known_figures(words, key, figure):
    assert data(words)[key] == pytest.approx(figure, abs=1e-12)


def test_the_sides_of_an_overrun_are_told_apart():
    assert data("overrun godzilla into infantry")["movers_win"] == 1
    assert data("overrun infantry into godzilla")["holders_win"] == 1


def test_friends_and_a_reactor_are_at_risk_from_a_missile():
    near = data("missile --friend infantry:3@1 --friend gev@500 --reactor 1 --reactor-points 7")["at_risk"]
    assert sorted(cost["lost"] for cost in near.values()) == pytest.approx([6, 7])


def test_lengths_and_numbers_are_read_as_in_any_box():
    typed = data("missile --flown 63,5cm --miss-by 1½ --friend gev@7,5 --energy 1,000")
    assert typed == data("missile --flown 25 --miss-by 1.5 --friend gev@7.5 --energy 1000")
    assert data("attack 7,5 1½") == data("attack 7.5 1.5")


def test_the_table_has_the_figures_the_suggestion_bars_and_notes():
    lines = [" ".join(line.split()) for line in odds(PLAN).output.splitlines()]
    assert {"Chance to kill him 69%", "Fire a gun of 1.", "0 69% " + "█" * 40, "4 <1%"} <= set(lines)
    assert lines[1] == "You can kill him (69%): start with a gun of 1."
    assert lines[-1].endswith("he counts as having no body, energy or Move left.")


def test_a_terminal_without_unicode_gets_plain_bars():
    assert "#" * 40 in odds(VOLLEY, charset="ascii").output


@pytest.mark.parametrize(
    "figure", ["-3", "nan", "inf", "-inf", "1e99", "9" * 5000, "lots", ""], ids=lambda f: f[:6]
)
def test_a_figure_that_is_nonsense_is_named(figure):
    places = {
        "volley 4": ["", "--body", "--energy"],
        "plan 4": [""],
        "breath gev": ["--energy", *["--guns"] * bool(figure)],
        "missile": ["--intercept", "--flown", "--miss-by", "--reactor", "--reactor-points"],
        "overrun godzilla into gev": ["--body", "--breath"],
        "ogre 4": ["", "--treads"],
    }
    for words, options in places.items():
        for option in options:
            assert f"{option or 'GUNS'}: “{figure[:40]}" in refusal(f"{words} {option}", figure)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("volley", "Missing argument 'GUNS...'"),
        ("volley 4 --bdy 3", "No such option"),
        ("volley 4 --body 999", "Godzilla has at most"),
        ("volley 4 --heal often", "--heal: “often” should be 'always' or 'never'"),
        ("volley 4 --monster godzila", "did you mean “godzilla”?"),
        ("volley 4 --monster gone.toml", "gone.toml: cannot be read"),
        ("volley" + " 1" * 5000, "GUNS: give at most"),
        ("plan hevy-tank", "did you mean “heavy-tank”?"),
        ("plan ap", "An AP gun cannot harm a monster"),
        ("plan gev*0", "should be at least 1"),
        ("plan gev*999999999999", "GUNS: give at most"),
        ("breath gev*many", "“many”"),
        ("plan 4 --rules gone.toml", "gone.toml: cannot be read"),
        ("breath infantry:-3", "infantry:-3"),
        ("breath tank\x1b[2J", r"tank\x1b[2J"),
        ("missile --friend gev", "--friend: “gev” should be KIND[:SQUADS]@INCHES"),
        ("missile --friend gev@nan", "--friend: “nan”. That is not a length"),
        ("overrun godzilla gev", "Put “into” once"),
        ("overrun godzilla into", "at least one"),
        ("ogre 4 --aim tail", "no “tail”"),
    ],
    ids=lambda words: words[:30],
)
def test_other_bad_input_gets_one_line(words, cause):
    assert cause in refusal(words)


def test_a_monster_file_and_a_rule_set_are_used(tmp_path):
    monster, rules = tmp_path / "newt.toml", tmp_path / "house.toml"
    newt = standard_rulebook().monsters["godzilla"].model_copy(update={"name": "[red]Newt", "body": 4})
    monster.write_bytes(dump_file(next(kind for kind in FILE_KINDS if kind.word == "monster"), newt))
    rules.write_text('game = "ogre"\nkind = "rules"\nname = "Ours"\n[monsters.godzilla]\nodds = "2-1"\n')
    assert data("volley 4 --monster", monster)["kill"] == pytest.approx(1 / 3)
    assert "on [red]Newt, with 4 body" in odds("volley 4 --monster", monster).output
    assert data("volley 4 --body 4 --energy 0 --rules", rules)["kill"] == pytest.approx(1 / 2)
    assert "newt-1" in data("overrun newt into gev --rules", rules, "--monster", monster)["survives"]
    assert "is a rules file, and not a monster" in refusal("volley 4 --monster", rules)
