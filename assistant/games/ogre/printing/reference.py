"""Prints the quick reference on one page, shrinking the type until this game's rules fit."""

from collections.abc import Iterator

from assistant.engine.text import join_text
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.model_text import changed_rules
from assistant.games.ogre.printing.reference_text import ReferenceTopic, reference_topics
from assistant.games.ogre.printing.silhouettes import silhouette_cell
from assistant.pdf.pages import Document, Page, Rect
from assistant.pdf.text_flow import TextFlow

SIZES = (8.5, 8, 7.5, 7, 6.75, 6.5, 6.25, 6, 5.75, 5.5, 5.25, 5)
MAX_CHANGES = 8


def document(job: PrintJob) -> Document:
    """Lays out the quick reference sheet in the largest type that fits one page, or else on two pages."""
    changes = changed_rules(job.state)
    changed = {setting.rule for setting, _ in changes}
    shown = reference_topics(job.state, job.paper)
    if changes:
        lines = [line for _, line in changes[:MAX_CHANGES]]
        if len(changes) > MAX_CHANGES:
            lines.append(f"and {len(changes) - MAX_CHANGES} more, in the game’s House rules")
        text = job.paper.words(join_text("; ", lines) + ".")
        shown.append(ReferenceTopic("★ This game’s own house rules", (), "", [text]))
    for size in SIZES:
        document = Document(job.name, job.paper)
        flow = TextFlow(_columns(document), size)
        for topic in shown:
            _print_topic(flow, topic, bool(changed & {*topic.rules}))
        if len(document.pages) == 1:
            break
    return document


def _columns(document: Document) -> Iterator[tuple[Page, Rect]]:
    while True:
        page = document.page("Quick reference", "† house rule   ★ changed in this game")
        yield from ((page, column) for column in page.body.columns(2, 0.22))


def _print_topic(flow: TextFlow, topic: ReferenceTopic, is_changed: bool) -> None:
    """Prints one topic, keeping its table in one column."""
    rows = len(topic.table[1]) + 2 if topic.table else 3
    source = "changed in this game" if is_changed else topic.source
    aside = " · ".join(part for part in (*topic.rules[:1], source) if part)
    flow.section(topic.title + " ★" * is_changed, aside, keep=rows * flow.size * 1.6 / 72)
    if topic.table:
        flow.grid(*topic.table, [silhouette_cell(picture) for picture in topic.pictures])
    for line in topic.lines:
        lead, text = ("", line) if isinstance(line, str) else line
        flow.paragraph(text, lead, flow.size / 11 * bool(lead))
