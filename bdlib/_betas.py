"""Weighted sets of betas, which is what every prior and every posterior here comes to (Chapter 16).

A record updates each beta as usual, and multiplies its weight by the chance that it gave that record.
"""

from typing import Any, NamedTuple

import numpy as np
import scipy

from bdlib._types import Floats

WIDEST_LOG_ODDS = 750.0  # beyond it, a rate rounds to 0 or 1
BISECTIONS = 48  # they leave a quantile's log odds within 3e-12


class Betas(NamedTuple):
    """The last axis runs over the betas, and any axes before it over the options."""

    weights: Floats
    a: Floats
    b: Floats

    def mean(self) -> Floats:
        """Each option's expected rate."""
        return (self.weights * (self.a / (self.a + self.b))).sum(axis=-1)

    def cdf(self, rates: Floats) -> Floats:
        """The chance that an option's rate is at most `rates`, whose last axis runs over the options."""
        return (self.weights * scipy.special.betainc(self.a, self.b, rates[..., np.newaxis])).sum(axis=-1)

    def quantile(self, chance: float) -> Floats:
        """The rate at which each option's CDF reaches `chance`, by bisection of the log odds."""
        log_odds = np.zeros(len(self.a))
        for step in WIDEST_LOG_ODDS / 2.0 ** np.arange(1, BISECTIONS + 1):
            log_odds += np.where(self.cdf(scipy.special.expit(log_odds)) < chance, step, -step)
        return scipy.special.expit(log_odds)

    def log_joint(self, wins: Any, losses: Any) -> Floats:
        """The log of each beta's weight times the chance that it gives a record."""
        return scipy.special.xlogy(1, self.weights) + log_chance(self.a, self.b, wins, losses)  # ln 0 is fine

    def after(self, wins: Any, losses: Any) -> "Betas":
        """The posteriors of independent options with these records."""
        wins, losses = np.expand_dims(wins, -1), np.expand_dims(losses, -1)
        weights = scipy.special.softmax(self.log_joint(wins, losses), axis=-1)
        return Betas(weights, self.a + wins, self.b + losses)


def log_chance(a: Floats, b: Floats, wins: Any, losses: Any) -> Floats:
    """The beta-binomial log likelihood of a record, less the binomial coefficient, which no prior changes."""
    return scipy.special.betaln(a + wins, b + losses) - scipy.special.betaln(a, b)


def log_chance_slopes(a: Floats, b: Floats, wins: Any, losses: Any) -> Floats:
    """The derivatives of `log_chance` in ln a and in ln b, along a new first axis."""
    digamma = scipy.special.digamma
    in_both = digamma(a + b + wins + losses) - digamma(a + b)
    in_a = digamma(a + wins) - digamma(a) - in_both
    in_b = digamma(b + losses) - digamma(b) - in_both
    return np.array([a * in_a, b * in_b])
