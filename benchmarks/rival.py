"""Wald's test through the public interface of the package sequential-analysis, with f0 true."""

from random import Random
from typing import Any

import numpy as np
from sequential_analysis import design, planning, procedures

from bdlib import Normal
from bdlib._types import Floats
from bdlib.sequential import SPRT


def exact(test: SPRT) -> float:
    """The mean number of steps. The package wants bounds on the sum of the observations, step by step."""
    f0, f1 = test.f0, test.f1
    assert test.max_steps
    if isinstance(f0, Normal):
        slope = (f1.mean - f0.mean) / f0.sd**2
        offset = -slope * (f0.mean + f1.mean) / 2
    else:
        offset = np.log((1 - f1.mean) / (1 - f0.mean))
        slope = np.log(f1.mean / f0.mean) - offset
    bounds = [*[test.log_bounds] * (test.max_steps - 1), (0, 0)]
    sums = [[float((bound - n * offset) / slope) for bound in pair] for n, pair in enumerate(bounds, 1)]
    return design.operating_characteristic(procedures.PlanTest(sums), _family(test), f0.mean).expected_n


def simulate(test: SPRT, runs: int) -> Floats:
    """The steps that each run took."""
    f0, family = test.f0, _family(test)

    def make() -> Any:
        return procedures.SPRT(family, f0.mean, test.f1.mean, test.alpha, test.beta)

    def draw(random: Random) -> dict[str, float]:
        return {"x": random.gauss(f0.mean, f0.sd) if isinstance(f0, Normal) else int(random.random() < f0.p)}

    return np.array(planning.simulate(make, draw, runs=runs).stopping_times, dtype=float)


def _family(test: SPRT) -> Any:
    return procedures.Gaussian(test.f0.sd) if isinstance(test.f0, Normal) else procedures.Bernoulli()
