"""Weighted sets of betas, which is what every prior and every posterior here comes to (Chapter 16).

A record updates each beta as usual, and multiplies its weight by the chance that it gave that record.
"""

from typing import Any, NamedTuple

import numpy as np
import scipy

from bdlib._types import Floats

WIDEST_LOG_ODDS = 750.0  # beyond it, a rate rounds to 0 or 1
POWER_LAW_FROM = 600.0  # beyond these log odds, a beta's tail is a power of the distance to 0 or to 1
BISECTIONS = 48  # they leave a quantile's log odds within 3e-12


class Betas(NamedTuple):
    """The last axis runs over the betas, and any axes before it over the options."""

    weights: Floats
    a: Floats
    b: Floats

    def mean(self) -> Floats:
        """Each option's expected rate."""
        return (self.weights * (self.a / (self.a + self.b))).sum(axis=-1)

    def cdf(self, log_odds: Floats) -> Floats:
        """The chance that an option's log odds are at most `log_odds`, whose last axis runs over the options.

        It is found from the nearer end, because most of Beta(1, 0.001) lies at rates that round to 1.
        """
        t = log_odds[..., np.newaxis]
        near, far = np.where(t < 0, self.a, self.b), np.where(t < 0, self.b, self.a)
        depth = np.minimum(abs(t), POWER_LAW_FROM)
        tail = scipy.special.betainc(near, far, scipy.special.expit(-depth)) * np.exp(near * (depth - abs(t)))
        return (self.weights * np.where(t < 0, tail, 1 - tail)).sum(axis=-1)

    def quantile(self, chance: float) -> Floats:
        """The rate at which each option's CDF reaches `chance`, by bisection of the log odds."""
        log_odds = np.zeros(len(self.a))
        for step in WIDEST_LOG_ODDS / 2.0 ** np.arange(1, BISECTIONS + 1):
            log_odds += np.where(self.cdf(log_odds) < chance, step, -step)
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
