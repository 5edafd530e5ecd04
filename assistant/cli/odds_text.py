"""Advice as lines for a terminal."""

from collections.abc import Iterator, Sequence

from assistant.engine.advice import Advice, Chart

_LONGEST_BAR = 40
_NOT_THE_BEST = (
    "This may not be the best: there are too many ways to try them all. The figures are its true odds."
)


def lines_of(advice: Advice, block: str) -> Iterator[tuple[str, str]]:
    """Each with its style. Bars are made of `block`."""
    yield advice.title, "bold"
    yield from ((line, "") for line in _aligned([(figure.label, figure.text) for figure in advice.figures]))
    if advice.suggestion:
        yield advice.suggestion.words, "bold"
    if not advice.is_best:
        yield _NOT_THE_BEST, "yellow"
    sections = [(_heading(chart), _bars(chart, block)) for chart in advice.charts]
    sections += [(grid.title, _aligned([grid.head, *grid.rows])) for grid in advice.grids]
    sections += [("Notes", list(advice.notes))] if advice.notes else []
    for title, lines in sections:
        yield "", ""
        yield title, "bold"
        yield from ((line, "") for line in lines)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]) for first, *others in rows
    ]


def _heading(chart: Chart) -> str:
    return chart.title if chart.axis.lower() in chart.title.lower() else f"{chart.title} ({chart.axis})"


def _bars(chart: Chart, block: str) -> list[str]:
    top = max(bar.value for bar in chart.bars)
    lengths = [round(_LONGEST_BAR * bar.value / top) if bar.value > 0 else 0 for bar in chart.bars]
    lines = _aligned([(bar.label, bar.text) for bar in chart.bars])
    return [f"{line}  {block * length}".rstrip() for line, length in zip(lines, lengths, strict=True)]
