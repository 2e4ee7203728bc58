"""One step of the walk: the evidence Z in an observation, when the truth is known (Chapter 7)."""

import math
from typing import NamedTuple

import numpy as np

from bdlib._compile import kernel
from bdlib._types import Floats, Generator, Ints

SAFE_SDS = 7  # a normal step is longer than this with a chance of 3e-12
BYTES_PER_DRAW = 6  # a uniform number has 53 random bits


class Limits(NamedTuple):
    """The walk stops at `low` or `high`, or after `max_steps`. It rejects if it is then above `tie`."""

    low: float
    high: float
    tie: float
    max_steps: int


class Moments(NamedTuple):
    """The mean of a step, its root mean square, and the length of a step that crosses a bound."""

    drift: float
    size: float
    jump: float


class NormalStep(NamedTuple):
    """Z = constant + linear * u + square * u**2, where u is standard normal."""

    constant: float
    linear: float
    square: float

    def moments(self, cap: float = math.inf) -> Moments:
        """A normal step is never infinite, so it needs no `cap`."""
        drift = self.constant + self.square
        size = math.hypot(drift, self.linear, math.sqrt(2) * self.square)
        return Moments(drift, size, size)

    def log_mgf(self, h: float) -> float:
        """ln E exp(h Z), by completing the square."""
        narrowing = 2 * h * self.square
        if narrowing >= 1:
            return math.inf
        shift = h * self.linear
        return h * self.constant - math.log1p(-narrowing) / 2 + shift * shift / (2 - 2 * narrowing)

    def tilted(self, h: float) -> "NormalStep":
        """The step when its density is multiplied by exp(h Z). That gives u another mean and variance."""
        variance = 1 / (1 - 2 * h * self.square)
        mean = h * self.linear * variance
        constant = self.constant + mean * (self.linear + mean * self.square)
        linear = math.sqrt(variance) * (self.linear + 2 * mean * self.square)
        return NormalStep(constant, linear, variance * self.square)

    @kernel
    def play(self, limits: Limits, rng: Generator, runs: int) -> tuple[Floats, Ints]:
        """Where each of `runs` walks ended, and the steps that it took.

        Drawing takes most of the time. Far from both bounds the first of two steps cannot end the walk, so
        there one draw gives their sum, if the steps are normal.
        """
        far = math.inf if self.square else SAFE_SDS * abs(self.linear) + abs(self.constant)
        ends, steps = np.empty(runs), np.empty(runs, np.int64)
        for run in range(runs):
            evidence, step = 0.0, 0
            while limits.low < evidence < limits.high and step < limits.max_steps:
                u = rng.standard_normal()
                if limits.low + far < evidence < limits.high - far and step + 2 <= limits.max_steps:
                    evidence += 2 * self.constant + u * self.linear * math.sqrt(2)
                    step += 2
                else:
                    evidence += self.constant + u * (self.linear + u * self.square)
                    step += 1
            ends[run], steps[run] = evidence, step
        return ends, steps


class BernoulliStep(NamedTuple):
    """Z is `success` with chance `p`, and otherwise `failure`. Either may be infinite."""

    failure: float
    success: float
    p: float

    def moments(self, cap: float = math.inf) -> Moments:
        """Steps longer than `cap` count as that long."""
        failure = min(max(self.failure, -cap), cap)
        success = min(max(self.success, -cap), cap)
        drift = (1 - self.p) * failure + self.p * success
        size = math.hypot(math.sqrt(1 - self.p) * failure, math.sqrt(self.p) * success)
        mean_length = (1 - self.p) * abs(failure) + self.p * abs(success)
        return Moments(drift, size, size * (size / mean_length))

    def log_mgf(self, h: float) -> float:
        """ln E exp(h Z), in a form that keeps its digits near h = 0."""
        outcomes = (1 - self.p, self.failure), (self.p, self.success)
        with np.errstate(all="ignore"):
            return float(np.log1p(sum(chance * np.expm1(h * z) for chance, z in outcomes if chance)))

    def tilted(self, h: float) -> "BernoulliStep":
        """The step when each chance is multiplied by exp(h Z), for an h that keeps their sum at 1."""
        return BernoulliStep(self.failure, self.success, min(self.p * math.exp(h * self.success), 1.0))

    @kernel
    def play(self, limits: Limits, rng: Generator, runs: int) -> tuple[Floats, Ints]:
        """Where each of `runs` walks ended, and the steps that it took. A success is a uniform number below p.

        Drawing takes most of the time. But the number's first byte decides 255 times in 256, so the bytes of one
        draw serve several steps. That nearly doubles the speed: `make bench` has the comparison.
        """
        first_byte, rest = int(256 * self.p), 256 * self.p % 1
        z = np.array([self.failure, self.success])  # a look-up is quicker than a branch on chance
        ends, steps = np.empty(runs), np.empty(runs, np.int64)
        for run in range(runs):
            evidence, step = 0.0, 0
            while limits.low < evidence < limits.high and step < limits.max_steps:
                digits = int(rng.random() * 256**BYTES_PER_DRAW)
                for place in range(BYTES_PER_DRAW):
                    byte = (digits >> 8 * place) % 256
                    success = rng.random() < rest if byte == first_byte else byte < first_byte
                    evidence += z[int(success)]
                    step += 1
                    if not limits.low < evidence < limits.high or step == limits.max_steps:
                        break
            ends[run], steps[run] = evidence, step
        return ends, steps


Step = NormalStep | BernoulliStep
