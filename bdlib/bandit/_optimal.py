"""The best of all strategies that pull in pairs and then commit, by backward induction.

With some pulls left and a chance e that the leader is the worse arm, the loss still to come is
V = min(pulls * e, 1 + E V'), where V' is the same quantity one pair later.
"""

import math

import numpy as np
import scipy

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._simulation import track
from bdlib._types import Brief, Floats, Ints
from bdlib.sequential._exact import quadrature

INSTEAD = "sprt(kappa, horizon) describes a constant boundary, which loses little more"
PAIRS_PER_CALL = 10_000  # a kernel returns this often, so that Ctrl-C is heard
REACH = 6.5  # exp(-x^2) is below 1e-18 from here on


class Optimum(Brief, eq=False):
    """What `optimal_paired` and `optimal_ranks` return (Chapter 13).

    Parameters
    ----------
    loss
        The least loss of any strategy that pulls in pairs and then commits.
    boundary : array
        Its rule: stop after n pairs if the evidence for either arm reaches ``boundary[n]``.

    Examples
    --------
    >>> from bdlib import bandit
    >>> bandit.optimal_ranks(0.75, 6).boundary
    array([1, 1, 0, 0])
    """

    loss: float
    boundary: Floats | Ints


def optimal_ranks(win: float, horizon: int, *, progress: bool = False) -> Optimum:
    """The best stopping rule when a pair shows only who won (Chapter 13; the setting of RU 20).

    Parameters
    ----------
    win
        The chance that the better arm wins a duel, from 0.500001 to 1.
    horizon
        All pulls, at most 10,000,000.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Optimum
        The least `loss`, and the `boundary`: a lead in wins, for either arm.

    Examples
    --------
    >>> optimal_ranks(0.75, 20)
    Optimum(loss=4.5146, boundary=[2, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0])
    """
    win = _checks.real("win", win, 0.500001, 1)
    horizon = _checks.whole("horizon", horizon, 2, 10**7, INSTEAD)
    leads = np.arange(math.isqrt(horizon) + 3)  # the boundary stays below sqrt(horizon)
    odds = ((1 - win) / win) ** leads
    error = odds / (1 + odds)
    boundary = np.zeros(horizon // 2 + 1, dtype=np.int64)
    loss = error * (horizon % 2)
    for last in track(range(horizon // 2, 0, -PAIRS_PER_CALL), progress):
        _induct(loss, boundary, error, win, horizon, last)
    return Optimum(float(loss[0]), boundary)


@kernel
def _induct(loss: Floats, boundary: Ints, error: Floats, win: float, horizon: int, last: int) -> None:
    """Turn ``loss[lead]`` after `last` duels into the same PAIRS_PER_CALL duels earlier, in place."""
    first = max(last - PAIRS_PER_CALL, 0)
    for duels in range(last - 1, first - 1, -1):
        pulls = horizon - 2 * duels
        stop = boundary[duels + 1]
        for lead in (stop, stop + 1):  # after the next duel, these leads stop
            loss[lead] = (pulls - 2) * error[lead]
        after_defeat = loss[1]  # a lead of -1 is a lead of 1 for the other arm
        for lead in range(stop + 1):  # one more duel to play moves the boundary out by at most one
            leader_wins = win - (2 * win - 1) * error[lead]
            go_on = 1 + leader_wins * loss[lead + 1] + (1 - leader_wins) * after_defeat
            after_defeat = loss[lead]  # the next lead needs it, and it is about to be overwritten
            loss[lead] = min(go_on, pulls * error[lead])
            if go_on < pulls * error[lead]:
                boundary[duels] = lead + 1


def optimal_paired(kappa: float, horizon: int, *, progress: bool = False) -> Optimum:
    """The best stopping rule when a pair shows its normal difference (Chapter 13; the setting of RU 18).

    Parameters
    ----------
    kappa
        The information in a pair, from 1e-10 to 1e100.
    horizon
        All pulls, at most 100,000.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Optimum
        The least `loss`, and the `boundary`: a log likelihood ratio, of either sign.

    Examples
    --------
    >>> optimal_paired(1, 4)
    Optimum(loss=1.4795, boundary=[0.56939, 0, 0])
    """
    kappa = _checks.real("kappa", kappa, 1e-10, 1e100)
    horizon = _checks.whole("horizon", horizon, 2, 10**5, INSTEAD)
    widest = min(math.log(horizon) / math.sqrt(2 * kappa), math.sqrt(horizon / 2))  # in sds of a step
    nodes, weights = quadrature(0, 1, sd=1 / widest)
    boundary = np.zeros(horizon // 2 + 1)
    points = masses = np.zeros_like(nodes)
    for pairs in track(range(horizon // 2 - 1, -1, -1), progress):
        pulls = horizon - 2 * pairs
        later = (points, masses, boundary[pairs + 1], pulls - 2, kappa)
        if pulls > 2:  # at odds of `pulls` to 1, stopping loses less than one more pair costs
            boundary[pairs] = scipy.optimize.brentq(_gain, 0, math.log(pulls), (pulls, later))
        points = boundary[pairs] * nodes
        masses = boundary[pairs] * weights * np.cosh(points / 2) * _go_on(points, *later)
    return Optimum(float(_go_on(np.zeros(1), *later)[0]), boundary)


def _gain(evidence: float, pulls: int, later: tuple[Floats, Floats, float, int, float]) -> float:
    """How much less one loses by another pair than by stopping. `later` holds the arguments of `_go_on`."""
    return pulls / (1 + math.exp(evidence)) - _go_on(np.array([evidence]), *later)[0]


@kernel
def _go_on(starts: Floats, points: Floats, masses: Floats, bound: float, pulls: int, kappa: float) -> Floats:
    """1 + E V' from each of the `starts`, a log odds x.

    Beyond `bound` V' is `pulls` times the error, and within it we use a quadrature.
    The next log odds y have the density of N(x, 2 kappa), times exp(-kappa / 4) cosh(y / 2) / cosh(x / 2).
    `masses` holds V' cosh(y / 2) dy at the `points` y, which stand for -y too.
    """
    width = 2 * math.sqrt(kappa)
    reach = kappa + REACH * width
    loss = np.empty(len(starts))
    for i, x in enumerate(starts):
        inside = 0.0
        for centre in (x, -x):
            for j in range(np.searchsorted(points, centre - reach), np.searchsorted(points, centre + reach)):
                inside += masses[j] * math.exp(-(((points[j] - centre) / width) ** 2))
        inside *= math.exp(-kappa / 4) / (math.cosh(x / 2) * math.sqrt(math.pi) * width)
        error = 1 / (1 + math.exp(x))
        wrong = error * math.erfc((bound + kappa - x) / width) / 2  # the leader is worse, and is chosen
        wrong += (1 - error) * math.erfc((bound + kappa + x) / width) / 2  # it is better, and is dropped
        loss[i] = 1 + inside + pulls * wrong
    return loss
