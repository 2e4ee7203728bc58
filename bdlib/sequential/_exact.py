"""The exact fate of a random walk that starts at 0 and stops on leaving the interval (low, high).

It "rejects" if it leaves at the top, or is still inside but above 0 after `max_steps` steps. As in Chapter 7,
a normal walk becomes a Markov chain on the nodes of a quadrature, and a Bernoulli walk is followed forwards,
with a chance for each number of successes.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._types import Floats
from bdlib.sequential._steps import BernoulliStep, Limits
from bdlib.sequential._wald import duration

MAX_WIDTH = 1000  # of a normal walk's interval, in standard deviations of a step
MAX_STATES = 2 * 10**9  # the (steps, successes) pairs that a Bernoulli walk may visit: some seconds
NEGLIGIBLE = 1e-130  # smaller chances are dropped, since arithmetic near underflow is very slow
NEGLIGIBLE_SDS = 25  # beyond so many standard deviations, a normal density is that small
OUT_OF_REACH = 9  # standard deviations: a walk strays so far with a chance below 1e-18
FINISHED = 1e-17  # the walks that are still running may weigh this share of those that rejected
LONGEST_WALK = 10  # in typical durations: about when that happens
STATES_PER_CALL = 10**6  # a kernel returns this often, so that Ctrl-C is heard
STEPS_IN_FIRST_CALL = 500
STEP_OVERHEAD = 30  # a step costs as much as this many states
INSTEAD = "simulate it, or use the formula: SPRT.wald, or exact=False for a bandit"

_legendre = lru_cache(maxsize=64)(lambda count: scipy.special.roots_legendre(count))


class Fate(NamedTuple):
    """P(reject), E[T], and E[T if it rejects, else 0], for the stopping time T."""

    p_reject: float
    mean_steps: float
    reject_steps: float


def quadrature(low: float, high: float, sd: float) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights on (low, high). Two nodes to an sd resolve a normal step to 1e-12."""
    count = 24 + 8 * math.ceil((high - low) / sd / 4)  # in eights, so that the cache is of use
    nodes, weights = _legendre(count)
    return low + (nodes + 1) * (high - low) / 2, weights * (high - low) / 2


def step_matrix(starts: Floats, nodes: Floats, weights: Floats, drift: float, sd: float) -> Floats:
    """Entry (i, j) is the chance that one normal step leads from starts[i] to the patch around nodes[j]."""
    z = np.clip((nodes - starts[:, None] - drift) / sd, -NEGLIGIBLE_SDS, NEGLIGIBLE_SDS)
    chances = np.exp(-z * z / 2) * (weights / (sd * math.sqrt(2 * math.pi)))
    return chances * (chances > NEGLIGIBLE)


def normal_walk(drift: float, sd: float, low: float, high: float, max_steps: int | None) -> Fate:
    """The fate of a walk with Normal(drift, sd) steps. `low` may be -inf if there is a `max_steps`."""
    one_sided = low == -math.inf
    if max_steps is not None:
        low, high = _within_reach(drift, sd, low, high, max_steps)
    _checks.within_limit("the walk's room, in sds of one step,", (high - low) / sd, MAX_WIDTH, INSTEAD)
    nodes, weights = quadrature(low, high, sd)
    nodes, weights = np.append(0, nodes), np.append(0, weights)  # state 0 is the start, never revisited
    stay = step_matrix(nodes, nodes, weights, drift, sd)

    def one_step(bound: float) -> Floats:
        """A row of Fate for each state, if the walk takes one more step and rejects above the bound."""
        above = scipy.special.ndtr((nodes + drift - bound) / sd)
        return np.column_stack([above, np.ones_like(above), above])

    if max_steps is None:  # fates = one_step + stay @ fates, a linear system
        factors = scipy.linalg.lu_factor(np.eye(len(nodes)) - stay)
        fates = scipy.linalg.lu_solve(factors, one_step(high))
        fates[:, 2] = scipy.linalg.lu_solve(factors, fates[:, 0])
    else:
        fates = _repeat(stay, one_step(high), max_steps - 1, one_step(0))
    p_reject, mean_steps, reject_steps = np.clip(fates[0], 0, [1, max_steps or np.inf, np.inf]).tolist()
    if one_sided and max_steps:  # a walk that sank out of sight goes on to the end
        mean_steps = reject_steps + (1 - p_reject) * max_steps
    return Fate(p_reject, mean_steps, reject_steps)


def _within_reach(drift: float, sd: float, low: float, high: float, max_steps: int) -> tuple[float, float]:
    """The interval without what the walk cannot reach or, if it has no lower bound, cannot come back from."""
    noise = OUT_OF_REACH * sd * math.sqrt(max_steps)
    reach = abs(drift) * max_steps + noise
    depth = reach
    if low == -math.inf and drift:  # against its drift, it ever covers d with chance exp(-2 d |drift| / sd^2)
        depth = min(noise, 2 * OUT_OF_REACH * sd * (sd / abs(drift)))
    return max(low, -depth), min(high, reach)


def _repeat(stay: Floats, block: Floats, times: int, fates: Floats) -> Floats:
    """Put `times` blocks of steps before `fates`, halving their number by doubling their length."""
    length = 1.0

    def block_then(later: Floats) -> Floats:
        delayed = later + np.outer(later[:, 0], [0, 0, length])
        return block + stay @ delayed

    while times:
        is_cheaper_singly = 8 * times < len(stay)  # than to square the matrix
        if times % 2 or is_cheaper_singly:
            fates = block_then(fates)
            times -= 1
        else:
            block = block_then(block)
            stay = stay @ stay
            stay[stay < NEGLIGIBLE] = 0
            length *= 2
            times //= 2
    return fates


def bernoulli_walk(step: BernoulliStep, limits: Limits) -> tuple[float, float]:
    """P(reject) and E[T] of a walk whose steps take two values."""
    width = limits.high - limits.low
    steps = min(LONGEST_WALK * duration(step, -width, width), limits.max_steps)
    likely_counts = 2 * NEGLIGIBLE_SDS * math.sqrt(steps * step.p * (1 - step.p))
    counts = min(likely_counts, width / abs(step.success - step.failure))
    _checks.within_limit("the walk's number of states", steps * (counts + STEP_OVERHEAD), MAX_STATES, INSTEAD)
    running, fewest = np.ones(1), 0
    done, p_reject, mean_steps = 0, 0.0, 0.0
    while running.sum() > FINISHED * p_reject:
        batch = 1 + min(done + STEPS_IN_FIRST_CALL, STATES_PER_CALL // len(running))
        batch = min(batch, limits.max_steps - done)
        running = np.append(running, np.zeros(batch))
        bottom, top, rejected, taken = _spread(running, fewest, done, batch, step, limits)
        running = running[bottom : top + 1]
        fewest += bottom
        done += batch
        p_reject += rejected
        mean_steps += taken
    return min(p_reject, 1.0), mean_steps


@kernel
def _spread(chance: Floats, fewest: int, done: int, batch: int, step: BernoulliStep, limits: Limits) -> tuple:
    """Take a `batch` of steps, in place. chance[i] is that of still running, with fewest + i successes.

    Return the first and last i that still run, and what the walks that stopped add to P(reject) and to E[T].
    """
    bottom, top = 0, len(chance) - batch - 1
    low, high = limits.low, limits.high
    rejected, taken = 0.0, 0.0
    for time in range(done + 1, done + batch + 1):
        if time == limits.max_steps:
            low = high = limits.tie
        top += 1
        below = 0.0
        for i in range(np.uint64(bottom), np.uint64(top + 1)):  # unsigned, to spare a check on each index
            here = chance[i]
            chance[i] = here * (1 - step.p) + below * step.p
            below = here
        for at_top in (False, True):  # the walks that stop have the fewest or the most successes
            while bottom <= top:
                end = top if at_top else bottom
                wins = fewest + end
                from_wins = wins * step.success if wins else 0.0  # a step may be infinite, and 0 * inf is nan
                from_losses = (time - wins) * step.failure if time > wins else 0.0
                evidence = from_wins + from_losses
                if low < evidence < high and chance[end] > NEGLIGIBLE:
                    break
                if evidence >= high:
                    rejected += chance[end]
                taken += chance[end] * time
                chance[end] = 0
                if at_top:
                    top -= 1
                else:
                    bottom += 1
        if bottom > top:
            break
    return bottom, top, rejected, taken
