"""Times a forecast from the tap that starts it to its first result on the page, on a fresh server."""

import time
from collections.abc import Sequence

import psutil

from benchmarks.measure import folder_on_disk, report
from tests.browser.chromium import TABLET, chromium, joined_page
from tests.browser.forecast_steps import PATIENCE_MS
from tests.cli.server import Server, serving

SCENARIOS = ("tokyo-even", "tokyo", "monster-hunt", "mark-3-attack", "open-table")
HAS_A_RESULT = """() => [...document.querySelectorAll(".wins td:first-of-type")]
  .some((games) => Number(games.textContent) > 0)"""


def _cpu_seconds(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def run(scenarios: Sequence[str] = SCENARIOS) -> list[bool]:
    seconds = []
    with chromium() as browser:
        for scenario in scenarios:
            with folder_on_disk() as folder, serving(folder) as server:
                page = joined_page(browser, server, TABLET, "dark")
                page.goto(f"/forecast?scenario={scenario}")
                start, cpu = time.perf_counter(), _cpu_seconds(server)
                page.get_by_role("button", name="Start the forecast").tap()
                page.wait_for_function(HAS_A_RESULT, timeout=PATIENCE_MS, polling=20)
                seconds.append(time.perf_counter() - start)
                cpu = _cpu_seconds(server) - cpu
                print(
                    f"{scenario:24}{seconds[-1]:.1f} s, and {cpu:.1f} s of the server's and workers' CPU time"
                )
                page.context.close()
    return [report("From the tap to a forecast's first result, s", seconds, 1, 100, 3)]
