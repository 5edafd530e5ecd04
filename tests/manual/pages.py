"""Reads the manual: README.md, the pages in docs/, and the generated pages in docs/reference/."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "docs" / "reference"
WRITTEN_PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [*WRITTEN_PAGES, *sorted(REFERENCE.glob("*.md"))]


def text_of(page: str) -> str:
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def section(page: str, heading: str) -> str:
    """Returns the text under a heading, down to the next heading of the same or a higher level."""
    return re.search(rf"^(#+) {heading}\n(.*?)(?=^(?!\1#)#+ |\Z)", text_of(page), re.M | re.S)[2]


def names_in(text: str) -> set[str]:
    return set(re.findall(r"`([\w-]+)`", text))


@cache
def blocks_of(page: Path) -> list[Token]:
    """Parses the page as GitHub does."""
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def tokens_of(page: Path) -> Iterator[tuple[str, Token]]:
    """Yields each block and each piece of a line, in order, with its file name and line number."""
    line = 0
    for block in blocks_of(page):
        line = block.map[0] + 1 if block.map else line
        yield from ((f"{page.name}:{line}", token) for token in (block, *(block.children or ())))


@cache
def sources_in(folder: str, pattern: str = "*.py") -> str:
    return "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(pattern))


def codes_given_to(callee: str, *folders: str) -> set[str]:
    """Finds the codes that are passed as literals to `callee` in those packages."""
    source = "".join(sources_in(f"assistant/{folder}") for folder in folders)
    return set(re.findall(rf'{callee}\(\s*"(\w+)"', source))
