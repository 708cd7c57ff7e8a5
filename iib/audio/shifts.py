"""The shift, or the stretch, at which two patterns of who spoke when are most alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iib.audio.spans import Span

Sides = Sequence[Sequence[Span]]  # the visitor's spans and the agent's, each in order

CELL_MS, MOST_CELLS = 40, 2**17
OPENING_MS = 120_000  # a stretch is sought in this much, where steps of 1% are fine enough
STRETCHES = [percent / 100 for percent in (*range(50, 151), 200, 300)]


class Shift(NamedTuple):
    fit: float  # at most 1
    ms: int  # to add to the heard times


def best_shift(logged: Sides, heard: Sides, cell: int = CELL_MS) -> Shift:
    origin = _first(logged)
    logged_ms, heard_ms = (max(span.end for side in sides for span in side) for sides in (logged, heard))
    logged_ms -= origin
    cell = max(cell, (logged_ms + heard_ms) // MOST_CELLS + 1)
    size = 1 << ((logged_ms + heard_ms) // cell + 2).bit_length()
    products = [
        _spectrum(log, origin, logged_ms, cell, size) * _spectrum(audio, 0, heard_ms, cell, size).conj()
        for log, audio in zip(logged, heard, strict=True)
    ]
    fits = np.fft.irfft(products[0] + products[1], size)
    best = int(fits.argmax())
    cells = best if best <= logged_ms // cell + 1 else best - size
    return Shift(float(fits[best]) / sum(map(bool, logged)), origin + cells * cell)


def best_stretch(logged: Sides, heard: Sides) -> float:
    """How many times longer the audio runs, if the log's opening then fits it well and clearly better. Otherwise 1."""
    opening = _opening(logged, 1)
    heard = [[span for span in side if span.t < _first(heard) + OPENING_MS * STRETCHES[-1]] for side in heard]

    def fit(stretch: float) -> float:
        shrunk = _opening(heard, stretch)
        return max(best_shift(opening, sides, 4 * CELL_MS).fit for sides in (shrunk, shrunk[::-1]))

    best = max(STRETCHES, key=fit)
    return best if fit(best) > max(0.8, fit(1) + 0.08) else 1


def _first(sides: Sides) -> int:
    return min(side[0].t for side in sides if side)


def _opening(sides: Sides, stretch: float) -> Sides:
    origin = _first(sides)
    shrunk = [[Span(int((t - origin) / stretch), int((end - origin) / stretch)) for t, end in side] for side in sides]
    return [[span for span in side if span.t < OPENING_MS] for side in shrunk]


def _spectrum(spans: Sequence[Span], origin: int, length_ms: int, cell: int, size: int) -> NDArray[np.complex128]:
    speaking = np.zeros(length_ms // cell + 1)
    for t, end in spans:
        speaking[(t - origin) // cell : (end - origin) // cell + 1] = 1
    # Half the mean is enough to make talk in the other's silence count against a shift, and spares a log with none.
    speaking -= speaking.mean() / 2
    return np.fft.rfft(speaking / (np.linalg.norm(speaking) or 1), size)
