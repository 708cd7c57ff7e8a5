"""Latencies and offsets, summed up from the count of each millisecond value."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from iib.results.model import DECIMALS, Distribution

BIN_MS = 250
LOWEST_BIN_MS = -5_000
HIGHEST_BIN_MS = 10_000


def distribution(counts: Counter[int], min_count: int) -> Distribution | None:
    if not counts:
        return None
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    count = reached[-1]

    def percentile(percent: int) -> float:
        """Interpolates between the two nearest values, as NumPy and spreadsheets do."""
        rank, between = divmod((count - 1) * percent, 100)
        below, above = (values[bisect_right(reached, min(each, count - 1))] for each in (rank, rank + 1))
        return below + (above - below) * between / 100

    figures = [sum(value * times for value, times in counts.items()) / count, *map(percentile, (50, 90, 95, 99))]
    mean, p50, p90, p95, p99 = (round(figure, DECIMALS) if count >= min_count else None for figure in figures)
    histogram: Counter[int] = Counter()
    for value in values:
        histogram[min(max(value // BIN_MS * BIN_MS, LOWEST_BIN_MS), HIGHEST_BIN_MS)] += counts[value]
    return Distribution(count, mean, p50, p90, p95, p99, BIN_MS, dict(histogram))
