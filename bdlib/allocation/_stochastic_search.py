"""The paper's search for the best allocation: hill-climbing on noisy estimates."""

import math

import numpy as np

from bdlib import _checks
from bdlib._simulation import MAX_DRAWS, generator, track
from bdlib._types import Brief, Floats, Generator, Ints, Seed
from bdlib.allocation._even import best_even
from bdlib.allocation._exact import utility
from bdlib.allocation._metropolis import CHAINS, MAX_STEPS, metropolis
from bdlib.allocation._monte_carlo import simulate
from bdlib.allocation._prior import FLAT, Prior

MAX_SEARCH = 10_000
MAX_ITERATIONS = 100_000
LARGEST_EVEN_START = 7  # the paper starts from the best even split up to this capacity
INSTEAD = "use allocation.optimize instead"


class Search(Brief, eq=False):
    """Where a stochastic search ended, and how it got there (Chapter 5).

    Attributes
    ----------
    samples : tuple of int
        The last incumbent, descending and without zeros. It need not be the best that was visited.
    trace : array
        The incumbent's exact utility at the start and after each iteration. The search never sees it.
    estimates : array
        What the search did see: the winning estimate of each iteration.

    Examples
    --------
    >>> search = stochastic_search(6, runs=50_000, iterations=40, rng=0)
    >>> search.trace[[0, -1]].round(4)
    array([0.6667, 0.6898])
    """

    samples: tuple[int, ...]
    trace: Floats
    estimates: Floats


def stochastic_search(
    capacity: int,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    estimator: str = "simulate",
    runs: int | None = None,
    iterations: int | None = None,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Search:
    """Search for the best allocation (BD 2 and 13) as the paper does, and as in Chapter 5.

    It starts from the best even split up to a capacity of 7, and beyond that from the square-root split
    with the remainder on one more option. Each iteration moves one sample from a random sampled option to
    another or to a new one, estimates both allocations afresh, and keeps the one that looks better. For the
    best plan itself, use `optimize`.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 10,000.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    estimator
        "simulate" or "metropolis".
    runs
        The runs, or Metropolis steps, of each estimate. None is the paper's setting: for "simulate", 400,000
        up to a capacity of 20 and then 50,000; for "metropolis", 1,000,000.
    iterations
        The number of moves tried: at most 100,000, and 1e11 random draws in all. None is the paper's setting,
        which takes minutes: for "simulate", 20,000 up to a capacity of 20 and then 3,000; for "metropolis",
        50 times the capacity, up to 2,500.
    rng
        A seed, or a ``numpy.random.Generator``.
    threads
        How many threads to use, which never changes the result. None is one for each core.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Search
        The last plan, and the true and estimated utilities along the way.

    Examples
    --------
    >>> stochastic_search(6, runs=50_000, iterations=40, rng=0).samples
    (2, 2, 1, 1)
    """
    capacity = _checks.whole("capacity", capacity, 1, MAX_SEARCH, INSTEAD)
    direct = _checks.one_of("estimator", estimator, "simulate", "metropolis") == "simulate"
    runs, iterations = _checked_effort(capacity, direct, runs, iterations)
    rng = generator(rng)

    def estimate(samples: Ints) -> float:
        if direct:
            return simulate(samples, prior, default=default, runs=runs, rng=rng, threads=threads).mean
        return metropolis(samples, prior, default=default, steps=runs, rng=rng, threads=threads).mean

    incumbent = _first_plan(capacity, prior, default)
    trace = [utility(incumbent, prior, default=default)]
    estimates = []
    for _ in track(range(iterations), progress):
        challenger = _transfer(incumbent, rng)
        old = estimate(incumbent)  # afresh, so that no lucky estimate lasts
        new = estimate(challenger)
        if new > old:
            incumbent = challenger
        trace.append(utility(incumbent, prior, default=default) if new > old else trace[-1])
        estimates.append(max(old, new))
    return Search(tuple(incumbent.tolist()), np.array(trace), np.array(estimates))


def _checked_effort(capacity: int, direct: bool, runs: int | None, iterations: int | None) -> tuple[int, int]:
    """The runs and iterations, with the settings of BD section 4 in place of None."""
    if not direct:
        paper_runs, paper_iterations = 1_000_000, min(50 * capacity, 2_500)
    elif capacity <= 20:
        paper_runs, paper_iterations = 400_000, 20_000
    else:
        paper_runs, paper_iterations = 50_000, 3_000
    runs = paper_runs if runs is None else runs
    runs = _checks.whole("runs", runs, 2 if direct else CHAINS, MAX_STEPS)
    iterations = paper_iterations if iterations is None else iterations
    iterations = _checks.whole("iterations", iterations, 0, MAX_ITERATIONS)
    draws_per_run = math.isqrt(capacity) if direct else 2
    draws = 2 * iterations * runs * draws_per_run
    _checks.whole("the number of random draws for these runs and iterations", draws, 0, MAX_DRAWS, INSTEAD)
    return runs, iterations


def _first_plan(capacity: int, prior: Prior, default: float | None) -> Ints:
    if capacity <= LARGEST_EVEN_START:
        return np.array(best_even(capacity, prior, default=default).samples)
    side = math.isqrt(capacity)
    return _descending(np.array([side] * side + [capacity - side**2]))


def _transfer(samples: Ints, rng: Generator) -> Ints:
    """Move one sample from a random sampled option to any other."""
    moved = np.append(samples, 0)  # options without samples are all alike, so one stands for them
    giver = rng.integers(len(samples))
    taker = (giver + rng.integers(1, len(moved))) % len(moved)
    moved[giver] -= 1
    moved[taker] += 1
    return _descending(moved)


def _descending(samples: Ints) -> Ints:
    return -np.sort(-samples[samples > 0])
