"""Converts TOML text to plain data, and back."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Item, Trivia

from assistant.engine.game import MAX_VERTICES
from assistant.storage.toml_files.errors import MB, BadFile

SIZE_LIMIT = 5 * MB
MAX_ENTRIES = 50_000
_LINE_WIDTH = 96
_OTHER_FORMATS = {
    b"{\\rtf": "is rich text, so save it again as plain text (in TextEdit: Format › Make Plain Text)",
    b"PK\x03\x04": "is a zip, a saved game or a word processor’s document, not plain text",
}
_MAP_ROWS = re.compile(r"(?:[A-Z. ]++\n)++")
_COMMENT_OR_PAIR = re.compile(r"#[^\n]*+|(\[\s*+[-+.\d]++\s*+,\s*+[-+.\d]++\s*+\],?)")
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


def parse_toml(content: bytes, file: str) -> tuple[str, dict[str, Any]]:
    """Decodes and parses a TOML file, and returns its text and its data. Raises BadFile."""
    if len(content) > SIZE_LIMIT:
        raise BadFile(file, f"is larger than the limit of {SIZE_LIMIT // MB} MB")
    for signature, what in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise BadFile(file, what)
    try:
        text = content.decode("utf-8-sig")
        _refuse_too_many_entries(text, file)
        return text, tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(file, f"line {line}: is not UTF-8 text, so save it again as UTF-8") from error
    except ValueError as error:
        raise BadFile(file, _syntax_fault(str(error), text)) from error
    except RecursionError as error:
        raise BadFile(file, "is nested too deeply") from error


def _syntax_fault(message: str, text: str) -> str:
    """Rewords tomllib's error to name the character at fault, since a curly quote is hard to see."""
    if not (found := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message)):
        return f"is not TOML: {message.partition(';')[0]}"
    rest = text.replace("\r\n", "\n").split("\n")[int(found[2]) - 1][int(found[3]) - 1 :]
    if not rest:
        place = "the line’s end"
    elif " " <= rest[0] <= "~":
        place = f"“{rest[:20]}”"
    else:
        name = "carriage return" if rest[0] == "\r" else unicodedata.name(rest[0], "control character")
        place = f"the {name.lower()} in column {found[3]}"
    return f"line {found[2]}: is not TOML: {found[1]}, at {place}{_bare_word_hint(found[1], rest)}"


def _bare_word_hint(cause: str, rest: str) -> str:
    """Returns a hint for a TOML value that was typed as a word without quotes."""
    if cause != "Invalid value" or not rest[:1].isalpha():
        return ""
    if re.match(r"(true|false|yes|no)\b", rest, re.IGNORECASE):
        return "; write true or false, in small letters"
    return "; put text in quotes"


def _refuse_too_many_entries(text: str, file: str) -> None:
    """Refuses text with so many entries that parsing would take seconds. The counts are only rough."""
    if sum(map(bool, _COMMENT_OR_PAIR.findall(text))) > 1.1 * MAX_VERTICES:
        raise BadFile(file, f"has more than the limit of {MAX_VERTICES:,} vertices")
    rest = _COMMENT_OR_PAIR.sub("", text)
    if rest.count("=") > MAX_ENTRIES or sum(map(rest.count, ",.[")) > 2 * MAX_ENTRIES:
        raise BadFile(file, f"has more than the limit of {MAX_ENTRIES:,} keys and members")
    if _DEEP_KEY.search(rest):
        raise BadFile(file, "is nested too deeply")


def dump_toml(data: Mapping[str, Any]) -> bytes:
    """Writes TOML as a person would: 6 for 6.0, long lists wrapped, and each row of a map on a line."""
    return tomlkit.dumps(_to_tomlkit(data)).encode()


class _WrappedList(Item):
    """A list that writes its own text. tomlkit's own array takes eight seconds for the largest board."""

    def __init__(self, members: Sequence[Any]) -> None:
        super().__init__(Trivia())
        lines = [""]
        for text in map(_inline_text, members):
            if lines[-1] and len(lines[-1]) + len(text) > _LINE_WIDTH:
                lines.append("")
            lines[-1] += f" {text},"
        is_short = len(lines) == 1 and len(lines[0]) <= _LINE_WIDTH
        self._text = f"[{lines[0][1:-1]}]" if is_short else "\n ".join(["[", *lines]) + "\n]"

    def as_string(self) -> str:
        return self._text


def _to_tomlkit(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _to_tomlkit(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        is_tables = value and all(isinstance(member, Mapping) for member in value)
        return [_to_tomlkit(member) for member in value] if is_tables else _WrappedList(value)
    if isinstance(value, str) and _MAP_ROWS.fullmatch(value):
        return tomlkit.value(f'"""\n{value}"""')
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _inline_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline_text, value))}]"
    return repr(value).removesuffix(".0") if isinstance(value, float) else tomlkit.item(value).as_string()
