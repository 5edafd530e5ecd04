"""Reports what is wrong with a file, or with any other input."""

from collections.abc import Sequence
from pathlib import PurePath

from assistant.engine.models import first_characters
from assistant.engine.objections import Refusal
from assistant.engine.text import join_text

MB = 1024 * 1024
_FAULTS_SHOWN = 5
_LONGEST_FAULT = 600


class BadFile(Refusal):
    """Raised for a file that cannot be used. Each of its `faults` reads "file: place: cause"."""

    def __init__(self, file: str, *faults: str) -> None:
        super().__init__("bad_file", f"{file}: " + summarize_faults(faults))
        self.name = PurePath(file).name
        self.faults = tuple(f"{file}: " + fault for fault in faults)


def has_too_many_entries(json: bytes, entries: int, points: int = 0) -> bool:
    """Tells from a quick, rough count whether JSON has too many entries. A million take seconds to check."""
    return json.count(b":") > entries or json.count(b",") > entries + 2 * points


def summarize_faults(faults: Sequence[str]) -> str:
    """Joins faults into one line, which stays short however much of the input they quote."""
    shown = [_shortened(fault) for fault in faults[:_FAULTS_SHOWN]]
    if len(faults) > len(shown):
        shown.append(f"and {len(faults) - len(shown)} more")
    line = join_text(" ", [*(each if each.endswith("?") else each + ";" for each in shown[:-1]), *shown[-1:]])
    return line if line.endswith("?") else line + "."


def _shortened(fault: str) -> str:
    if len(fault) > _LONGEST_FAULT:
        return first_characters(fault, _LONGEST_FAULT) + "…"
    return first_characters(fault, len(fault.rstrip(".")))
