"""The exact utility of any allocation (Chapter 6, "Utility is an area").

After L samples an option's posterior mean has a CDF F_L, a staircase. The best posterior mean is at most t
only if every option's is. So with a multiplicity of m_L options of each size L,

    U = floor + integral from floor to 1 of (1 - prod_L F_L(t) ** m_L) dt,

where the floor is the default's value, or 0 if there is no default.
"""

from typing import NamedTuple

import numpy as np

from bdlib._compile import kernel
from bdlib._types import ArrayLike, Floats, Ints
from bdlib.allocation._plan import checked_samples
from bdlib.allocation._prior import FLAT, Model, Prior, checked_model, count_chances, posterior_mean

LOG_ZERO = -40.0  # stands for ln 0: beside 1, its exponential is lost in rounding
SMALLEST_CHANCE = 1e-300  # keeps a logarithm finite where a chance underflows


def utility(samples: ArrayLike, prior: Prior = FLAT, *, default: float | None = None) -> float:
    """The expected success rate of the option with the best posterior mean (BD 1, 13 and 14), exactly.

    Chapter 1 defines it, and Chapter 6 derives the method.

    Parameters
    ----------
    samples
        The number of samples for each option, in any order, at most 1,000,000 in all. An option with none
        cannot be chosen.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.

    Returns
    -------
    float
        The utility, from 0 to 1.

    Examples
    --------
    >>> round(utility([2, 1]), 6), round(11 / 18, 6)
    (0.611111, 0.611111)
    """
    sizes, multiplicities = np.unique(checked_samples(samples), return_counts=True)
    return utility_of(sizes, multiplicities, checked_model(prior, default))


class Staircase(NamedTuple):
    """F_L, with one step for each count of successes from 0 to L."""

    means: Floats  # where the step is: the posterior mean after that count
    log_cdf: Floats  # ln F_L from there to the next step

    def log_cdf_at(self, rates: Floats) -> Floats:
        """ln F_L at any points, but no lower than LOG_ZERO."""
        steps_passed = self.means.searchsorted(rates, side="right")
        return np.append(LOG_ZERO, self.log_cdf)[steps_passed].clip(LOG_ZERO)


class Steps(NamedTuple):
    """The steps of several staircases, from right to left."""

    means: Floats  # where each step is
    owners: Ints  # the position of its staircase among the sizes
    drops: Floats  # how far that staircase's ln F falls as we pass it


def staircase(prior: Prior, size: int) -> Staircase:
    """The CDF of the posterior mean of an option with `size` samples."""
    means = posterior_mean(prior, np.arange(size + 1), size)
    return Staircase(means, _log_cdf(count_chances(prior, size)))


def merged_steps(prior: Prior, sizes: Ints) -> Steps:
    """The steps of one staircase for each of the `sizes`."""
    staircases = [staircase(prior, size) for size in sizes.tolist()]
    means = np.concatenate([stairs.means[::-1] for stairs in staircases])
    heights = np.concatenate([stairs.log_cdf[::-1] for stairs in staircases])
    owners = np.arange(len(sizes)).repeat(sizes + 1)
    drops = heights - np.append(heights[1:], 0)
    lowest_steps = (sizes + 1).cumsum() - 1
    drops[lowest_steps] = np.inf  # to their left, F is 0
    order = (-means).argsort(kind="stable")
    return Steps(means[order], owners[order], drops[order])


def utility_of(sizes: Ints, multiplicities: Ints, model: Model) -> float:
    """The utility of ``multiplicities[i]`` options with ``sizes[i]`` samples each."""
    steps = merged_steps(model.prior, sizes)
    return float(utilities(steps, multiplicities[np.newaxis], model.floor)[0])


@kernel
def utilities(steps: Steps, plans: Ints, floor: float) -> Floats:
    """The utility of each row of `plans`, which holds multiplicities and has the shape (plans, sizes).

    It adds up the integral above one rectangle at a time, from right to left. ``expm1(x)`` is exp(x) - 1.
    """
    means, owners, drops = steps
    results = np.empty(len(plans))
    for plan in range(len(plans)):
        area_above = 0.0
        right = 1.0
        log_product = 0.0
        for step in range(len(means)):
            multiplicity = plans[plan, owners[step]]
            if multiplicity == 0:
                continue
            if means[step] <= floor or log_product < LOG_ZERO:
                break
            area_above -= (right - means[step]) * np.expm1(log_product)
            right = means[step]
            log_product -= multiplicity * drops[step]
        results[plan] = floor + area_above - (right - floor) * np.expm1(log_product)
    return results


def tail_means(sizes: Ints, multiplicities: Ints, model: Model, runs: int) -> tuple[float, float]:
    """The mean payoff of the worst, and of the best, 1 / `runs` of a plan's outcomes.

    A simulation of Chapter 5 can easily miss outcomes as rare as these, so its error bar allows for them. The
    least and the most that a payoff can be are often so unlikely that they would widen the bar for nothing.
    """
    steps = merged_steps(model.prior, sizes)
    payoffs = np.maximum(steps.means, model.floor)  # from the highest down
    log_chance_below = -np.cumsum(multiplicities[steps.owners] * steps.drops)
    worst_tail_below = np.minimum(runs * np.exp(log_chance_below), 1)
    best_tail_reached = np.minimum(runs * -np.expm1(log_chance_below), 1)
    worst = payoffs @ -np.diff(worst_tail_below, prepend=1)
    best = payoffs @ np.diff(best_tail_reached, prepend=0)
    return float(worst), float(best)


def _log_cdf(chances: Floats) -> Floats:
    """Take each value from its smaller tail, so that a chance of 1e-20 at either end survives rounding."""
    below = chances.cumsum()
    above = chances[::-1].cumsum()[::-1]
    median = below.searchsorted(0.5)
    lower_half = np.log(np.maximum(below[:median], SMALLEST_CHANCE))
    return np.concatenate([lower_half, np.log1p(-above[median + 1 :]), [0.0]])
