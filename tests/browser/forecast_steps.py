"""Drives the forecast's screens, for the tour in tour.py and for test_forecast.py."""

# A forecast has the lowest priority, so a busy machine keeps it waiting.
PATIENCE_MS = 180_000


def ask(player, games, button="Start the forecast"):
    player.page.get_by_role("textbox", name="Games", exact=True).fill(str(games))
    player.tap(button)


def await_page(player, selector):
    player.page.locator(selector).first.wait_for(timeout=PATIENCE_MS)
    player.settle()


def forecast_pages(player):
    player.page.goto("/forecast?scenario=duel-redux")
    yield "forecast"
    ask(player, 10_000)
    yield "forecast-running"
    player.tap("Cancel")
    await_page(player, ".warning:has-text('Stopped after')")
    player.tap("Change and run again")
    ask(player, 2)
    await_page(player, "#verdicts")
    yield "forecast-results"
