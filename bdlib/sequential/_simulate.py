"""Simulate Wald's test, with error bars that hold when a decision is rare (Chapter 7)."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from bdlib import _checks
from bdlib._simulation import MAX_DRAWS, RUNS_PER_CHUNK, UNSEEN_RUNS, average, chunks, generator
from bdlib._types import Brief, Estimate, Floats, Ints, Seed
from bdlib.sequential._steps import Limits, Step
from bdlib.sequential._wald import duration, log_survival, martingale_root

MAX_TYPICAL_STEPS = 10**7  # of one run
MAX_RUNS = 10**8  # each keeps its number of steps, in four bytes
RARE = 100  # a decision that fewer runs reach is too rare to estimate by counting
ROOT_TOLERANCE = 1e-9  # of ln E exp(h Z)
INSTEAD = "use wald, or a smaller max_steps"


class Simulation(Brief, eq=False):
    """What `SPRT.simulate` found (Chapter 7).

    Attributes
    ----------
    p_reject
        The `Estimate` of the chance that the test rejects f0.
    mean_steps
        The `Estimate` of the number of observations that it takes on average.
    steps : array
        The number that each run took.
    """

    p_reject: Estimate
    mean_steps: Estimate
    steps: np.ndarray


def play(step: Step, limits: Limits, runs: int, rng: Seed, threads: int | None, progress: bool) -> Simulation:
    """Play the walk `runs` times. If that meets a decision too seldom, play as many tilted walks too."""
    typical = _typical_steps(step, limits)
    _checks.within_limit("the typical number of steps in one run", typical, MAX_TYPICAL_STEPS, INSTEAD)
    runs, source = _checks.whole("runs", runs, 2, MAX_RUNS), generator(rng)

    def walks(law: Step) -> Iterator[tuple[Floats, Ints]]:
        return chunks(partial(law.play, limits), runs, _typical_steps(law, limits), source, threads, progress)

    steps = np.empty(runs, np.int32)
    done, rejections = 0, 0
    for ends, taken in walks(step):
        steps[done : done + len(taken)] = taken
        done += len(taken)
        rejections += int((ends > limits.tie).sum())
    long_run = min(duration(step, 2 * limits.low, 2 * limits.high), limits.max_steps)
    mean_steps = average(np.array_split(steps, 1 + runs // RUNS_PER_CHUNK), bounds=(1, long_run))

    share = rejections / runs
    squares = runs * share * (1 - share) + UNSEEN_RUNS * max(share, 1 - share) ** 2
    p_reject = Estimate(share, math.sqrt(squares / (runs - 1) / runs))
    if min(rejections, runs - rejections) < RARE:
        p_reject = _by_importance(step, limits, runs, walks) or p_reject
    return Simulation(p_reject, mean_steps, steps)


def _by_importance(step: Step, limits: Limits, runs: int, walks: Callable) -> Estimate | None:
    """P(reject) by Siegmund's importance sampling, or None if no tilted walk can be played.

    The decision against the drift is the rare one. Tilting each step by exp(h Z) reverses the drift, and makes
    that decision common. A tilted walk that reaches it then counts for its likelihood ratio, exp(-h * end).
    """
    h = martingale_root(step)
    if not (math.isfinite(step.moments().size) and abs(step.log_mgf(h)) < ROOT_TOLERANCE):
        return None
    tilted = step.tilted(h)
    if not _typical_steps(tilted, limits) <= min(MAX_TYPICAL_STEPS, MAX_DRAWS / runs):
        return None

    def weights(ends: Floats) -> Floats:
        is_rare = (ends > limits.tie) == (h > 0)
        return is_rare * np.exp(-abs(h * ends))

    # A walk that reaches its bound weighs little. One that is cut off on the way may weigh as much as 1.
    at_bound = math.exp(-h * (limits.high if h > 0 else limits.low))
    log_cut_off = math.log(runs) + log_survival(step, limits.low, limits.high, limits.max_steps)
    heaviest = max(at_bound, math.exp(min(log_cut_off, 0)))
    rare = average((weights(ends) for ends, _ in walks(tilted)), bounds=(0, heaviest))
    return rare if h > 0 else Estimate(1 - rare.mean, rare.stderr)


def _typical_steps(step: Step, limits: Limits) -> float:
    return min(duration(step, limits.low, limits.high), limits.max_steps)
