"""Wald's sequential probability ratio test (Chapter 7)."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from bdlib import _checks
from bdlib._types import ArrayLike, Brief, Floats, Seed
from bdlib.distributions import MOST_REWARD, Normal
from bdlib.sequential import _evidence, _exact, _simulate, _wald
from bdlib.sequential._evidence import Hypothesis
from bdlib.sequential._steps import BernoulliStep, Limits, NormalStep, Step

MAX_STEPS = 10**8
NO_CUT_OFF = 2**31 - 1  # stands for max_steps=None: no simulated run comes near it
TIE = 1e-9  # evidence this near a bound has reached it, but for rounding
TIE_SHARE = 1e-3  # the allowance is also at most this share of a typical step
HARMLESS_CUT_OFF = 0.01  # the share of an error rate by which `wald` lets max_steps change it


class Outcome(Brief, eq=False):
    """What `SPRT.run` decided (Chapter 7).

    Attributes
    ----------
    decision
        "accept" or "reject" f0, or "undecided" if the observations ran out.
    steps
        How many observations the test read.
    truncated
        Whether `max_steps` forced the decision.
    path : array
        The log likelihood ratio after each of them.
    """

    decision: str
    steps: int
    truncated: bool
    path: Floats


class Performance(Brief):
    """How a test behaves under one truth (Chapter 7).

    Attributes
    ----------
    p_reject
        The chance that it rejects f0.
    mean_steps
        The number of observations that it takes on average.
    """

    p_reject: float
    mean_steps: float


class SPRT(Brief):
    """Observe until the likelihood ratio of f1 to f0 reaches A or B: the test of Chapter 7 and RU 1-2.

    Reaching a bound to within rounding counts.

    Parameters
    ----------
    f0
        The hypothesis that the test accepts at A, and rejects at B: a `Normal` or a `Bernoulli`.
    f1
        The other hypothesis, of the same family.
    alpha
        The chance of rejecting a true f0 to aim for.
    beta
        The chance of accepting a false f0 to aim for. ``beta=0`` never accepts early, and needs `max_steps`.
    max_steps
        If given (at most 1e8), stop there, and reject if the ratio is above 1.

    Examples
    --------
    >>> test = SPRT(Normal(0, 1), Normal(1, 1), alpha=0.01)
    >>> [round(math.exp(bound), 4) for bound in test.log_bounds]  # 0.05 / 0.99 and 0.95 / 0.01
    [0.0505, 95.0]
    """

    f0: Hypothesis
    f1: Hypothesis
    alpha: float = 0.05
    beta: float = 0.05
    max_steps: int | None = None

    def __post_init__(self) -> None:
        self._store(f1=_evidence.checked_rival(self.f0, self.f1))
        alpha, beta = _evidence.checked_errors(self.alpha, self.beta)
        self._store(alpha=alpha, beta=beta)
        if self.max_steps is not None:
            self._store(max_steps=_checks.whole("max_steps", self.max_steps, 1, MAX_STEPS, "leave it out"))
        elif beta == 0:
            raise ValueError("beta is 0, so the test never accepts and may never end; give max_steps")

    @property
    def log_bounds(self) -> tuple[float, float]:
        """ln A and ln B, where A = beta / (1 - alpha) and B = (1 - beta) / alpha."""
        low = math.log(self.beta / (1 - self.alpha)) if self.beta else -math.inf
        high = math.log((1 - self.beta) / self.alpha)
        return low, high

    def run(self, observations: ArrayLike | Iterable[float]) -> Outcome:
        """Apply the test of Chapter 7 to observations, in their order.

        Parameters
        ----------
        observations
            A list or column, all of which is checked. Or a generator, which is asked for one observation at a
            time, and for none after the test has stopped.

        Returns
        -------
        Outcome
            The decision, and the evidence on the way to it.

        Examples
        --------
        >>> SPRT(Normal(0, 1), Normal(1, 1)).run([1.9, 0.2, 2.4, 0.7])
        Outcome(decision='reject', steps=3, truncated=False, path=[1.4, 1.1, 3])
        """
        low, high, tie, _ = self._limits()
        evidence: Iterable[float]
        if isinstance(observations, Iterator):
            numbered = enumerate(islice(observations, self.max_steps))
            evidence = (self._log_ratios([x], start=position)[0] for position, x in numbered)
        else:
            evidence = self._log_ratios(observations)[: self.max_steps]
        path, crossed = _evidence.until_outside(evidence, low, high)
        if not crossed and len(path) != self.max_steps:
            return Outcome("undecided", len(path), False, path)
        return Outcome("reject" if path[-1] > tie else "accept", len(path), not crossed, path)

    def wald(self, truth: Hypothesis) -> Performance:
        """Wald's approximations, which ignore overshoot: RU 1-4 as equalities, in Chapter 7.

        They know no `max_steps`, so a test that it may cut short is refused.

        Parameters
        ----------
        truth
            Where the observations really come from: any member of the hypotheses' family.

        Returns
        -------
        Performance
            The chance of rejecting, and the mean number of observations, by the formulas.

        Examples
        --------
        >>> SPRT(Normal(0, 1), Normal(1, 1)).wald(Normal(0, 1))
        Performance(p_reject=0.05, mean_steps=5.3)
        """
        step, (low, high) = self._step(truth), self.log_bounds
        if not math.isfinite(step.moments().size):
            raise ValueError("a hypothesis with p = 0 or 1 overshoots infinitely far; use exact, not wald")
        if self.max_steps is not None:
            least_error = min(self.alpha, self.beta or self.alpha)
            log_harmless = math.log(HARMLESS_CUT_OFF) + math.log(least_error)
            if not _wald.log_survival(step, low, high, self.max_steps) < log_harmless:
                raise ValueError(f"max_steps={self.max_steps} may cut it short; use exact or simulate")
        return Performance(*_wald.approximate(step, low, high))

    def exact(self, truth: Hypothesis) -> Performance:
        """What RU 1-4 only bound: the performance with overshoot and `max_steps`, as in Chapter 7.

        Normal hypotheses must share one sd, and the bounds lie within 1,000 standard deviations of a step
        of each other. A Bernoulli test may visit 2e9 states. At either limit it takes some seconds.

        Parameters
        ----------
        truth
            Where the observations really come from: any member of the hypotheses' family.

        Returns
        -------
        Performance
            The chance of rejecting, and the mean number of observations, to about ten digits.

        Examples
        --------
        >>> SPRT(Normal(0, 1), Normal(1, 1)).exact(Normal(0, 1))
        Performance(p_reject=0.028642, mean_steps=6.9201)
        """
        step = self._step(truth)
        if isinstance(step, BernoulliStep):
            return Performance(*_exact.bernoulli_walk(step, self._limits()))
        if step.square:
            raise ValueError(f"exact needs hypotheses with one sd, not {self.f0} and {self.f1}; use simulate")
        fate = _exact.normal_walk(step.constant, abs(step.linear), *self.log_bounds, self.max_steps)
        return Performance(fate.p_reject, fate.mean_steps)

    def simulate(
        self, truth: Hypothesis, *, runs: int, rng: Seed, threads: int | None = None, progress: bool = False
    ) -> _simulate.Simulation:
        """Run the test of Chapter 7 many times. One run may typically take up to 1e7 steps.

        If fewer than 100 runs reach one of the decisions, its chance is estimated from as many further runs
        that are steered towards it and weighted by their likelihood ratio (importance sampling).

        Parameters
        ----------
        truth
            Where the observations come from: any member of the hypotheses' family.
        runs
            How many tests to run, at most 1e8.
        rng
            A seed, or a `numpy.random.Generator`.
        threads
            How many to use; by default, one for each usable core. The result does not depend on it.
        progress
            Show a bar.

        Returns
        -------
        Simulation
            Estimates of the chance of rejecting and of the mean number of observations.

        Examples
        --------
        >>> SPRT(Normal(0, 1), Normal(1, 1)).simulate(Normal(0, 1), runs=100_000, rng=1).mean_steps
        Estimate(mean=6.9019, stderr=0.014)
        """
        return _simulate.play(self._step(truth), self._limits(), runs, rng, threads, progress)

    def _log_ratios(self, observations: Any, start: int = 0) -> Floats:
        if isinstance(self.f0, Normal) and isinstance(self.f1, Normal):
            rule = f"a number within {MOST_REWARD:g}"
            x = _checks.column("observations", observations, rule, lambda x: abs(x) <= MOST_REWARD, start)
            return _evidence.normal_steps(self.f0, self.f1, x, 0)[0]
        failure, success = _evidence.bernoulli_steps(self.f0.mean, self.f1.mean)
        return np.where(_evidence.outcomes("observations", observations, start), success, failure)

    def _limits(self) -> Limits:
        """The bounds, moved inwards by the allowance for rounding."""
        low, high = self.log_bounds
        typical_step = math.sqrt(_evidence.kl(self.f0, self.f1))
        tie = min(TIE, TIE_SHARE * typical_step, high / 4, -low / 4)
        return Limits(low + tie, high - tie, tie, self.max_steps or NO_CUT_OFF)

    def _step(self, truth: Hypothesis) -> Step:
        _checks.instance("truth", truth, type(self.f0))
        if isinstance(self.f0, Normal) and isinstance(self.f1, Normal) and isinstance(truth, Normal):
            return NormalStep(*_evidence.normal_steps(self.f0, self.f1, truth.mean, truth.sd))
        return BernoulliStep(*_evidence.bernoulli_steps(self.f0.mean, self.f1.mean), truth.mean)
