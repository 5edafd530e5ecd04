"""Every link, anchor and path in the manual leads somewhere, and every page can be reached."""

import re
from itertools import pairwise
from pathlib import Path

from tests.manual.pages import PAGES, ROOT, blocks_of, sources_in, tokens_of

SOURCE_FOLDERS = ("assistant", "benchmarks", "scripts", "templates", "tests", ".ci")
PATH = re.compile(rf"[a-z_./-]+\.(py|js|css|html)|({'|'.join(SOURCE_FOLDERS)}|web|games)/[a-z_./-]*")


def anchors_of(page: Path) -> set[str]:
    headings = (text.content for tag, text in pairwise(blocks_of(page)) if tag.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[tuple[str, Path, str]]:
    found = []
    for place, token in tokens_of(page):
        if address := token.attrs.get("href") or token.attrs.get("src"):
            name, _, anchor = address.partition("#")
            found.append((f"{place}: {address}", (page.parent / name).resolve() if name else page, anchor))
    return found


def test_every_link_and_anchor_resolves():
    assert [
        place
        for page in (*PAGES, ROOT / "CHANGELOG.md")
        for place, target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ] == []


def test_the_readme_leads_to_every_file_of_the_manual_within_two_links():
    listed = {target for _, target, _ in links_of(PAGES[0])}
    further = {target for page in listed.intersection(PAGES) for _, target, _ in links_of(page)}
    assert {*PAGES[1:], *(ROOT / "docs" / "pictures").iterdir()} - listed - further == set()


def test_every_source_file_that_the_manual_names_is_there():
    paths = [path for folder in SOURCE_FOLDERS for path in (ROOT / folder, *(ROOT / folder).rglob("*"))]
    listing = "".join(f"/{path.relative_to(ROOT).as_posix()}\n" for path in paths)
    assert [
        f"{place}: {token.content}"
        for page in PAGES
        for place, token in tokens_of(page)
        if token.type == "code_inline"
        and PATH.fullmatch(token.content)
        and f"/{token.content.strip('/')}\n" not in listing
    ] == []


def test_every_page_that_the_source_names_is_there():
    named = re.findall(r"docs/[\w/-]+\.md", sources_in("assistant") + sources_in("assistant", "*.toml"))
    assert {ROOT / name for name in named} - set(PAGES) == set()
