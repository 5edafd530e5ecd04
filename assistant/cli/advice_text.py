"""Formats advice, charts and tables as lines for a terminal. Each line comes with its style."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.cli.terminal import console, printable
from assistant.engine.advice import Advice, AdviceTable, Chart

Line = tuple[str, str]

_LONGEST_BAR = 40
_NOT_THE_BEST = (
    "There are too many plans to try them all, so a better one may exist. This plan’s odds are exact."
)


def print_lines(lines: Iterable[Line]) -> None:
    out = console()
    for line, style in lines:
        out.print(printable(line), style=style)


def advice_lines(advice: Advice) -> Iterator[Line]:
    yield advice.title, "bold"
    if advice.sentence:
        yield advice.sentence, ""
    yield from ((line, "") for line in _aligned([(figure.label, figure.text) for figure in advice.figures]))
    if advice.suggestion and advice.suggestion.words != advice.sentence:
        yield advice.suggestion.words, "bold"
    if not advice.is_best:
        yield _NOT_THE_BEST, "yellow"
    parts: list[Chart | AdviceTable] = [*advice.charts, *advice.grids]
    for part in parts:
        yield from section_lines(part)
    if advice.notes:
        yield from _section("Notes", advice.notes)


def section_lines(part: Chart | AdviceTable) -> list[Line]:
    if isinstance(part, Chart):
        return _section(_heading(part), _bars(part))
    return _section(part.title, _aligned([part.head, *part.rows]))


def _section(title: str, lines: Iterable[str]) -> list[Line]:
    return [("", ""), (title, "bold"), *((line, "") for line in lines)]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lays rows out in columns, the first aligned to the left and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]) for first, *others in rows
    ]


def _heading(chart: Chart) -> str:
    return chart.title if chart.axis.lower() in chart.title.lower() else f"{chart.title} ({chart.axis})"


def _bars(chart: Chart) -> list[str]:
    block = "#" if console().options.ascii_only else "█"
    top = max(bar.value for bar in chart.bars)
    lengths = [round(_LONGEST_BAR * bar.value / top) if bar.value > 0 else 0 for bar in chart.bars]
    lines = _aligned([(bar.label, bar.text) for bar in chart.bars])
    return [f"{line}  {block * length}".rstrip() for line, length in zip(lines, lengths, strict=True)]
