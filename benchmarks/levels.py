"""Measures how much better each level of bot plays than the one below, and how long the expert thinks."""

from collections import Counter
from collections.abc import Sequence

from assistant.games.ogre.forecast.game_result import winners_by_verdict
from assistant.games.ogre.forecast.match import new_match
from assistant.games.ogre.forecast.summary import Proportion
from assistant.host import default_host
from benchmarks.matches import in_words, origin_of, timed_games
from benchmarks.measure import report, verdict

SCENARIOS = ("tokyo-even", "tokyo", "monster-hunt", "mark-3-attack", "open-table")
LEAST_SHARE = 0.65


def _share(tally: Counter[str]) -> Proportion:
    return Proportion(tally["won"], tally["won"] + tally["lost"])


def run(games: int = 50, scenarios: Sequence[str] = SCENARIOS) -> list[bool]:
    """The better bot takes each side in turn, for that many games. Those with no winner are left out."""
    met, phases, faults, host = [], list[float](), set[str](), default_host()
    with host.processes(host.cores, 0) as pool:
        for better, worse in (("expert", "smart"), ("smart", "easy")):
            overall = Counter[str]()
            for origin in map(origin_of, scenarios):
                teams, by_side = origin.scenario.teams, dict[str, Counter[str]]()
                for side, team in teams.items():
                    match = new_match(
                        origin, {each: better if teams[each] == team else worse for each in teams}
                    )
                    winners_of, tally = winners_by_verdict(match.state), by_side.setdefault(side, Counter())
                    for result, seconds in timed_games(pool, match, games):
                        winners = winners_of.get(result.verdict)
                        tally["won" if winners and side in winners else "lost" if winners else "drawn"] += 1
                        phases += seconds[side] * (better == "expert")
                        faults |= {f"{origin.scenario_id}: {result.fault}"} if result.fault else set()
                both = sum(by_side.values(), Counter[str]())
                overall += both
                sides = "; ".join(
                    f"as {key} {t['won']}–{t['lost']}, {t['drawn']} drawn" for key, t in by_side.items()
                )
                print(
                    f"{better} against {worse}, {origin.scenario_id:16}{in_words(_share(both))}; {sides}",
                    flush=True,
                )
            share = _share(overall)
            claim = f"{better} against {worse}, overall {in_words(share)} of {share.games} decided games"
            met.append(verdict(f"{claim} ≥ {LEAST_SHARE:.0%}", share.share >= LEAST_SHARE))
    met.append(report("An expert's phase, ms of CPU time", phases, 1000, 100, 2000))
    return [*met, verdict(" ".join(["Every game is finished", *sorted(faults)]), not faults)]
