"""The true losses of the two sequential strategies, with overshoot and the end of the horizon.

Each follows the walk of the log likelihood ratio, as Chapter 7 does. After n steps the chance that a test is
still running falls as exp(-n D), where D is the Bhattacharyya distance of the two hypotheses: a quarter of
the Kullback-Leibler number, for normal steps. So no walk has to be followed to a distant horizon.
"""

import math

import numpy as np

from bdlib.bandit import _brownian
from bdlib.bandit._brownian import NEGLIGIBLE_LOG
from bdlib.bandit._formulas import LEAST_INFORMATION, PairedLoss
from bdlib.sequential._evidence import bernoulli_steps
from bdlib.sequential._exact import bernoulli_walk, normal_walk
from bdlib.sequential._steps import BernoulliStep, Limits

# Siegmund's correction takes over where steps are small and many. It is then right to 1 part in 1,000.
SMALL_PAIR_SD = 0.5
FAR_BOUND = 50  # in sds of a step
SMALL_PULL_SD = 0.25
LONG_HORIZON = 400

DECISIVE = 1e100  # stands for the infinite evidence in a reward that one arm never pays


def paired_loss(bound: float, kappa: float, horizon: int) -> PairedLoss:
    """T pairs cost T, and a wrong choice costs the N - 2T pulls that are left."""
    sd = math.sqrt(2 * kappa)
    if sd < SMALL_PAIR_SD and bound > FAR_BOUND * sd:
        return _brownian.paired_loss(bound, kappa, horizon)
    pairs = _longest_test(bound, kappa / 4, horizon // 2)
    fate = normal_walk(-kappa, sd, -bound, bound, pairs)
    loss = fate.mean_steps + fate.p_reject * horizon - 2 * fate.reject_steps
    return PairedLoss(loss, fate.p_reject, fate.mean_steps)


def normal_arm_loss(bound: float, information: float, horizon: int) -> tuple[float, float]:
    """The loss of testing one of two normal arms of equal sd, and the chance of rejecting the better."""
    sd = math.sqrt(2 * information)
    if sd < SMALL_PULL_SD and horizon > LONG_HORIZON:
        return _brownian.single_arm_loss(bound, information, horizon)

    def pulls_after_switch(drift: float, pulls: int) -> float:
        fate = normal_walk(drift, sd, -math.inf, bound, pulls)
        return fate.p_reject * pulls - fate.reject_steps

    steps = _longest_test(bound, information / 4, horizon)
    on_bad = steps - pulls_after_switch(information, steps)
    on_good = pulls_after_switch(-information, steps)
    alpha = pulls_after_switch(-information, steps + 1) - on_good  # one more pull is lost if it has switched
    return (on_bad + on_good + alpha * (horizon - steps)) / 2, alpha


def bernoulli_arm_loss(bound: float, good: float, bad: float, horizon: int) -> tuple[float, float]:
    """The same for Bernoulli arms that pay with the chances `good` and `bad`."""
    failure, success = np.clip(bernoulli_steps(good, bad), -DECISIVE, DECISIVE)
    on_good, on_bad = np.array([1 - good, good]), np.array([1 - bad, bad])
    hellinger = np.sum((np.sqrt(on_good) - np.sqrt(on_bad)) ** 2) / 2  # at most the Bhattacharyya distance
    steps = _longest_test(bound, float(hellinger), horizon)
    limits = Limits(low=-math.inf, high=bound, tie=bound, max_steps=steps)
    alpha, steps_on_good = bernoulli_walk(BernoulliStep(failure, success, good), limits)
    _, steps_on_bad = bernoulli_walk(BernoulliStep(failure, success, bad), limits)
    return (steps_on_bad + steps - steps_on_good + alpha * (horizon - steps)) / 2, alpha


def _longest_test(bound: float, distance: float, available: int) -> int:
    """The steps after which the test has all but surely ended, or all those `available` if they are fewer."""
    return min(math.ceil((bound + NEGLIGIBLE_LOG) / max(distance, LEAST_INFORMATION)), available)
