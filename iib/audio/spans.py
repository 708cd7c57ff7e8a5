"""Stretches of time, in whole milliseconds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    t: int
    end: int


def joined(spans: Iterable[Span], pause_ms: int) -> list[Span]:
    """The same time in order, with pauses shorter than `pause_ms` closed."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.t - result[-1].end < pause_ms:
            result[-1] = Span(result[-1].t, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def touching(spans: Sequence[Span], t: int, end: int) -> Sequence[Span]:
    """Those of some ordered, separate spans that share time with `t` to `end`."""
    return spans[bisect_right(spans, t, key=lambda span: span.end) : bisect_left(spans, end, key=lambda span: span.t)]


def heard_within(spans: Sequence[Span], t: int, end: int) -> Span | None:
    """The first and last moment between `t` and `end` that ordered, separate spans cover."""
    inside = touching(spans, t, end)
    return Span(max(t, inside[0].t), min(end, inside[-1].end)) if inside else None


def covered_ms(spans: Sequence[Span], t: int, end: int) -> int:
    """How much of `t` to `end` ordered, separate spans cover."""
    return sum(min(end, span.end) - max(t, span.t) for span in touching(spans, t, end))


def seconds(ms: float) -> str:
    """A time as messages give it."""
    return f"{ms / 1000:.2f} s"
