"""Estimate a utility from Markov chains over the counts of successes."""

import numpy as np

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._simulation import average, chunks, generator
from bdlib._types import ArrayLike, Estimate, Floats, Generator, Ints, Seed
from bdlib.allocation._exact import tail_means
from bdlib.allocation._plan import checked_samples
from bdlib.allocation._prior import FLAT, Prior, checked_model, count_chances, draw_rates, posterior_mean

CHAINS = 50
CHAINS_FROM_EACH_END = 2
ORDINARY_REACH = 3  # standard deviations: any chain may end up this far from the rest, wherever it starts
MAX_STEPS = 10**9


def metropolis(
    samples: ArrayLike,
    prior: Prior = FLAT,
    *,
    default: float | None = None,
    steps: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate `utility` by Markov chains over the counts of successes (BD 13), as in Chapter 5.

    Each step proposes one success more or fewer for one option. There are 50 independent chains, and each
    starts from a simulated outcome, so their average has no bias however slowly they mix.

    But a slow chain remembers its start, and 50 starts can miss a rare one that matters. So four more chains
    start far apart, from no successes and from nothing but successes. They stay out of the average, but if
    they end up further from it than the spread of the 50 explains, the error bar widens.

    Parameters
    ----------
    samples
        The number of samples for each option, in any order, at most 1,000,000 in all.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    steps
        The steps that the 50 chains share equally, from 50 to 1e9. Any remainder is dropped.
    rng
        A seed, or a ``numpy.random.Generator``.
    threads
        How many threads to use, which never changes the result. None is one for each core.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Estimate
        The average of the chains, and its standard error.

    Examples
    --------
    >>> metropolis([2, 1], steps=100_000, rng=0)  # exactly, 0.61111
    Estimate(mean=0.61096, stderr=0.001)
    """
    sizes = checked_samples(samples)
    model = checked_model(prior, default)
    length = _checks.whole("steps", steps, CHAINS, MAX_STEPS, "allocation.utility is exact") // CHAINS
    rng = generator(rng)
    outcomes = tabulate_outcomes(prior, sizes)

    def chain_from(successes: Ints, rng: Generator) -> float:
        return walk(rng, length, successes.copy(), outcomes, model.floor)

    def play(rng: Generator, chains: int) -> Floats:
        starts = rng.binomial(sizes, draw_rates(prior, rng, (chains, len(sizes))))
        return np.array([chain_from(start, rng) for start in starts])

    chain_means = np.concatenate(list(chunks(play, CHAINS, length + len(sizes), rng, threads, progress)))
    from_bottom = min(chain_from(np.zeros_like(sizes), rng) for _ in range(CHAINS_FROM_EACH_END))
    from_top = max(chain_from(sizes, rng) for _ in range(CHAINS_FROM_EACH_END))
    # Those starts may be far too rare to matter. A chain's mean has no heavier tails than one outcome has.
    worst, best = tail_means(*np.unique(sizes, return_counts=True), model, CHAINS)
    mean = chain_means.mean()
    reach = max(mean - max(worst, from_bottom), min(best, from_top) - mean, 0)
    unexplained = np.sqrt(max(reach**2 - (ORDINARY_REACH * chain_means.std()) ** 2, 0))
    return average([chain_means], bounds=(mean - unexplained, mean + unexplained))


def tabulate_outcomes(prior: Prior, sizes: Ints) -> tuple[Ints, Ints, Floats, Floats]:
    """What can happen to each option: `sizes` and `offsets` by option, and `chances` and `means` by entry.

    With s successes, option i is at the entry ``offsets[i] + s``. Options of one size share their entries.
    """
    distinct, kinds = np.unique(sizes, return_inverse=True)
    chances = [count_chances(prior, size) for size in distinct]
    means = [posterior_mean(prior, np.arange(size + 1), size) for size in distinct]
    offsets = np.cumsum(distinct + 1) - (distinct + 1)
    return sizes, offsets[kinds], np.concatenate(chances), np.concatenate(means)


@kernel
def walk(rng: Generator, steps: int, successes: Ints, outcomes: tuple, floor: float) -> float:
    """Move `successes` in place, and average the best posterior mean over the steps, refused ones too."""
    sizes, offsets, chances, means = outcomes
    current = means[offsets + successes]
    leader = current.argmax()
    excess = 0.0  # over the floor
    for _ in range(steps):
        option, up = divmod(int(rng.random() * 2 * len(sizes)), 2)
        change = 1 if up else -1
        uniform = rng.random()
        here = offsets[option] + successes[option]
        is_possible = 0 <= successes[option] + change <= sizes[option]
        if is_possible and uniform * chances[here] <= chances[here + change]:  # the Metropolis rule
            successes[option] += change
            current[option] = means[here + change]
            if current[option] > current[leader]:
                leader = option
            elif option == leader and not up:
                leader = current.argmax()
        excess += max(current[leader] - floor, 0.0)
    return floor + excess / steps
