import random

import numpy as np
import pytest
from scipy import stats

from iib.gate.significance import MOST_EXACT, sign_flip_p, two_sample_p


def scipy_sign_flip(differences, resamples=np.inf):
    return stats.permutation_test(
        (np.array(differences),),
        np.sum,
        permutation_type="samples",
        alternative="greater",
        n_resamples=resamples,
        random_state=1,
    ).pvalue


@pytest.mark.parametrize("seed", range(25))
def test_exact_p_is_scipys_ties_and_zeros_included(seed):
    draw = random.Random(seed)
    differences = [draw.choice([0, 0, 0.25, -0.25, 0.5, 1, -1, draw.uniform(-1, 1)]) for _ in range(2 + seed % 12)]
    assert sign_flip_p(differences) == pytest.approx(scipy_sign_flip(differences), abs=1e-12)


@pytest.mark.parametrize("shift", [0, 0.2, 0.35])
def test_sampled_p_is_scipys_within_sampling_error(shift):
    draw = random.Random(3)
    differences = [draw.gauss(shift, 1) for _ in range(MOST_EXACT + 27)]
    expected = scipy_sign_flip(differences, 99_999)
    assert sign_flip_p(differences) == pytest.approx(expected, abs=5 * (2 * expected * (1 - expected) / 1e5) ** 0.5)
    assert sign_flip_p(differences) == sign_flip_p(differences[::-1])


def test_sampled_p_counts_ties_as_the_binomial_does():
    expected = stats.binomtest(27, 40, alternative="greater").pvalue
    assert sign_flip_p([0.1] * 27 + [-0.1] * 13) == pytest.approx(expected, rel=0.1)


def test_identical_sides_have_the_largest_p():
    assert sign_flip_p([0.0] * 200) == sign_flip_p([]) == 1


def test_sums_that_differ_only_by_rounding_tie():
    assert sign_flip_p([0.1, 0.2, -0.3]) == sign_flip_p([1, 2, -3]) == 5 / 8


def test_seven_gains_are_the_fewest_that_reach_one_percent():
    assert sign_flip_p([1] * 6 + [0] * 100) == 1 / 64
    assert sign_flip_p([1] * 7 + [0] * 100) == 1 / 128


def test_two_sample_p_is_scipys():
    draw = random.Random(5)
    base, new = [draw.random() for _ in range(8)], [draw.random() + 0.2 for _ in range(7)]
    expected = stats.permutation_test((new, base), lambda a, b: np.mean(a) - np.mean(b), alternative="greater").pvalue
    found = two_sample_p([[score, None] for score in base], [[score, None] for score in new])
    assert found == pytest.approx(expected, abs=0.015)
