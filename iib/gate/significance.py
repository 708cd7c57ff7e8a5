"""One-sided permutation tests. An arrangement that ties with the observed one counts against it."""

from bisect import bisect_left
from collections.abc import Sequence
from math import fsum
from random import Random

MOST_EXACT = 30  # changed units whose every pattern of signs is counted
RESAMPLES = 99_999
TOLERANCE = 1e-9  # differences in score below this are rounding
_CELLS = 4_000_000  # signs drawn at a time, which bounds memory


def sign_flip_p(differences: Sequence[float]) -> float:
    """The chance of a sum at least this large if each unit's difference were as likely to point the other way."""
    changed = sorted(difference for difference in differences if difference)
    # Flipping a set of units reaches the observed sum exactly when that set adds up to zero or less.
    slack = TOLERANCE * max(map(abs, changed), default=0)
    if len(changed) > MOST_EXACT:
        return _sampled_sign_flip_p(changed, slack)
    left, right = _subset_sums(changed[::2]), sorted(-total for total in _subset_sums(changed[1::2]))
    reaching = sum(len(right) - bisect_left(right, total - slack) for total in left)
    return reaching / (1 << len(changed))


def _subset_sums(values: Sequence[float]) -> list[float]:
    sums = [0.0]
    for value in values:
        sums += [total + value for total in sums]
    return sums


def _sampled_sign_flip_p(changed: Sequence[float], slack: float) -> float:
    import numpy as np

    # Each random byte flips eight units, whose 256 possible sums are looked up instead of added.
    padded = [*changed, *[0.0] * (-len(changed) % 8)]
    tables = np.array([_subset_sums(padded[start : start + 8]) for start in range(0, len(padded), 8)])
    random = Random(0)
    flipped = np.zeros(RESAMPLES)
    for table in tables:
        flipped += table[np.frombuffer(random.randbytes(RESAMPLES), np.uint8)]
    # Counting the observed pattern itself keeps a sampled p-value valid.
    return (1 + int((flipped <= slack).sum())) / (1 + RESAMPLES)


def two_sample_p(base: Sequence[Sequence[float | None]], new: Sequence[Sequence[float | None]]) -> float:
    """The chance of such a rise in the mean of the tracks if units had been dealt to the two sets at random.

    A unit is a row with a score for each track, or None where it has none.
    """
    import numpy as np

    rows = np.array([*base, *new], dtype=float)
    present = ~np.isnan(rows)
    cells = np.hstack([np.nan_to_num(rows), present])
    totals = cells.sum(axis=0)

    def rise(in_new: "np.ndarray") -> "np.ndarray":
        sums = in_new @ cells
        (new_sum, new_count), (base_sum, base_count) = np.hsplit(sums, 2), np.hsplit(totals - sums, 2)
        both = (new_count > 0) & (base_count > 0)
        by_track = (new_sum / np.maximum(new_count, 1) - base_sum / np.maximum(base_count, 1)) * both
        return np.asarray(by_track.sum(axis=1))

    observed = (np.arange(len(rows)) >= len(base)).astype(float)[None, :]
    bar = rise(observed)[0] - TOLERANCE
    generator = np.random.default_rng(0)
    resamples = RESAMPLES // 10  # a shuffle costs far more than a flip
    batch = max(1, _CELLS // len(rows))
    reaching = fsum(
        (rise(generator.permuted(np.repeat(observed, min(batch, resamples - done), axis=0), axis=1)) >= bar).sum()
        for done in range(0, resamples, batch)
    )
    return (1 + reaching) / (1 + resamples)
