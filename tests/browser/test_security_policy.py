"""Tests that script errors and policy violations are detected, and that an oversized file is not sent."""

from playwright.sync_api import expect

from assistant.storage.saves.save_format import PACKED_LIMIT


def test_a_breach_of_the_policy_and_a_script_error_are_noticed(new_player, breaches, tmp_path):
    player = new_player()
    page, film = player.page, tmp_path / "film.mov"
    with film.open("wb") as file:
        file.truncate(PACKED_LIMIT + 1)
    player.tap("Library")
    page.set_input_files("input[type=file]", film)
    expect(page.locator(".sending")).to_contain_text("over the limit of 256 MB")
    assert (breaches, player.faults) == ([], [])

    with page.context.expect_event("weberror"):
        page.evaluate("""() => {
          document.body.insertAdjacentHTML("beforeend", "<b style='color: red' onclick='alert(1)'>x</b>");
          document.body.lastChild.click();
          setTimeout(() => { throw new Error("On purpose"); }, 50);
        }""")
    assert len(breaches) == 3
    assert all(
        words in each for words, each in zip(("style", "handler", "On purpose"), breaches, strict=True)
    )
    breaches.clear()
    player.faults.clear()
