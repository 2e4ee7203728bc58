"""Wald's approximations, which pretend that the walk stops exactly on a bound (Chapter 7).

They rest on the h other than 0 for which E exp(h Z) = 1. With it, exp(h * evidence) is a martingale, and
optional stopping gives the chance of leaving by each bound.
"""

import math

import scipy

from bdlib.sequential._steps import Step

LOG_H_RANGE = (-550, 230)  # of |h|: wide enough for any hypotheses, and narrow enough not to overflow
LOG_H_TOLERANCE = 1e-15
NO_DRIFT = 1e-5  # below this |h| times the distance between the bounds, Wald's identity is 0 / 0
LONGEST_STEP = 1000.0  # an infinite step counts as this long: no bound is further


def martingale_root(step: Step) -> float:
    """That h, whose sign is opposite to the drift's. If there is none, the nearer end of its range."""
    sign = -1 if step.moments().drift > 0 else 1
    least, most = LOG_H_RANGE

    def side(log_h: float) -> int:
        """Which side of the root this is. The two ends are made to differ, so that SciPy has a bracket."""
        is_beyond = log_h > least and step.log_mgf(sign * math.exp(log_h)) > 0
        return 1 if is_beyond or log_h == most else -1

    return sign * math.exp(scipy.optimize.bisect(side, least, most, xtol=LOG_H_TOLERANCE))


def approximate(step: Step, low: float, high: float) -> tuple[float, float]:
    """P(reject) and E[T] between the bounds `low` and `high`."""
    drift, size, _ = step.moments()
    h = martingale_root(step)
    # This is (1 - exp(h low)) / (exp(h high) - exp(h low)), written so that no exponent is positive.
    p_reject = math.expm1(abs(h) * low) / math.expm1(abs(h) * (low - high))
    if h > 0:
        p_reject *= math.exp(-h * high)
    if drift == 0 or abs(h) * (high - low) < NO_DRIFT:  # use the identity's form for squares
        return p_reject, (-low / size) * (high / size)
    if low == -math.inf:
        return p_reject, high / drift if drift > 0 else math.inf
    return p_reject, (p_reject * high + (1 - p_reject) * low) / drift


def duration(step: Step, low: float, high: float) -> float:
    """Roughly how many steps the walk needs to drift or to diffuse out, erring on the long side."""
    drift, size, jump = step.moments(cap=min(high - low, LONGEST_STEP))
    distance = high if drift > 0 else -low
    drifting = (distance + jump) / abs(drift) if drift else math.inf
    diffusing = (jump - low) / size * (jump + high) / size
    return min(drifting, diffusing)


def log_survival(step: Step, low: float, high: float, steps: int) -> float:
    """Roughly ln P(T > steps), erring on the high side.

    Chernoff's bound at h / 2 says how fast the drift carries walks out. Diffusion between two walls takes over
    where there is little drift.
    """
    drift, size, jump = step.moments()
    h = martingale_root(step)
    distance = high if drift > 0 else -low
    drifting = -step.log_mgf(h / 2)
    diffusing = (math.pi * size / (high - low + 2 * jump)) ** 2 / 2
    rate = min(max(drifting, diffusing), abs(h) * abs(drift) + diffusing)
    return abs(h) * distance / 2 - steps * rate
