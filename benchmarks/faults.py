"""Kills the server and damages its database, many times. A failed assertion stops the trial."""

from collections import Counter

from benchmarks.measure import folder_on_disk, verdict
from tests.storage.damage_trial import damage_repeatedly
from tests.storage.kill_trial import kill_repeatedly

KILLS, DAMAGED_FILES, SEED = 200, 700, 1


def kills() -> list[bool]:
    with folder_on_disk() as folder:
        counts = _printed(kill_repeatedly(folder, KILLS, SEED))
    return [verdict(f"{KILLS} kills, and no step lost, doubled or half there", counts["kills"] == KILLS)]


def damage() -> list[bool]:
    with folder_on_disk() as folder:
        counts = _printed(damage_repeatedly(folder, DAMAGED_FILES, SEED))
    games = counts["games whole"] + counts["games as backed up"]
    return [
        verdict(f"{DAMAGED_FILES} damaged files, and no game behind its backup", games == 5 * DAMAGED_FILES)
    ]


def _printed(counts: Counter[str]) -> Counter[str]:
    print("; ".join(f"{name}: {count:,}" for name, count in counts.items()))
    return counts
