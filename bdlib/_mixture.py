"""A prior that is a weighted sum of betas, and its fit to past records (Chapter 16).

The fit starts from the one best beta, and adds a component at a time. The likelihood has many peaks, so it
splits each component in turn into a lower and a higher half, climbs from there, and keeps the highest peak.
"""

from collections.abc import Sequence

import numpy as np
import scipy

from bdlib import _checks
from bdlib._betas import Betas, log_chance_slopes
from bdlib._fitting import checked_past, climb
from bdlib._types import ArrayLike, Brief, Floats
from bdlib.distributions import Beta

MAX_COMPONENTS, MAX_FITTED = 20, 5
MAX_STRENGTH = 1e9  # a stronger component's chance of a record would keep fewer than 5 digits
WEIGHTS_ROUNDING = 1e-3  # weights that were copied from a printed mixture add up to 1 within this
MOST_LOG = 20  # the log of a fitted a, b or weight is within this of zero, so a + b is within MAX_STRENGTH
LONG_RECORDS = 100  # nor may a or b pass this many times the longest record, where the likelihood goes flat
LEAST_ROWS = 2.5  # a component must account for three rows or so: one that sits on a single row is no finding
LEAST_PRICE = 7.0  # what a component must add to the log likelihood, in tables too small to trust BIC


class Mixture(Brief):
    """A prior for options of several kinds, each kind with a beta of its own, as in Chapter 16.

    Each option draws its kind, and then its rate, independently of the others. It goes wherever a `Beta`
    does, except in ``allocation.breadth_law``.

    Parameters
    ----------
    components : list of Beta
        A list of 1 to 20 betas, each with a + b at most 1e9.
    weights : list of float
        The share of the options that is of each kind. The shares add up to 1.

    Examples
    --------
    >>> prior = Mixture([Beta(2, 18), Beta(6, 4)], weights=[0.9, 0.1])
    >>> round(prior.mean, 3)
    0.15
    """

    components: Sequence[Beta]
    weights: Sequence[float]

    def __post_init__(self) -> None:
        components = tuple(_checks.instance("components", self.components, list, tuple))
        _checks.whole("the number of components", len(components), 1, MAX_COMPONENTS)
        for beta in components:
            _checks.instance("each of the components", beta, Beta)
            _checks.real("a + b in each of the components", beta.a + beta.b, 0, MAX_STRENGTH)
        weights = _checks.column("weights", self.weights, "at least 0", lambda weights: weights >= 0)
        _checks.same_rows(components=components, weights=weights)
        if abs(weights.sum() - 1) > WEIGHTS_ROUNDING:
            raise ValueError(f"weights must add up to 1, not {weights.sum():g}")
        self._store(components=components, weights=tuple((weights / weights.sum()).tolist()))

    @property
    def mean(self) -> float:
        """The expected success rate, which is the weighted mean of the components' means."""
        return float(as_betas(self).mean())

    @classmethod
    def fit(cls, successes: ArrayLike, trials: ArrayLike, *, components: int | None = None) -> "Mixture":
        """The mixture under which past records are most likely, as in Chapter 16.

        The same records always give the same fit. It takes a few seconds for 10,000 rows.

        Parameters
        ----------
        successes
            A count for each past option, at most 100,000 of them.
        trials
            The same options' numbers of trials. Two pandas columns are matched by their labels. Rows with no
            trials change nothing, and a row with over 1e12 counts as 1e12 at the same rate.
        components
            How many betas to use, from 1 to 5. None adds them for as long as each raises the log likelihood
            by 1.5 ln(rows), which is the Bayesian information criterion (BIC), and by at least 7.

        Returns
        -------
        Mixture
            Its components are in ascending order of their means. If there is just one, it is `Beta.fit`'s.

        Raises
        ------
        ValueError
            Where `Beta.fit` does, or if one of the `components` would rest on fewer than three rows.

        Examples
        --------
        >>> Mixture.fit([2, 9, 4, 15, 7, 1], [20] * 6)
        Mixture(components=(Beta(a=1.3055, b=2.7764),), weights=(1,))
        >>> two_kinds = Mixture.fit([2, 9, 4, 15, 7, 1] * 5 + [80, 95, 88] * 3, [100] * 39)
        >>> [round(beta.mean, 2) for beta in two_kinds.components], round(two_kinds.weights[0], 2)
        ([0.06, 0.88], 0.77)
        """
        most = MAX_FITTED if components is None else _checks.whole("components", components, 1, MAX_FITTED)
        one = Beta.fit(successes, trials)
        wins, losses = (column[:, np.newaxis] for column in checked_past(successes, trials))
        price = max(1.5 * np.log(len(wins)), LEAST_PRICE) if components is None else -np.inf

        best = as_betas(one)
        height = best.log_joint(wins, losses).sum()
        for count in range(1, most):
            peaks = [_nearest_peak(_split(best, k), wins, losses) for k in range(count)]
            new_height, new_best = max(peaks, key=lambda peak: peak[0])
            if new_height <= height + price:
                break
            height, best = new_height, new_best
        if components is not None and len(best.a) < most:
            raise ValueError(f"components is {most}, but the records support no more than {len(best.a)}")
        order = np.argsort(best.a / best.b)
        return cls([Beta(best.a[k], best.b[k]) for k in order], best.weights[order].tolist())


def as_betas(prior: Beta | Mixture) -> Betas:
    """The same prior as three arrays."""
    parts = [(1.0, prior)] if isinstance(prior, Beta) else zip(prior.weights, prior.components)
    return Betas(*np.transpose([(weight, beta.a, beta.b) for weight, beta in parts]))


def _split(betas: Betas, k: int) -> Floats:
    """The rows of weights, a and b, with beta k replaced by two that are twice as strong and a little apart."""
    # The log odds have an sd of about 1 / sqrt(the smaller of a and b).
    shift = 1 + min(betas.a[k], betas.b[k]) ** -0.5 / 2
    factors = np.array([[0.5, 0.5], [2 / shift, 2 * shift], [2 * shift, 2 / shift]])
    return np.hstack([np.delete(betas, k, axis=1), np.array(betas)[:, [k]] * factors])


def _nearest_peak(start: Floats, wins: Floats, losses: Floats) -> tuple[float, Betas]:
    """Climb from `start`, whose rows are the weights, a and b. The height is -inf if a component has withered."""

    def unpack(logs: Floats) -> Betas:
        log_weights, log_a, log_b = logs.reshape(3, -1)
        return Betas(scipy.special.softmax(log_weights), np.exp(log_a), np.exp(log_b))

    def log_likelihood(logs: Floats) -> tuple[float, Floats]:
        betas = unpack(logs)
        log_joint = betas.log_joint(wins, losses)  # (rows, components)
        log_rows = scipy.special.logsumexp(log_joint, axis=1, keepdims=True)
        shares = np.exp(log_joint - log_rows)
        in_weights = (shares - betas.weights).sum(axis=0)
        in_a_and_b = (shares * log_chance_slopes(betas.a, betas.b, wins, losses)).sum(axis=1)
        return log_rows.sum(), np.append(in_weights, in_a_and_b)

    bounds = (-MOST_LOG, min(np.log(LONG_RECORDS * (wins + losses).max()), MOST_LOG))
    height, logs = climb(log_likelihood, np.log(start).ravel(), [bounds] * start.size)
    peak = unpack(logs)
    return (height if peak.weights.min() * len(wins) > LEAST_ROWS else -np.inf), peak
