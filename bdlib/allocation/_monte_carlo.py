"""Estimate a utility from independent outcomes."""

import numpy as np

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._simulation import MAX_RUNS, average, chunks
from bdlib._types import ArrayLike, Estimate, Floats, Generator, Ints, Seed
from bdlib.allocation._exact import staircase, tail_means
from bdlib.allocation._plan import checked_samples
from bdlib.allocation._prior import FLAT, Prior, checked_model

SPARE_GUIDES = 500  # a guide table has this many more entries than its CDF has steps


def simulate(
    samples: ArrayLike,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    runs: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate `utility` (BD 1): draw independent outcomes, and average the best posterior mean (Chapter 5).

    Of the options that share a size only the best count matters, so it is drawn directly, from the CDF in
    BD 9.

    Parameters
    ----------
    samples
        The number of samples for each option, in any order, at most 1,000,000 in all.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    runs
        How many outcomes to draw, from 2 to 1e9. Times the number of different sizes, at most 1e11.
    rng
        A seed, or a ``numpy.random.Generator``.
    threads
        How many threads to use, which never changes the result. None is one for each core.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Estimate
        The average and its standard error, which allows for outcomes too rare to have turned up.

    Examples
    --------
    >>> simulate([2, 1], runs=100_000, rng=0)  # exactly, 0.61111
    Estimate(mean=0.61126, stderr=0.00047)
    """
    sizes, multiplicities = np.unique(checked_samples(samples), return_counts=True)
    model = checked_model(prior, default)
    runs = _checks.whole("runs", runs, 2, MAX_RUNS)
    tables = [_best_of(count, size, prior) for size, count in zip(sizes, multiplicities)]

    def play(rng: Generator, runs: int) -> Floats:
        payoffs = np.full(runs, model.floor)
        for means, cdf, guide in tables:
            _keep_the_better(payoffs, rng.random(runs), means, cdf, guide)
        return payoffs

    bounds = tail_means(sizes, multiplicities, model, runs)
    return average(chunks(play, runs, len(sizes), rng, threads, progress), bounds=bounds)


def _best_of(options: int, size: int, prior: Prior) -> tuple[Floats, Floats, Ints]:
    """The best posterior mean of some options of one size: its values, its CDF, and a guide table for that."""
    means, log_cdf = staircase(prior, size)
    cdf = np.exp(options * log_cdf)
    guides = len(cdf) + SPARE_GUIDES
    return means, cdf, cdf.searchsorted(np.arange(guides) / guides)


@kernel
def _keep_the_better(payoffs: Floats, uniforms: Floats, means: Floats, cdf: Floats, guide: Ints) -> None:
    """Draw one of the `means` for each run by inverting the CDF, and keep it if it beats that run's payoff.

    The guide table holds the inverse at evenly spaced points, which leaves less than one step to search on
    average. That is the lead over ``np.searchsorted`` in the benchmark "NumPy, with our short cut".
    """
    for run in range(len(payoffs)):
        successes = guide[int(uniforms[run] * len(guide))]
        while cdf[successes] < uniforms[run]:
            successes += 1
        payoffs[run] = max(payoffs[run], means[successes])
