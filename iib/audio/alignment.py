"""Laying a call's audio over its log by the speech itself, and telling when the two clocks cannot be reconciled.

Every pair here is (visitor, agent).
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iib.audio.matching import Matches, match
from iib.audio.spans import Span, covered_ms, joined

Sides = Sequence[Sequence[Span]]

CELL_MS, MOST_CELLS = 40, 2**17
ENOUGH = 0.7  # of the log's utterances must be heard, and of the speech heard must be in the log
SCATTER_MS = 450  # the most that logged starts may typically stray, once each speaker's steady lag is allowed for
NOTICEABLE_MS = 300
LEAST_DRIFT = 0.002
OPENING_MS = 120_000  # of the log, searched for another speed


class Alignment(NamedTuple):
    start_ms: int  # the log's time at the audio's first sample
    swapped: bool
    matches: list[Matches]  # on the log's clock


class Misaligned(Exception):
    """The audio and the log cannot be put on one clock. The message says why."""


def align(logged: Sides, heard: Sides, length_ms: int, slack_ms: int = 0) -> Alignment:
    """`slack_ms` is how coarse the log's times are."""
    straight, crossed = _best_shift(logged, heard), _best_shift(logged, heard[::-1])
    # Turns alternate, so a swap can pass for a shift by one turn. It has to fit clearly better.
    swapped = crossed.fit > straight.fit + 0.05
    if _collapsed(logged, heard) or (swapped and crossed.fit < 0.8 and _collapsed(logged, heard[::-1])):
        raise Misaligned("the agent's silences have been collapsed, so its channel drifts away from the log")
    sides, (fit, rough) = (heard[::-1], crossed) if swapped else (heard, straight)
    start = _settled(rough, logged, _matched(logged, sides, rough, slack_ms), slack_ms)
    matches = _matched(logged, sides, start, slack_ms)
    drift = _drift(logged, matches, slack_ms)
    if not drift and _agree(logged, matches, Span(start, start + length_ms), slack_ms):
        return Alignment(start, swapped, matches)
    if drift := _other_speed(logged, heard, fit) or drift:
        change = f"{abs(drift):.1%} {'longer' if drift > 0 else 'shorter'}"
        raise Misaligned(f"the audio runs {change} than the log, so one of the two clocks drifts")
    raise Misaligned(
        "its speech does not line up with the log's at any shift: it is another call, or a clock drifts or jumps"
    )


class _Shift(NamedTuple):
    fit: float  # a correlation
    ms: int


def _best_shift(logged: Sides, heard: Sides, cell: int = CELL_MS) -> _Shift:
    origin = min(side[0].t for side in logged if side)
    extents = [max(span.end for side in sides for span in side) for sides in (logged, heard)]
    extents[0] -= origin
    cell = max(cell, sum(extents) // MOST_CELLS + 1)
    size = 1 << (sum(extents) // cell + 2).bit_length()
    fits = np.zeros(size)
    for log_side, heard_side in zip(logged, heard, strict=True):
        log = _spectrum(log_side, origin, extents[0], cell, size)
        fits += np.fft.irfft(log * _spectrum(heard_side, 0, extents[1], cell, size).conj(), size)
    best = int(fits.argmax())
    cells = best if best <= extents[0] // cell + 1 else best - size
    return _Shift(float(fits[best]) / sum(map(bool, logged)), origin + cells * cell)


def _spectrum(spans: Sequence[Span], origin: int, extent: int, cell: int, size: int) -> NDArray[np.complex128]:
    speaking = np.zeros(extent // cell + 1)
    for t, end in spans:
        speaking[(t - origin) // cell : (end - origin) // cell + 1] = 1
    # Half the mean is enough to make talk in the other's silence count against a shift, and spares a log with none.
    speaking -= speaking.mean() / 2
    return np.fft.rfft(speaking / (np.linalg.norm(speaking) or 1), size)


def _matched(logged: Sides, heard: Sides, start: int, slack_ms: int) -> list[Matches]:
    return [
        match(
            logged[side], [Span(t + start, end + start) for t, end in heard[side]], played=side == 1, slack_ms=slack_ms
        )
        for side in (0, 1)
    ]


def _pairs(logged: Sequence[Span], matches: Matches) -> list[tuple[Span, Span]]:
    return [(said, heard) for said, heard in zip(logged, matches.heard, strict=True) if heard]


def _lags(logged: Sides, matches: list[Matches]) -> list[list[tuple[int, int]]]:
    """For each speaker, the logged starts, each with how much later it was heard."""
    return [[(said.t, heard.t - said.t) for said, heard in pairs] for pairs in map(_pairs, logged, matches)]


def _settled(rough: int, logged: Sides, matches: list[Matches], slack_ms: int) -> int:
    """The shift between the clocks. A log's own errors differ by speaker and edge; a shift moves them all alike."""
    visitor, agent = map(_pairs, logged, matches)
    lags = [[said.t - heard.t for said, heard in side] for side in (visitor, agent)]
    lags.append([said.end - heard.end for said, heard in visitor or agent])
    shifts = sorted(rough + round(median(lag)) for lag in lags if lag)
    if not shifts:
        return rough
    least = max(shifts[0], -shifts[-1])  # negative when they differ in sign
    alike = least > min(shifts[-1] - shifts[0] + CELL_MS, NOTICEABLE_MS) + slack_ms / 2
    return round(median(shifts)) if alike else 0


def _drift(logged: Sides, matches: list[Matches], slack_ms: int) -> float:
    """How much longer the audio runs, if its lag behind the log grows steadily. Otherwise 0."""
    sides = _lags(logged, matches)
    slopes = [
        [(lag - first_lag) / (t - first_t) for (first_t, first_lag), (t, lag) in _half_apart(side) if t > first_t]
        for side in sides
    ]
    if sum(map(len, slopes)) < 2:
        return 0
    slope = median(slopes[0] + slopes[1])
    times = [t for side in sides for t, _ in side]
    both = all(median(side) / (slope or 1) > 0.5 for side in slopes if side)
    large = abs(slope) >= LEAST_DRIFT and abs(slope) * (max(times) - min(times)) > NOTICEABLE_MS + slack_ms
    return slope if both and large and _scatter(sides, slope) < _scatter(sides, 0) / 2 else 0


def _half_apart(points: list[tuple[int, int]]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return list(zip(points, points[(len(points) + 1) // 2 :], strict=False))


def _scatter(sides: list[list[tuple[int, int]]], slope: float) -> float:
    """The typical distance of (time, lag) points from a line of that slope through each speaker's own."""
    distances = []
    for side in filter(None, sides):
        lags = [lag - slope * t for t, lag in side]
        middle = median(lags)
        distances += [abs(lag - middle) for lag in lags]
    return median(distances)


def _agree(logged: Sides, matches: list[Matches], recorded: Span, slack_ms: int) -> bool:
    first, last = min(side[0].t for side in logged if side), max(side[-1].end for side in logged if side)
    for log_side, side_matches in zip(logged, matches, strict=True):
        pairs = _pairs(log_side, side_matches)
        due = sum(recorded.t < said.end and said.t < recorded.end for said in log_side)
        found = sum(heard.end - heard.t for _, heard in pairs)
        extra = covered_ms(side_matches.unlogged, first, last)  # talk outside the whole log says nothing against it
        if len(pairs) < ENOUGH * due - 1 or (due and not pairs) or (pairs and found < ENOUGH * (found + extra)):
            return False
    lengths = [abs(said.end - said.t - heard.end + heard.t) for said, heard in _pairs(logged[0], matches[0])]
    alike = slack_ms > 0 or not lengths or median(lengths) <= 3 * SCATTER_MS
    sides = _lags(logged, matches)
    # An agent's playback may lag by more in one turn than in the next, so the visitor decides once there is enough.
    deciding = sides[:1] if len(sides[0]) > 4 else sides
    return any(sides) and alike and _scatter(deciding, 0) <= SCATTER_MS + slack_ms / 4


def _other_speed(logged: Sides, heard: Sides, fit: float) -> float:
    """How much longer the audio runs, if the log's opening fits it clearly better when stretched. Otherwise 0."""
    origin = min(side[0].t for side in logged if side)
    opening = [[span for span in side if span.t < origin + OPENING_MS] for side in logged]
    heard_from = min(side[0].t for side in heard if side)

    def fit_at(stretch: float) -> float:
        shrunk = [
            [Span(int((t - heard_from) / stretch), int((end - heard_from) / stretch)) for t, end in side]
            for side in heard
        ]
        shrunk = [[span for span in side if span.t < OPENING_MS] for side in shrunk]
        return max(_best_shift(opening, sides, 5 * CELL_MS).fit for sides in (shrunk, shrunk[::-1]))

    best, stretch = max((fit_at(percent / 100), percent / 100) for percent in (*range(50, 151), 200, 300))
    return stretch - 1 if best > max(0.8, fit, fit_at(1) + 0.05) else 0


def _collapsed(logged: Sides, heard: Sides) -> bool:
    """Whether the agent is all there, but without the silences in which the log has the visitor speak."""
    visitor, agent = (joined(side, 1) for side in logged)
    waits = [later.t - earlier.end for earlier, later in pairwise(agent) if covered_ms(visitor, earlier.end, later.t)]
    pauses = sorted((later.t - earlier.end for earlier, later in pairwise(heard[1])), reverse=True)
    logged_ms, heard_ms = (sum(end - t for t, end in side) for side in (agent, heard[1]))
    return sum(waits) > 1_500 and sum(pauses[: len(waits)]) < 0.35 * sum(waits) and heard_ms > 0.65 * logged_ms
