"""The loss of three strategies that test first and then commit."""

import math
from typing import Literal

import scipy

from bdlib import _checks
from bdlib.bandit import _exact, _formulas
from bdlib.bandit._formulas import PairedLoss, SingleArmLoss
from bdlib.bandit._information import Arm, checked_gap
from bdlib.distributions import Normal
from bdlib.sequential import kl

MAX_INFORMATION = 1e100
MAX_HORIZON = 1e150
MAX_EXACT_HORIZON = 1e50
SAME_SD = 1e-9  # sds whose relative difference is below this differ only by rounding
BOUND_TOLERANCE = 1e-6  # of the search for the best bound, relative to its range


class SequentialLoss(PairedLoss):
    """What `sprt` returns (Chapter 10): a `PairedLoss`, with the setting that gives it.

    Parameters
    ----------
    loss
        The expected pulls of the worse arm.
    alpha
        The chance of choosing the worse arm.
    pairs
        The mean number of pairs before the choice.
    nominal_alpha
        The setting: the test stops at odds of 1 - `nominal_alpha` to `nominal_alpha`. Pass it to `Wald`, or
        to `sprt` as its `alpha`. Overshoot makes the true `alpha` lower, and a short horizon higher.

    Examples
    --------
    >>> from bdlib import bandit
    >>> bandit.Wald(bandit.sprt(1, 1000).nominal_alpha)
    Wald(alpha=0.0010251)
    """

    nominal_alpha: float


def single_arm(good: Arm, bad: Arm, horizon: int, *, exact: bool = True) -> SingleArmLoss:
    """The loss of testing one arm and switching at most once (Chapter 8; RU 5, corrected).

    The test never accepts. It rejects at the nominal alpha that is best by the formula, which solves
    N I1 = 1 / alpha - 1 - ln(alpha).

    Parameters
    ----------
    good
        The arm with the higher mean, `Normal` or `Bernoulli`.
    bad
        The other arm, of the same family.
    horizon
        All pulls: at most 1e50, or 1e150 for the formula.
    exact
        True gives the true loss of that test. Normal arms must then have one sd, and a test of Bernoulli arms
        must be short enough to follow, as any of up to 150,000 pulls is; `simulate` takes the rest. False
        gives the formula, which ignores overshoot and the end of the horizon.

    Returns
    -------
    SingleArmLoss
        The `loss`, the chance `alpha` of rejecting the better arm, and the setting `nominal_alpha`.

    Examples
    --------
    >>> single_arm(Normal(0.2, 1), Normal(0, 1), 100)
    SingleArmLoss(loss=30.697, alpha=0.35824, nominal_alpha=0.45291)
    >>> single_arm(Normal(0.2, 1), Normal(0, 1), 100, exact=False)
    SingleArmLoss(loss=33.479, alpha=0.45291, nominal_alpha=0.45291)
    """
    checked_gap(good, bad)
    exact = _checks.flag("exact", exact)
    horizon = _checked_horizon(horizon, exact)
    information = kl(bad, good)
    if not exact or isinstance(good, Normal):
        _checked_information("kl(bad, good)", information)
    bound = _formulas.single_arm_bound(information, horizon)
    if not exact:
        return _formulas.single_arm_loss(bound, information, horizon)
    if isinstance(good, Normal) and isinstance(bad, Normal):
        if not math.isclose(good.sd, bad.sd, rel_tol=SAME_SD):
            raise ValueError("good and bad must have one sd; use simulate, or exact=False for the formula")
        loss, alpha = _exact.normal_arm_loss(bound, information, horizon)
    else:
        loss, alpha = _exact.bernoulli_arm_loss(bound, good.mean, bad.mean, horizon)
    return SingleArmLoss(loss, alpha, math.exp(-bound))


def fixed_size(kappa: float, horizon: int, *, pairs: float | None = None, integer: bool = True) -> PairedLoss:
    """The loss of pulling a fixed number of normal pairs, then the arm that did better (Chapter 9; RU 6, 12).

    Parameters
    ----------
    kappa
        The information in a pair, from 1e-100 to 1e100.
    horizon
        All pulls, at most 1e150.
    pairs
        From 0 to half the horizon. None takes the best number.
    integer
        True takes whole pairs, so the loss is the true one. False allows a fraction of a pair, as the paper
        does: the best number is then the root of RU 15.

    Returns
    -------
    PairedLoss
        The `loss`, the chance `alpha` of choosing the worse arm, and the `pairs`.

    Examples
    --------
    >>> fixed_size(0.04, 1000)
    PairedLoss(loss=162.92, alpha=0.079695, pairs=99)
    """
    kappa = _checked_information("kappa", kappa)
    horizon = _checked_horizon(horizon, exact=False)
    integer = _checks.flag("integer", integer)
    if pairs is None:
        best = _formulas.best_whole_pairs if integer else _formulas.best_pairs
        return _formulas.fixed_size_loss(best(kappa, horizon), kappa, horizon)
    pairs = _checks.real("pairs", pairs, 0, horizon / 2)
    if integer and not math.isclose(pairs, round(pairs)):
        raise ValueError(f"pairs must be a whole number, not {pairs}; use integer=False for the formula")
    return _formulas.fixed_size_loss(round(pairs) if integer else pairs, kappa, horizon)


def sprt(
    kappa: float, horizon: int, *, alpha: float | Literal["best"] | None = None, exact: bool = True
) -> SequentialLoss:
    """The loss of pulling normal pairs until Wald's test decides, then its choice (Chapter 10; RU 18).

    Parameters
    ----------
    kappa
        The information in a pair, from 1e-100 to 1e100.
    horizon
        All pulls: at most 1e50, or 1e150 for the formula.
    alpha
        The nominal risk, which sets the bounds B = 1 / A = (1 - alpha) / alpha. None takes the paper's, the
        root of RU 19. "best" searches for the one with the least true loss, which is higher, since overshoot
        adds safety.
    exact
        True gives the true loss of that test. Where kappa is below 1/8 and a bound is over 50 sds of a step
        away, it comes from Siegmund's correction, and is right to 1 part in 1,000 or better. False gives the
        formula, which ignores overshoot and the end of the horizon.

    Returns
    -------
    SequentialLoss
        The `loss`, the chance `alpha` of choosing the worse arm, the mean `pairs`, and the setting
        `nominal_alpha`.

    Examples
    --------
    >>> sprt(1, 1000)
    SequentialLoss(loss=8.4252, alpha=0.00045436, pairs=7.978, nominal_alpha=0.0010251)
    >>> sprt(1, 1000, exact=False)
    SequentialLoss(loss=7.8788, alpha=0.0010251, pairs=6.8678, nominal_alpha=0.0010251)
    >>> round(sprt(1, 1000, alpha="best").loss, 4)
    8.1672
    """
    kappa = _checked_information("kappa", kappa)
    exact = _checks.flag("exact", exact)
    horizon = _checked_horizon(horizon, exact)
    bound = _formulas.wald_bound(kappa, horizon)
    if isinstance(alpha, str):
        _checks.one_of("alpha, if it is not a number,", alpha, "best")
        bound = _best_bound(bound, kappa, horizon) if exact else bound
    elif alpha is not None:
        bound = -float(scipy.special.logit(_checks.real("alpha", alpha, 0, 0.5, "()")))
    loss_at = _exact.paired_loss if exact else _formulas.wald_loss
    result = loss_at(bound, kappa, horizon)
    return SequentialLoss(result.loss, result.alpha, result.pairs, float(scipy.special.expit(-bound)))


def _best_bound(paper: float, kappa: float, horizon: int) -> float:
    """The bound with the least true loss, which lies below twice the `paper`'s."""

    def loss(multiple: float) -> float:
        return _exact.paired_loss(multiple * paper, kappa, horizon).loss

    best = scipy.optimize.minimize_scalar(loss, bounds=(0, 2), options={"xatol": BOUND_TOLERANCE})
    return float(best.x) * paper


def _checked_information(name: str, information: float) -> float:
    return _checks.real(name, information, _formulas.LEAST_INFORMATION, MAX_INFORMATION)


def _checked_horizon(horizon: int, exact: bool) -> int:
    horizon = _checks.whole("horizon", horizon, 2, MAX_HORIZON)
    _checks.within_limit("horizon", horizon, MAX_EXACT_HORIZON if exact else MAX_HORIZON, "use exact=False")
    return horizon
