"""Sections of figures as lines of text, with bars for a trend."""

from collections.abc import Iterable, Iterator, Sequence

from koikoi_net.terminal.lines import columns
from koikoi_net.wording.stats import Bar, Section

_HEIGHT = 6
_PITCH = 3
# From empty to full. Every font that has the full block has these, as bar charts need them.
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HALVES = " .#"


def section_lines(sections: Iterable[Section], encoding: str) -> Iterator[str]:
    for title, sentences, table, bars in sections:
        yield from ("", f"== {title} ==")
        if table:
            yield from columns([list(row) for row in table])
        if bars:
            can_draw = _EIGHTHS.encode(encoding, "replace").decode(encoding) == _EIGHTHS
            yield from _plot(bars, _EIGHTHS if can_draw else _HALVES)
        yield from sentences


def _plot(bars: Sequence[Bar], shades: str) -> Iterator[str]:
    tallest, steps = max(bars, key=lambda bar: bar.value), len(shades) - 1
    heights = [round(bar.value / (tallest.value or 1) * _HEIGHT * steps) for bar in bars]
    margin = len(tallest.figure) + 2
    for row in reversed(range(_HEIGHT if tallest.value else 0)):
        cells = (shades[min(max(height - row * steps, 0), steps)] for height in heights)
        label = tallest.figure if row == _HEIGHT - 1 else ""
        yield f"{label:>{margin}} | {' '.join(cell * (_PITCH - 1) for cell in cells)}".rstrip()
    width, first, last = _PITCH * len(bars), bars[0].first, bars[-1].last
    yield f"{0:>{margin}} +{'-' * width}"
    days = first if first == last else f"{first} {last:>{max(width - len(first) - 2, 0)}}"
    yield f"{'':{margin}}   {days}"
