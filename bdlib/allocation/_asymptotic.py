"""Even splits of a very large capacity: the square-root law, and the power laws of other priors."""

import math

import numpy as np
import scipy

from bdlib import _checks
from bdlib._types import Brief
from bdlib.distributions import Beta

FEWEST_TERMS = 10_000  # of the sum over failures, before an integral takes over
LARGEST_EXPONENT = 700  # beyond this, exp overflows
LARGEST_X = 100  # the best x is of order 1 or below
LOG_X_TOLERANCE = 1e-9


def approximate_utility(options: float, samples_each: float) -> float:
    """The paper's approximation (BD 11 and 12) to `even_utility` for the flat prior, as in Chapter 4.

    Parameters
    ----------
    options
        How many options are sampled, from 1 to 1e15. It need not be whole.
    samples_each
        How many samples each of them gets, from 1 to 1e15. It need not be whole.

    Returns
    -------
    float
        The formula's value. It is too low, by up to 1 / (samples_each + 2), because it replaces whole counts
        by continuous ones.

    Examples
    --------
    >>> round(approximate_utility(10, 10), 4)  # exactly, 0.8687
    0.8409
    """
    options = _checks.real("options", options, 1, _checks.LARGEST_COUNT)
    size = _checks.real("samples_each", samples_each, 1, _checks.LARGEST_COUNT)
    return (1 + size * options / (options + 1)) / (size + 2)


class PowerLaw(Brief):
    """The best even split of a large capacity C samples about ``constant * C ** exponent`` options (Chapter 4).

    Attributes
    ----------
    constant : float
        The factor in front.
    exponent : float
        The slope of the number of options against the capacity, on logarithmic axes.

    Examples
    --------
    >>> law = breadth_law()
    >>> round(law.constant * 1_000_000**law.exponent)
    1121
    """

    constant: float
    exponent: float


def breadth_law(prior: Beta = Beta(1, 1)) -> PowerLaw:
    """The limit of the best even split (BD 9) as the capacity grows, as in Chapter 4.

    The derivation is heuristic, and it needs options to be so many and so well sampled that the best has a
    rate near 1. For a real budget, use `best_near_even`.

    Parameters
    ----------
    prior
        The distribution of the options' success rates: a `Beta` whose b is from 0.1 to 1,000.

    Returns
    -------
    PowerLaw
        The law, whose exponent is b / (b + 1).

    Examples
    --------
    >>> breadth_law()
    PowerLaw(constant=1.1209, exponent=0.5)
    """
    if not isinstance(prior, Beta):
        raise TypeError(f"prior must be a Beta, not {prior!r}; best_near_even takes a Mixture too")
    b = _checks.real("prior.b", prior.b, 0.1, 1000)
    special = scipy.special
    # Of M options, about x * growth[k - 1] fail fewer than k times in L samples, where
    # x = M Gamma(a + b) / (Gamma(a) L^b). So the best fails at least k times with chance exp(-x growth).
    terms = FEWEST_TERMS + int(b * b)
    log_growth = -special.betaln(np.arange(1, terms + 1), b) - math.log(b)

    def log_regret(log_x: float) -> float:
        """The log of the regret at a fixed capacity, apart from a term that does not depend on x."""
        chances = np.exp(-np.exp(np.minimum(log_x + log_growth, LARGEST_EXPONENT)))
        # The sum's tail is an integral, with growth = (k + (b - 1) / 2)^b / Gamma(b + 1).
        log_scale = (special.gammaln(b + 1) - log_x) / b
        log_edge = b * (math.log(terms + b / 2) - log_scale)
        edge = math.exp(min(log_edge, LARGEST_EXPONENT))
        tail = math.exp(log_scale) * special.gamma(1 + 1 / b) * special.gammaincc(1 / b, edge)
        return log_x / (b + 1) + math.log(b + chances.sum() + tail)

    bounds = -log_growth[-1], math.log(LARGEST_X)
    log_x = scipy.optimize.minimize_scalar(log_regret, bounds=bounds, options={"xatol": LOG_X_TOLERANCE}).x
    log_constant = (log_x + special.betaln(prior.a, b) - special.gammaln(b)) / (b + 1)
    return PowerLaw(math.exp(log_constant), b / (b + 1))
