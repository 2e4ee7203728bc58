"""The best that can be done when each sample is seen before the next is placed.

An option's record is (successes, failures), and a state is a collection of records in no order. Give each
record a prime, and the empty record 1: a state is then the product of its records' primes, and a sample
swaps one factor for another.
"""

import math
from itertools import count

import numpy as np

from bdlib import _checks
from bdlib._simulation import track
from bdlib._types import Ints
from bdlib.allocation._prior import FLAT, Prior, checked_model, posterior_mean

MAX_ADAPTIVE = 22  # 5 million states


def adaptive_utility(
    capacity: int, prior: Prior = FLAT, *, default: float | None = None, progress: bool = False
) -> float:
    """The utility of the best policy that takes one sample at a time, exactly, as in Chapter 14.

    This is BD 3 with feedback, solved by backward induction. Each sample goes to an option already tried or
    to a new one, and at the end the sampled option with the best posterior mean is chosen.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 22.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    progress
        Whether to show a progress bar.

    Returns
    -------
    float
        The expected success rate of the option that is chosen.

    Examples
    --------
    >>> round(adaptive_utility(10), 5)  # in one shot, 0.72824
    0.78062
    """
    instead = "use allocation.simulate_waves or allocation.simulate_halving instead"
    capacity = _checks.whole("capacity", capacity, 1, MAX_ADAPTIVE, instead)
    model = checked_model(prior, default)
    records = [(s, size - s) for size in range(capacity + 1) for s in range(size + 1)]
    one_and_primes = (n for n in count(1) if all(n % divisor for divisor in range(2, math.isqrt(n) + 1)))
    prime = dict(zip(records, one_and_primes))
    states = _all_states(capacity, prime)

    def find(spent: int, others: Ints, s: int, f: int) -> Ints:
        """Where the states made of `others` and the record (s, f) are, among those that spent this much."""
        return np.searchsorted(states[spent], others * prime[s, f])

    value = np.full(len(states[capacity]), model.floor)
    for s, f in records[1:]:  # nothing is left to spend, so choose
        here = find(capacity, states[capacity - s - f], s, f)
        value[here] = np.maximum(value[here], posterior_mean(prior, s, s + f))
    for spent in track(range(capacity - 1, -1, -1), progress):
        next_value = value
        value = np.zeros(len(states[spent]))
        for s, f in (record for record in records if sum(record) <= spent):  # sample an option with (s, f)
            others = states[spent - s - f]
            chance = posterior_mean(prior, s, s + f)
            after_success = next_value[find(spent + 1, others, s + 1, f)]
            after_failure = next_value[find(spent + 1, others, s, f + 1)]
            here = find(spent, others, s, f)
            value[here] = np.maximum(value[here], chance * after_success + (1 - chance) * after_failure)
    return float(value[0])


def _all_states(capacity: int, prime: dict[tuple[int, int], int]) -> list[Ints]:
    """For each number of samples spent, the sorted states. The largest, 11 ** (capacity / 2), fits int64."""
    states = [np.ones(1, np.int64)] + [np.empty(0, np.int64)] * capacity
    for s, f in reversed(list(prime)[1:]):  # long records first, while the lists are short
        for spent in range(s + f, capacity + 1):
            states[spent] = np.append(states[spent], states[spent - s - f] * prime[s, f])
    return [np.sort(level) for level in states]
