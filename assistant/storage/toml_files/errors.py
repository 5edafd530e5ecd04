"""Reports what is wrong with a file, or with any other input."""

from collections.abc import Sequence
from pathlib import PurePath

from assistant.engine.models import first_characters
from assistant.engine.objections import Refusal, RefusalCode
from assistant.engine.text import join_text

BAD_FILE = RefusalCode("bad_file", "The scenario's file has a fault.")
MB = 1024 * 1024
_FAULTS_SHOWN = 5
_LONGEST_FAULT = 600


class BadFile(Refusal):
    """Raised for a file that cannot be used. Each of its `causes` reads "place: cause"."""

    def __init__(self, file: str, *faults: str) -> None:
        super().__init__(BAD_FILE.code, f"{file}: " + summarize_faults(faults))
        self.file, self.name, self.causes = file, PurePath(file).name, faults

    @property
    def faults(self) -> tuple[str, ...]:
        """The causes, each after the file's name."""
        return tuple(f"{self.file}: " + cause for cause in self.causes)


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
