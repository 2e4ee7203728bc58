"""The best test whose number of observations is fixed in advance (Chapter 9)."""

import math
from bisect import bisect

import scipy

from bdlib import _checks
from bdlib._types import Brief
from bdlib.distributions import Normal
from bdlib.sequential import _evidence
from bdlib.sequential._evidence import LEAST_ERROR, Hypothesis

MAX_SIZE = 10**7  # where the size has to be searched for
MAX_NONCENTRALITY = 9e8  # beyond it, SciPy's noncentral chi-square loses its digits
SLACK = 1 + 1e-12  # an error that equals its limit may round to just above it
TOO_CLOSE = f"f0 and f1 are so close that the test needs more than the limit of {MAX_SIZE:,} observations"
ONE_SD = "the gap between the means of f0 and f1 dwarfs that between their sds; give both one sd"


class FixedTest(Brief):
    """The test that `neyman_pearson` found (Chapter 9).

    Attributes
    ----------
    size
        How many observations to take.
    threshold
        Reject f0 if their log likelihood ratio is above this.
    """

    size: int
    threshold: float


def neyman_pearson(f0: Hypothesis, f1: Hypothesis, alpha: float = 0.05, beta: float = 0.05) -> FixedTest:
    """The smallest test of fixed size whose errors are at most `alpha` and `beta` (Chapter 9; RU 7-10).

    The size is at most 1e7, unless the hypotheses are normal with one sd.

    Parameters
    ----------
    f0
        The hypothesis to accept or reject: a `Normal` or a `Bernoulli`.
    f1
        The other hypothesis, of the same family.
    alpha
        The greatest chance of rejecting a true f0.
    beta
        The greatest chance of accepting a false f0.

    Returns
    -------
    FixedTest
        Its threshold is the logarithm of RU 8. A Bernoulli test tosses no coin to break ties, so its
        threshold lies midway between two counts.

    Examples
    --------
    >>> neyman_pearson(Normal(0, 1), Normal(1, 1), 0.05, 0.05)
    FixedTest(size=11, threshold=-0.044638)
    """
    f1 = _evidence.checked_rival(f0, f1)
    alpha, beta = _evidence.checked_errors(alpha, _checks.real("beta", beta, LEAST_ERROR, 1, "[)"))
    z_alpha = -float(scipy.special.ndtri(alpha))
    z_beta = -float(scipy.special.ndtri(beta))
    if not (isinstance(f0, Normal) and isinstance(f1, Normal)):
        noise = z_alpha * math.sqrt(f0.mean * (1 - f0.mean)) + z_beta * math.sqrt(f1.mean * (1 - f1.mean))
        if noise > abs(f1.mean - f0.mean) * math.sqrt(2 * MAX_SIZE):  # by the normal approximation
            raise ValueError(TOO_CLOSE)
        return _by_counts(f0.mean, f1.mean, alpha, beta)
    if f0.sd != f1.sd:
        return _by_squares(f0, f1, alpha, beta)
    gap = abs(f1.mean - f0.mean) / f0.sd
    size = max(1, math.ceil(((z_alpha + z_beta) / gap) ** 2 * (1 - _checks.ROUNDING)))
    return FixedTest(size, gap * math.sqrt(size) * z_alpha - size * gap**2 / 2)


def _by_counts(p0: float, p1: float, alpha: float, beta: float) -> FixedTest:
    """Decide for the higher rate on `count` successes or more.

    One error sets the least size for a count, and the other the least count for a size. Both only ever grow,
    so the first pair that agrees is the smallest.
    """
    if p0 + p1 > 1:  # count the rarer outcome
        p0, p1 = 1 - p0, 1 - p1
    (low, low_error), (high, high_error) = sorted([(p0, alpha), (p1, beta)])
    size, count, last_count = 1, 1, 0

    def high_rate_reaches(size: int) -> bool:
        return scipy.special.betainc(size - count + 1, count, 1 - high) <= high_error * SLACK

    def low_rate_falls_short(count: int) -> bool:
        return scipy.special.betainc(count, size - count + 1, low) <= low_error * SLACK

    while count != last_count:
        last_count = count
        size = bisect(range(MAX_SIZE + 1), False, max(size, count), key=high_rate_reaches)
        if size > MAX_SIZE:
            raise ValueError(TOO_CLOSE)
        count = bisect(range(size + 1), False, count, key=low_rate_falls_short)
    failure, success = _evidence.bernoulli_steps(p0, p1)
    threshold = (count - 0.5) * success + (size - count + 0.5) * failure
    return FixedTest(size, threshold if math.isfinite(threshold) else 0.0)


def _by_squares(f0: Normal, f1: Normal, alpha: float, beta: float) -> FixedTest:
    """With unequal variances, completing the square makes the log ratio a noncentral chi-square."""
    constant0, linear0, square0 = _evidence.normal_steps(f0, f1, f0.mean, f0.sd)
    _, linear1, square1 = _evidence.normal_steps(f0, f1, f1.mean, f1.sd)
    noncentrality0 = (linear0 / (2 * square0)) ** 2
    noncentrality1 = (linear1 / (2 * square1)) ** 2
    ncx2 = scipy.stats.ncx2
    quantile, miss = (ncx2.isf, ncx2.cdf) if square0 > 0 else (ncx2.ppf, ncx2.sf)

    def is_enough(size: int) -> bool:
        critical = quantile(alpha, size, size * noncentrality0)
        return miss(critical * (square0 / square1), size, size * noncentrality1) <= beta

    largest = min(MAX_SIZE, int(MAX_NONCENTRALITY / max(noncentrality0, noncentrality1, 1)))
    size = bisect(range(largest + 1), False, 1, key=is_enough)
    if size > largest:
        raise ValueError(TOO_CLOSE if largest == MAX_SIZE else ONE_SD)
    critical = float(quantile(alpha, size, size * noncentrality0))
    return FixedTest(size, size * constant0 + square0 * (critical - size * noncentrality0))
