"""Sums of scores in whole numbers, so that neither order nor the split between workers can move a result."""

import math
from typing import Self

from msgspec import Struct

from iib.results.interval import t_quantile

SCALE = 10**12


class Sum(Struct, gc=False):
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, score: float) -> None:
        scaled = round(score * SCALE)
        self.count += 1
        self.total += scaled
        self.squares += scaled * scaled

    def merge(self, other: Self) -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / (self.count * SCALE)

    def interval(self, confidence: float, worst: float, best: float) -> tuple[float, float]:
        """The t interval after adding one worst and one best unit, which keeps it honest near a perfect score."""
        padded = Sum(self.count, self.total, self.squares)
        padded.add(worst)
        padded.add(best)
        n = padded.count
        error = math.sqrt((n * padded.squares - padded.total**2) / (n * n * (n - 1))) / SCALE
        margin = t_quantile((1 + confidence) / 2, n - 1) * error
        return padded.mean - margin, padded.mean + margin
