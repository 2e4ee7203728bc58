"""Sampling in waves: spend part of the capacity, look, and spend the next part on the leaders."""

import numpy as np

from bdlib import _checks
from bdlib._simulation import MAX_RUNS, average, chunks
from bdlib._types import ArrayLike, Estimate, Floats, Generator, Ints, Seed
from bdlib.allocation._exact import tail_means
from bdlib.allocation._plan import MAX_CAPACITY, near_even
from bdlib.allocation._prior import FLAT, Model, Prior, checked_model, draw_rates, posterior_mean

MAX_WAVES = 1000
DRAWS_PER_OPTION = 10  # one option in one wave takes about as long as this many random numbers


def simulate_waves(
    options: ArrayLike,
    budgets: ArrayLike,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    runs: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate the utility of sampling in waves, as in Chapter 14. One wave is BD 1 for a near-even split.

    In wave k, the ``options[k]`` best survivors by posterior mean share ``budgets[k]`` samples as evenly as
    they can, and the leaders get any that are left over. At the end the best posterior mean of all is chosen,
    even that of an option dropped earlier.

    Parameters
    ----------
    options
        How many options each wave samples, never more than the wave before. There are at most 1,000 waves.
    budgets
        How many samples each wave spends: at least one for each of its options, and at most 1,000,000 in all.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    runs
        How many experiments to simulate, at least 2. Times the sum of `options`, at most 1e10.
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
    >>> simulate_waves([25, 5], [50, 50], runs=10_000, rng=0)  # in one shot, at best 0.87636
    Estimate(mean=0.90374, stderr=0.00045)
    """
    options, budgets = _checked_schedule(options, budgets)
    model = checked_model(prior, default)
    runs = _checks.whole("runs", runs, 2, MAX_RUNS)
    survivors = np.append(options[1:], 0)

    def play(rng: Generator, runs: int) -> Floats:
        """The arrays have the shape (runs, options still in), with each run's leaders on the left."""
        rates = draw_rates(prior, rng, (runs, options[0]))
        successes = np.zeros(rates.shape, np.int64)
        trials = np.zeros(rates.shape, np.int64)
        payoffs = np.full(runs, model.floor)
        each_run = np.arange(runs)[:, np.newaxis]
        for count, budget, kept in zip(options, budgets, survivors):
            samples = near_even(budget, count)
            successes += rng.binomial(samples, rates)
            trials += samples
            means = posterior_mean(prior, successes, trials)
            ranking = np.argsort(-means, axis=1, kind="stable")
            best_dropped = means[each_run, ranking[:, kept:]].max(axis=1, initial=0)
            payoffs = np.maximum(payoffs, best_dropped)
            leaders = each_run, ranking[:, :kept]
            rates, successes, trials = rates[leaders], successes[leaders], trials[leaders]
        return payoffs

    draws = DRAWS_PER_OPTION * int(options.sum())
    bounds = _rare_payoffs(options, budgets, model, runs)
    return average(chunks(play, runs, draws, rng, threads, progress), bounds=bounds)


def simulate_halving(
    capacity: int,
    options: int,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    runs: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate the utility of successive halving, as in Chapter 14: `simulate_waves` on one schedule.

    Each wave keeps the better half of the options, rounded up, until a last wave of two.

    Parameters
    ----------
    capacity
        The samples that the waves share equally: at least `options` for each wave, and at most 1,000,000.
    options
        How many options the first wave samples.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    runs
        How many experiments to simulate, at least 2. Times `options`, at most about 5e9.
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
    >>> simulate_halving(100, 20, runs=10_000, rng=0)  # waves of 20, 10, 5, 3 and 2
    Estimate(mean=0.92095, stderr=0.00055)
    """
    counts = [_checks.whole("options", options, 1, MAX_CAPACITY)]
    while counts[-1] > 2:
        counts.append((counts[-1] + 1) // 2)
    least_capacity = len(counts) * counts[0]
    capacity = _checks.whole(f"capacity for {options} options", capacity, least_capacity, MAX_CAPACITY)
    budgets = near_even(capacity, len(counts))
    return simulate_waves(
        counts, budgets, prior, default=default, runs=runs, rng=rng, threads=threads, progress=progress
    )


def _checked_schedule(options: ArrayLike, budgets: ArrayLike) -> tuple[Ints, Ints]:
    given = {"options": options, "budgets": budgets}
    options, budgets = (_checks.counts(name, column, 1, MAX_CAPACITY) for name, column in given.items())
    budgets = budgets[_checks.same_rows(**given)]
    _checks.whole("the length of options", len(options), 1, MAX_WAVES)
    _checks.whole("the sum of budgets", int(budgets.sum()), 1, MAX_CAPACITY)
    most = np.minimum(budgets, np.append(options[0], options[:-1]))
    rule = "at most that wave's budget, and no more than the options of the wave before"
    _checks.column("options", options, rule, lambda counts: counts <= most)
    return options, budgets


def _rare_payoffs(options: Ints, budgets: Ints, model: Model, runs: int) -> tuple[float, float]:
    """The extremes of two one-shot plans that the waves lie between.

    One stops after the first wave. The other gives every option as many samples as a leader can get.
    """
    shallowest = budgets[:1] // options[:1]
    deepest = np.ceil(budgets / options).astype(np.int64).sum(keepdims=True)
    extremes = [tail_means(size, options[:1], model, runs) for size in (shallowest, deepest)]
    return np.min(extremes), np.max(extremes)
