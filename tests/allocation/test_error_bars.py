"""Over many seeds, each estimate lies within two standard errors of the exact utility as often as it should."""

import numpy as np
import pytest

from bdlib import Beta
from bdlib.allocation import metropolis, simulate, simulate_halving, simulate_waves, utility
from bdlib.allocation._exact import tail_means
from bdlib.allocation._prior import checked_model


def direct(options, size, prior, runs, **rest):
    return simulate([size] * options, prior, runs=runs, threads=1, **rest)


def chained(options, size, prior, runs, **rest):
    return metropolis([size] * options, prior, steps=50 * runs, threads=1, **rest)


def in_waves(options, size, prior, runs, **rest):
    """Nobody is dropped, so this is worth what the one-shot plan is."""
    return simulate_waves([options] * 2, [options, options * (size - 1)], prior, runs=runs, threads=1, **rest)


every_estimator = pytest.mark.parametrize("estimator", [direct, chained, in_waves])
HARD = {
    "all options are seldom bad": (8, 100, Beta(0.1, 0.1), None, 50),
    "a good option is rare": (3, 30, Beta(0.001, 1), None, 200),
    "a failure is rare": (2, 6, Beta(50, 0.01), None, 200),
    "the default is seldom beaten": (3, 10, Beta(2, 8), 0.45, 100),
    "three runs": (10, 10, Beta(1, 1), None, 3),
}


def scores(results, truth):
    return np.array([(result.mean - truth) / result.stderr for result in results])


@every_estimator
@pytest.mark.parametrize("setting", HARD)
def test_the_bar_covers_the_truth_in_hard_settings(estimator, setting):
    options, size, prior, default, runs = HARD[setting]
    results = [estimator(options, size, prior, runs, default=default, rng=seed) for seed in range(60)]
    misses = abs(scores(results, utility([size] * options, prior, default=default))) > 2
    assert misses.sum() <= 6  # twice what is expected


@every_estimator
@pytest.mark.parametrize(("options", "size"), [(2, 2), (5, 300)])  # the second chain hardly moves
def test_the_bar_is_neither_tight_nor_loose_in_ordinary_settings(estimator, options, size):
    results = [estimator(options, size, Beta(1, 1), 200, rng=seed) for seed in range(200)]
    found = scores(results, utility([size] * options))
    assert abs(found.mean()) < 0.25 and 0.85 < found.std() < 1.2


def test_chains_that_all_miss_a_rare_start_say_so():
    results = [metropolis([100] * 8, Beta(0.1, 0.1), steps=100_000, rng=seed) for seed in range(10)]
    assert all(abs(result.mean - 0.99236) < 2 * result.stderr for result in results)
    missed = [result for result in results if result.mean > 0.997]
    assert missed and all(2 * result.stderr < 0.02 for result in missed)


def test_halving_allows_for_a_rare_winner():
    # Three options get one sample each, and the two that go on get two more and one more.
    prior = Beta(1e-4, 1)
    least, most = utility([1, 1, 1], prior), utility([3, 3, 3], prior)
    for seed in range(20):
        result = simulate_halving(6, 3, prior, runs=100, rng=seed)
        assert result.mean - 2 * result.stderr < least < most < result.mean + 2 * result.stderr


def test_tail_means_by_hand():
    # With the flat prior, (2, 1) pays 1/3, 1/2, 2/3 and 3/4 with chances 1/6, 1/6, 1/3 and 1/3.
    plan = np.array([1, 2]), np.array([1, 1])
    assert tail_means(*plan, checked_model(Beta(1, 1), None), 2) == pytest.approx((1 / 2, 13 / 18))
    assert tail_means(*plan, checked_model(Beta(1, 1), 0.4), 100) == pytest.approx((0.4, 3 / 4))
