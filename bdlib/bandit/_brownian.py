"""Siegmund's correction: the losses of tests whose steps are too small and many to follow one by one.

A normal walk with small steps stops as a Brownian motion would if its bounds lay a little further out. Wald's
formulas are exact for that motion, once its mean duration allows for the horizon. Time is measured here in
information, so that the log likelihood ratio has a mean of `time` and a variance of twice that.
"""

import math

import numpy as np
import scipy

from bdlib._types import Ints
from bdlib.bandit._formulas import PairedLoss

OVERSHOOT = 0.5826  # how far a normal walk passes a bound, in sds of a step
EXTRA_STEPS = 0.25  # how much longer than the motion the walk takes to stop
NEGLIGIBLE_LOG = 25  # a chance below exp(-25) is left out
TWO_BOUNDS = np.arange(-25, 26)  # reflections in both bounds: enough until the test has surely ended
ONE_BOUND = np.arange(2)


def paired_loss(bound: float, kappa: float, horizon: int) -> PairedLoss:
    """RU 18 at the corrected bound, with no more pairs than the horizon pays for."""
    bound += OVERSHOOT * math.sqrt(2 * kappa)
    pairs, running, behind = _motion(-bound, bound, kappa, horizon // 2, TWO_BOUNDS)
    error_at_bound = float(scipy.special.expit(-bound))
    alpha = error_at_bound * (1 - running) + behind
    loss = pairs + error_at_bound * 2 * (horizon // 2 - pairs) + alpha * (horizon % 2)
    return PairedLoss(loss, alpha, pairs)


def single_arm_loss(bound: float, information: float, horizon: int) -> tuple[float, float]:
    """The loss of RU 5, corrected likewise, and the chance of rejecting the better arm."""
    bound += OVERSHOOT * math.sqrt(2 * information)
    steps, running, _ = _motion(-math.inf, bound, information, horizon, ONE_BOUND)
    # On the better arm, each path to the bound is exp(-bound) times as likely as on the worse.
    loss = (steps + math.exp(-bound) * (horizon - steps)) / 2
    return loss, math.exp(-bound) * (1 - running)


def _motion(low: float, high: float, information: float, steps: int, reflections: Ints) -> tuple[float, ...]:
    """The mean steps that a test takes. Then the chances that it runs to the end, and does so below zero."""
    decay = (1 + (math.pi / low) ** 2) / 4  # the rate at which the chance of still running falls
    end = min(information * steps, (high + NEGLIGIBLE_LOG) / decay)

    def running(time: float, below: float = high) -> float:
        """The chance of being still between `low` and `below`, by the method of images."""
        z = (np.array([[low], [below]]) - 2 * high * reflections - time) / math.sqrt(2 * time)
        at_low, at_below = np.exp(high * reflections + scipy.special.log_ndtr(z)) @ (-1.0) ** reflections
        return float(at_below - at_low)

    # A mean duration is the integral of the chance of still running.
    share, _ = scipy.integrate.quad(lambda part: running(part * end), 0, 1)
    mean_steps = share * end / information + EXTRA_STEPS * (1 - running(end))
    return mean_steps, running(end), running(end, below=0)
