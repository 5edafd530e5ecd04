import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.player import DOUBLE_TAP_SECONDS


@pytest.mark.long
def test_from_the_verdict_to_the_report_and_through_its_turns(player):
    page = player.page
    for turn, y in ((1, 42), (2, 36)):
        player.arrange(
            {"type": "correct_turn", "turn": turn, "side": "godzilla", "phase": "move"},
            {"type": "place", "to": {"godzilla": [24, y]}},
            {"type": "note", "text": f"Remark {turn}"},
        )
    player.arrange({"type": "end_game"})
    player.tap("Battle report")
    expect(page.locator(".outcome")).to_contain_text("It ended in turn 2.")
    expect(page.locator(".giant")).to_have_count(2)
    for tap, title in (("Replay", "The start"), ("Next", "Turn 1"), ("Next", "Turn 2"), ("Back", "Turn 1")):
        # The page scrolls, but it is the same button as before.
        page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
        player.tap(tap, ".steps")
        expect(page.locator(".steps h2")).to_contain_text(title)
    page.reload()
    expect(page.locator(".turn-log")).to_contain_text("Remark 1")
    expect(page.locator(".giant")).to_have_count(1)
    player.tap("All turns")
    player.tap("Turn 2")
    expect(page.locator(".turn-log")).to_contain_text("Remark 2")
    expect(player.button("Next")).to_be_disabled()

    page.get_by_text("A4").tap()
    with page.expect_download() as download:
        player.tap("PDF")
    first = PdfReader(download.value.path()).pages[0]
    assert (round(first.mediabox.width), "It ended in turn 2." in first.extract_text()) == (595, True)

    page.context.set_offline(True)
    player.tap("Back", ".steps")
    expect(page.locator("#report-fault")).to_contain_text("did not answer")
    player.faults.clear()
