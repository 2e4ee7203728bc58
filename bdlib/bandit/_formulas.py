"""Rudolph's formulas for the losses, and the settings that minimise them.

A `bound` is ln B, the log likelihood ratio at which a test stops.
"""

import math
from collections.abc import Callable

import scipy

from bdlib._types import Brief

LEAST_INFORMATION = 1e-100
MOST_INFORMATION = 1e250  # in all the pulls together
SMALLEST_ROOT = 1e-104  # between those two limits, every root lies above this
LARGEST_BOUND = 600
LARGEST_Z = 35
ROOT_TOLERANCE = 1e-15  # relative


class SingleArmLoss(Brief):
    """What `single_arm` returns (Chapter 8).

    Parameters
    ----------
    loss
        The expected pulls of the worse arm.
    alpha
        The chance that the test rejects the better arm, if it starts there.
    nominal_alpha
        The setting: the test rejects at a likelihood ratio of 1 / `nominal_alpha`. Pass it to `SingleArm`.

    Examples
    --------
    >>> from bdlib import Normal, bandit
    >>> plan = bandit.single_arm(Normal(1, 1), Normal(0, 1), 100)
    >>> bandit.SingleArm(plan.nominal_alpha)
    SingleArm(alpha=0.02121)
    """

    loss: float
    alpha: float
    nominal_alpha: float


class PairedLoss(Brief):
    """What `fixed_size` returns (Chapter 9).

    Parameters
    ----------
    loss
        The expected pulls of the worse arm.
    alpha
        The chance of choosing the worse arm.
    pairs
        The mean number of pairs before the choice.

    Examples
    --------
    >>> from bdlib import bandit
    >>> bandit.fixed_size(0.04, 1000).pairs
    99
    """

    loss: float
    alpha: float
    pairs: float


def single_arm_loss(bound: float, information: float, horizon: int) -> SingleArmLoss:
    """RU 5, corrected, for a test that never accepts."""
    alpha = math.exp(-bound)
    steps = bound / information
    return SingleArmLoss((alpha * horizon - math.expm1(-bound) * steps) / 2, alpha, alpha)


def fixed_size_loss(pairs: float, kappa: float, horizon: int) -> PairedLoss:
    """RU 6 and 12, which are exact for a whole number of pairs."""
    alpha = math.erfc(math.sqrt(kappa * pairs) / 2) / 2
    return PairedLoss(pairs + alpha * (horizon - 2 * pairs), alpha, pairs)


def wald_loss(bound: float, kappa: float, horizon: int) -> PairedLoss:
    """RU 18, in which 1 - 2 alpha is tanh(bound / 2)."""
    alpha = float(scipy.special.expit(-bound))
    pairs = math.tanh(bound / 2) * bound / kappa
    return PairedLoss(pairs + alpha * (horizon - 2 * pairs), alpha, pairs)


def single_arm_bound(information: float, horizon: int) -> float:
    """The bound that minimises `single_arm_loss`: it solves B - 1 + ln B = N I1."""
    return _solve(lambda bound: math.expm1(bound) + bound, horizon * information, LARGEST_BOUND)


def wald_bound(kappa: float, horizon: int) -> float:
    """The bound that minimises `wald_loss`: it solves RU 19."""

    def left_side(bound: float) -> float:
        return 4 * math.sinh(bound / 2) ** 2 + 4 * bound * math.tanh(bound / 2)

    return _solve(left_side, horizon * kappa, LARGEST_BOUND)


def best_pairs(kappa: float, horizon: int) -> float:
    """The pairs that minimise `fixed_size_loss`: they solve RU 15, in which n-tilde is z squared."""

    def left_side(z: float) -> float:
        density = math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
        return 4 * z * (math.erf(z / math.sqrt(2)) / density + z)

    return 2 * _solve(left_side, horizon * kappa, LARGEST_Z) ** 2 / kappa


def best_whole_pairs(kappa: float, horizon: int) -> int:
    """The loss falls and then rises, so the best whole number lies next to the root of RU 15."""
    below = max(1, int(best_pairs(kappa, horizon)))
    above = min(below + 1, horizon // 2)
    return min(below, above, key=lambda pairs: fixed_size_loss(pairs, kappa, horizon).loss)


def _solve(rising: Callable[[float], float], total: float, largest: float) -> float:
    """Where a rising function reaches `total`. On log scales, one bracket serves every problem."""
    goal = math.log(min(max(total, LEAST_INFORMATION), MOST_INFORMATION))

    def excess(log_x: float) -> float:
        return math.log(rising(math.exp(log_x))) - goal

    bracket = math.log(SMALLEST_ROOT), math.log(largest)
    return math.exp(scipy.optimize.brentq(excess, *bracket, xtol=ROOT_TOLERANCE))
