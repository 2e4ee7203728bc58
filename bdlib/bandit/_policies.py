"""The policies that `simulate` can play, and how each tunes itself to the arms and the horizon."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import scipy

from bdlib import _checks
from bdlib._types import Brief, Floats
from bdlib.bandit import _formulas, _play
from bdlib.bandit._formulas import LEAST_INFORMATION, PairedLoss
from bdlib.bandit._information import Arm, pair_information, rank_information
from bdlib.sequential import kl

TIE = 1e-10  # evidence within this share of a bound has reached it

# A kernel with its settings, and about how many pulls a run draws.
Tuned = tuple[Callable[..., Floats], float]


class Policy(Brief):
    """What the built-in policies have in common."""

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        raise NotImplementedError


class SingleArm(Policy):
    """Pull one arm until Wald's test rejects it, and the other from then on (Chapter 8; RU 5, beta = 0).

    Parameters
    ----------
    alpha
        The nominal risk: it switches when f1 / f0 reaches 1 / alpha. None takes the `nominal_alpha` of
        `single_arm`, which then gives this policy's loss.

    Examples
    --------
    >>> SingleArm(0.05)
    SingleArm(alpha=0.05)
    """

    alpha: float | None = None

    def __post_init__(self) -> None:
        if self.alpha is not None:
            self._store(alpha=_checks.real("alpha", self.alpha, 0, 1, "()"))

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        bound = -math.log(self.alpha) if self.alpha else _formulas.single_arm_bound(kl(bad, good), horizon)
        return partial(_play.single_arm, bound * (1 - TIE)), _pulls_to_reach(bound, good, bad)


class FixedSize(Policy):
    """Pull a fixed number of pairs, then only the arm with the higher total (Chapter 9; RU 6).

    Parameters
    ----------
    pairs
        At most half the horizon. None takes the best number, as `fixed_size` does.

    Examples
    --------
    >>> FixedSize(100)
    FixedSize(pairs=100)
    """

    pairs: int | None = None

    def __post_init__(self) -> None:
        if self.pairs is not None:
            self._store(pairs=_checks.whole("pairs", self.pairs))

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        best = _formulas.best_whole_pairs(_kappa(good, bad), horizon)
        pairs = _checks.whole("pairs", self.pairs or best, 1, horizon // 2, "each takes two of the pulls")
        return partial(_play.fixed_size, pairs), 1


class Wald(Policy):
    """Pull pairs until Wald's test on their differences decides, then only its choice (Chapter 10; RU 18).

    If the pairs run out, a last odd pull goes to the leader.

    Parameters
    ----------
    alpha
        The nominal risk: it stops at odds of 1 - alpha to alpha. None takes the root of RU 19, as `sprt`
        does. Either way, `sprt` with the same `alpha` gives this policy's loss.

    Examples
    --------
    >>> Wald(0.01)
    Wald(alpha=0.01)
    """

    alpha: float | None = None

    def __post_init__(self) -> None:
        if self.alpha is not None:
            self._store(alpha=_checks.real("alpha", self.alpha, 0, 0.5, "()"))

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        kappa = _kappa(good, bad)
        bound = -scipy.special.logit(self.alpha) if self.alpha else _formulas.wald_bound(kappa, horizon)
        unit = math.sqrt(2 * kappa) / math.hypot(good.sd, bad.sd)  # the evidence in a difference of 1
        pairs = _formulas.wald_loss(bound, kappa, horizon).pairs
        return partial(_play.sequential_pairs, bound / unit, False, unit), 2 * pairs


class Ranks(Policy):
    """Pull pairs, seeing only who wins, until one arm is far enough ahead; then only it (Chapter 11; RU 20).

    If the pairs run out, a last odd pull goes to the leader.

    Parameters
    ----------
    lead
        How many more wins than the other an arm needs. None takes the whole number that is best by RU 18.

    Examples
    --------
    >>> Ranks(12)
    Ranks(lead=12)
    """

    lead: int | None = None

    def __post_init__(self) -> None:
        if self.lead is not None:
            self._store(lead=_checks.whole("lead", self.lead))

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        drift = math.erf(math.sqrt(_kappa(good, bad)) / 2)  # 2w - 1
        kappa = rank_information(_kappa(good, bad))
        unit = kappa / drift  # the evidence in one win, ln(w / (1 - w))

        def formula(lead: int) -> PairedLoss:
            return _formulas.wald_loss(lead * unit, kappa, horizon)

        below = max(1, int(_formulas.wald_bound(kappa, horizon) / unit))
        lead = self.lead or min(below, below + 1, key=lambda lead: formula(lead).loss)
        return partial(_play.sequential_pairs, float(lead), True, unit), 2 * formula(lead).pairs


class Myopic(Policy):
    """Always pull the arm that is more likely the better, knowing both distributions (Chapter 13).

    Examples
    --------
    >>> Myopic()
    Myopic()
    """

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        return _play.myopic, _pulls_to_reach(_play.CERTAIN, good, bad)


class Thompson(Policy):
    """Draw a mean for each arm from its posterior, and pull the arm whose draw is higher (Chapter 13).

    Bernoulli arms start from a flat Beta prior. Normal arms are pulled once each, and then drawn from
    N(average, sd^2 / pulls); the policy is told the larger of the two sds, and nothing about the means.

    Examples
    --------
    >>> Thompson()
    Thompson()
    """

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        return _play.thompson, horizon


class UCB(Policy):
    """Pull each arm once, then the one with the higher upper confidence bound (Chapter 13).

    That bound is the arm's average + sd * sqrt(2 ln(all pulls) / its pulls). For normal arms sd is the larger
    of their two, and for Bernoulli arms 1/2. The means are unknown to it.

    Examples
    --------
    >>> UCB()
    UCB()
    """

    def _tuned(self, good: Any, bad: Any, horizon: int) -> Tuned:
        return _play.ucb, horizon


def _kappa(good: Any, bad: Any) -> float:
    """The information in a pair, kept from rounding to zero."""
    return max(pair_information(good, bad), LEAST_INFORMATION)


def _pulls_to_reach(log_odds: float, good: Arm, bad: Arm) -> float:
    """About how many single pulls gather that much evidence, on the less telling arm."""
    information = min(kl(good, bad), kl(bad, good))
    return log_odds / max(information, LEAST_INFORMATION)
