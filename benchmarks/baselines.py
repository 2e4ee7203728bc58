"""What a practised user of NumPy would write. Each simulation returns one value for each run."""

import numba
import numpy as np
import scipy
from numpy.random import Generator
from numpy.typing import ArrayLike

from bdlib import Beta, Normal
from bdlib._types import Floats, Ints
from bdlib.sequential import SPRT


def monte_carlo(samples: ArrayLike, prior: Beta, runs: int, rng: Generator) -> Floats:
    """Draw every option's rate and successes at once, and take the best posterior mean."""
    sizes = np.asarray(samples)
    successes = rng.binomial(sizes, rng.beta(prior.a, prior.b, (runs, len(sizes))))
    return ((successes + prior.a) / (sizes + prior.a + prior.b)).max(axis=1)


def best_counts(samples: ArrayLike, prior: Beta, runs: int, rng: Generator) -> Floats:
    """The same estimate by bdlib's own short cut: draw only the best count of each size, from its CDF."""
    best = np.zeros(runs)
    for size, copies in zip(*np.unique(samples, return_counts=True)):
        s = np.arange(size + 1)
        chances = scipy.special.binom(size, s) * scipy.special.beta(s + prior.a, size - s + prior.b)
        counts = np.searchsorted((chances.cumsum() / chances.sum()) ** copies, rng.random(runs))
        np.maximum(best, (counts + prior.a) / (size + prior.a + prior.b), out=best)
    return best


def live_runs(test: SPRT, runs: int, rng: Generator) -> Floats:
    """The steps that Wald's test takes when f0 is true. All unfinished runs advance together."""
    f0, f1, (low, high) = test.f0, test.f1, test.log_bounds
    position, finished = np.zeros(runs), []
    while len(position):
        if isinstance(f0, Normal):
            gap = (f1.mean - f0.mean) / f0.sd
            position += rng.normal(-gap * gap / 2, gap, len(position))
        else:
            failure, success = np.log([(1 - f1.mean) / (1 - f0.mean), f1.mean / f0.mean])
            position += failure + (success - failure) * (rng.random(len(position)) < f0.p)
        live = position[(low < position) & (position < high)]
        finished.append(len(position) - len(live))
        position = live
    return np.repeat(np.arange(1.0, len(finished) + 1), finished)


@numba.njit(nogil=True)
def one_draw_a_step(z: Floats, p: float, low: float, high: float, runs: int, rng: Generator) -> Floats:
    """The steps of a Bernoulli test, by the plain compiled loop that bdlib's use of bytes has to beat."""
    steps = np.empty(runs)
    for run in range(runs):
        evidence, step = 0.0, 0
        while low < evidence < high:
            evidence += z[int(rng.random() < p)]
            step += 1
        steps[run] = step
    return steps


def ucb(gap: float, horizon: int, runs: int, rng: Generator) -> Floats:
    """UCB's pulls of the worse of two normal arms with sd 1. All runs advance together."""
    good_pulls, bad_pulls = np.ones(runs), np.ones(runs)
    good_total, bad_total = rng.normal(gap, 1, runs), rng.standard_normal(runs)
    for step in range(2, horizon):
        bonus = np.sqrt(2 * np.log(step))
        good_score = good_total / good_pulls + bonus / np.sqrt(good_pulls)
        good = 1.0 * (good_score > bad_total / bad_pulls + bonus / np.sqrt(bad_pulls))
        bad, noise = 1 - good, rng.standard_normal(runs)
        good_pulls += good
        bad_pulls += bad
        good_total += good * (gap + noise)
        bad_total += bad * noise
    return bad_pulls


def weighted_gaps(x_successes: Ints, x_trials: Ints, y_successes: Ints, y_trials: Ints) -> Floats:
    """An A/B test's estimate of the gap after each row, with no interval, p-value or check of the counts."""
    weights = x_trials * y_trials / (x_trials + y_trials)
    gaps = x_successes / x_trials - y_successes / y_trials
    return np.cumsum(weights * gaps) / np.cumsum(weights)
