"""What is wrong with a file, or with any other input."""

from collections.abc import Sequence
from pathlib import PurePath

from assistant.engine.objections import Refusal

MB = 1024 * 1024
_FAULTS_SHOWN = 5
_LONGEST_FAULT = 600


class BadFile(Refusal):
    """Each of `faults` reads "file: place: cause". `name` is the file's, without its folder."""

    def __init__(self, file: str, *faults: str) -> None:
        super().__init__("bad_file", f"{file}: {summarize_faults(faults)}")
        self.name = PurePath(file).name
        self.faults = tuple(f"{file}: {fault}" for fault in faults)


def has_too_many_entries(json: bytes, entries: int, points: int = 0) -> bool:
    """Each entry may be a fault, and a million take seconds to check. This count is rough, but quick."""
    return json.count(b":") > entries or json.count(b",") > entries + 2 * points


def summarize_faults(faults: Sequence[str]) -> str:
    """One line, which stays short however much of the input the faults quote."""
    shown = [
        fault.rstrip(".") if len(fault) <= _LONGEST_FAULT else f"{fault[:_LONGEST_FAULT]}…"
        for fault in faults[:_FAULTS_SHOWN]
    ]
    if len(faults) > len(shown):
        shown.append(f"and {len(faults) - len(shown)} more")
    line = "; ".join(shown).replace("?;", "?")
    return line if line.endswith("?") else f"{line}."
