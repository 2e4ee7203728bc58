"""The evidence in one observation, ln f1(x) / f0(x): its values, its mean and its running sum (Chapter 7)."""

import math
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
import scipy

from bdlib import _checks
from bdlib._types import Floats
from bdlib.distributions import Bernoulli, Normal

Hypothesis = Normal | Bernoulli

LEAST_INFORMATION = 1e-100
LEAST_ERROR = 1e-100
SMALL_GAP = 0.1  # as a share of p: below it, `_divergence` sums a series
SERIES_POWERS = range(2, 19)  # enough for 16 digits at that gap


def kl(f: Hypothesis, g: Hypothesis) -> float:
    """The Kullback-Leibler number E_f[ln f/g] of Chapter 7 and RU 3-4.

    Parameters
    ----------
    f
        The true distribution: a `Normal` or a `Bernoulli`.
    g
        Its rival, of the same family.

    Returns
    -------
    float
        The mean evidence for f over g in one observation. It is infinite if f allows what g rules out.

    Examples
    --------
    >>> kl(Normal(1, 1), Normal(0, 1))
    0.5
    """
    _checks.instance("f", f, Normal, Bernoulli)
    _checks.instance("g", g, type(f))
    if isinstance(f, Normal) and isinstance(g, Normal):
        from_means = ((f.mean - g.mean) / g.sd) ** 2
        from_sds = _divergence(1, (f.sd / g.sd) ** 2, (f.sd - g.sd) * (f.sd + g.sd) / g.sd**2)
        return (from_means + from_sds) / 2
    p, q = f.mean, g.mean
    return _divergence(p, q, q - p) + _divergence(1 - p, 1 - q, p - q)


def _divergence(p: float, q: float, gap: float) -> float:
    """p ln(p/q) + gap, where gap = q - p. The two terms nearly cancel if the gap is small: use the series."""
    if abs(gap) < SMALL_GAP * p:
        return p * sum((-gap / p) ** power / power for power in SERIES_POWERS)
    return float(scipy.special.rel_entr(p, q)) + gap


def checked_rival(f0: Hypothesis, f1: Hypothesis) -> Hypothesis:
    """f1, if it is of f0's family and differs from it. What differs by rounding alone is made equal."""
    _checks.instance("f0", f0, Normal, Bernoulli)
    _checks.instance("f1", f1, type(f0))
    mean = f0.mean if math.isclose(f0.mean, f1.mean, rel_tol=_checks.ROUNDING) else f1.mean
    if isinstance(f0, Normal) and isinstance(f1, Normal):
        f1 = Normal(mean, f0.sd if math.isclose(f0.sd, f1.sd, rel_tol=_checks.ROUNDING) else f1.sd)
    else:
        f1 = Bernoulli(mean)
    if kl(f0, f1) < LEAST_INFORMATION:
        raise ValueError(f"f0 and f1 must differ, or no test can end; both are {f0}")
    return f1


def checked_errors(alpha: float, beta: float) -> tuple[float, float]:
    """The two error probabilities of a test."""
    alpha = _checks.real("alpha", alpha, LEAST_ERROR, 1, "[)")
    beta = _checks.real("beta", beta, 0, 1, "[)")
    if alpha + beta >= 1:
        raise ValueError(f"alpha + beta must be below 1, or the bounds would cross; it is {alpha} + {beta}")
    return alpha, beta


def outcomes(name: str, values: Any, start: int = 0) -> Floats:
    """A column of failures and successes."""
    return _checks.column(name, values, "0 or 1 (or False or True)", lambda x: (x == 0) | (x == 1), start)


def until_outside(steps: Iterable[float], low: float, high: float) -> tuple[Floats, bool]:
    """The running sum of the steps until it reaches a bound, and whether it did. No later step is drawn."""
    path = []
    for total in accumulate(steps):
        path.append(total)
        if not low < total < high:
            return np.array(path), True
    return np.array(path), False


def bernoulli_steps(p0: float, p1: float) -> tuple[float, float]:
    """The evidence in a failure and in a success; infinite if one hypothesis rules that outcome out."""
    with np.errstate(divide="ignore"):
        failure = np.log1p(-p1) - np.log1p(-p0)
        success = np.log(p1) - np.log(p0)
    return float(failure), float(success)


def normal_steps(f0: Normal, f1: Normal, mean: Any, sd: float) -> tuple[Any, Any, float]:
    """The evidence in the observation mean + sd * u is constant + linear * u + square * u**2.

    In the two z-scores it is ln(sd0 / sd1) + (z0 - z1) (z0 + z1) / 2. Both factors are linear in u, and in this
    form nothing large cancels.
    """
    widening = (f1.sd - f0.sd) / (f0.sd * f1.sd)
    difference = (f1.mean - f0.mean) / f1.sd + (mean - f0.mean) * widening
    difference_slope = sd * widening
    total = (mean - f0.mean) / f0.sd + (mean - f1.mean) / f1.sd
    total_slope = sd / f0.sd + sd / f1.sd

    constant = math.log(f0.sd / f1.sd) + difference * total / 2
    linear = (difference * total_slope + total * difference_slope) / 2
    square = difference_slope * total_slope / 2
    return constant, linear, square
