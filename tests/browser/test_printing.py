import pytest

from tests.browser.ogre_steps import from_menu
from tests.games.ogre.printing.pdf_reader import read


def download(player, words):
    with player.page.expect_download(timeout=60_000) as event:
        player.tap(words)
    return read(event.value.path().read_bytes())


@pytest.mark.long
def test_printing_from_a_game_and_from_the_home_page(player):
    from_menu(player, "This game", "Print")
    player.touch(player.page.get_by_label("A4"))
    first, godzilla, _ = download(player, "Record sheets: Blank")
    assert round(first.height, 1) == 11.7
    assert "Body Energy Move" in godzilla.text
    player.page.goto("/")
    player.tap("Print sheets, templates and rulers")
    player.page.get_by_label("Scenario", exact=True).select_option("duel-redux")
    sheet, *_ = download(player, "Scenario sheet: PDF")
    assert "The Duel Redux" in sheet.text
    assert round(sheet.height, 1) == 11.7
