import json

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.engine.shipped_folders import shipped_folder


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_odds_as_json():
    assert json.loads(run("odds", "attack", 4, 2, "--json").output) == {
        "odds": "2-1",
        "destroyed": 0.5,
        "disabled": pytest.approx(1 / 3),
        "no_effect": pytest.approx(1 / 6),
    }


def test_odds_as_text():
    lines = [" ".join(line.split()) for line in run("odds", "attack", 3, 1.5).output.splitlines()]
    assert lines[:2] == ["3 against 1.5: 2-1", "Destroyed 50%"]


def test_a_defence_of_nothing_is_destroyed():
    assert json.loads(run("odds", "attack", "--json", 1, 0).output)["destroyed"] == 1


@pytest.mark.parametrize("figure", ["-3", "nan", "inf", "1e99", "lots", ""])
def test_a_figure_that_is_nonsense_is_named(figure):
    for name, arguments in {"STRENGTH": (figure, 2), "DEFENCE": (2, figure)}.items():
        result = run("odds", "attack", *arguments)
        assert (result.exit_code, f"'{name}': {figure!r}" in result.output) == (2, True)


def test_sound_files_pass_the_check(service, tmp_path):
    with (tmp_path / "game.kaiju").open("wb") as file:
        service.export_game(service.create("tokyo").id, file)
    files = [*shipped_folder("scenarios").glob("*.toml"), tmp_path / "game.kaiju"]
    result = run("check", *files)
    assert (result.exit_code, result.output.splitlines()) == (0, [f"{file}: ok" for file in files])


def test_the_check_goes_through_every_file_and_prints_faults_as_text(tmp_path):
    sound = shipped_folder("scenarios") / "tokyo.toml"
    (tmp_path / "odd.toml").write_text('"[red]\\u001b[2J" = 1\n' + sound.read_text("utf-8"), "utf-8")
    (tmp_path / "cut.kaiju").write_bytes(b"PK")
    result = run(
        "check", *(tmp_path / name for name in ("odd.toml", "cut.kaiju", "gone.toml", "gone")), sound
    )
    assert result.exit_code == 1
    expected = [
        r"odd.toml: line 1: [red]\x1b[2J: is not a known key",
        "cut.kaiju: is not a save",
        "gone.toml: cannot",
        "gone: cannot",
        "ok",
    ]
    for text, line in zip(expected, result.output.splitlines(), strict=True):
        assert text in line


def test_printing_and_forecasts_say_that_they_are_not_for_another_game(tmp_path):
    printed = run("print", "sheets", "--scenario", "megazilla", "--output", tmp_path / "sheets.pdf")
    for result in (printed, run("simulate", "megazilla", "--data-dir", tmp_path)):
        assert result.exit_code == 1
        assert "is for Megazilla, and this command is only for Godzilla 2076." in result.output
