"""The best allocation, found by trying every plan: that is, every partition of the capacity.

Split a plan into its deep options and its shallow ones. The CDF of its best posterior mean is the product of the
two parts' CDFs, and its shortfall is the area under that. So one product of matrices scores every deep part
with every shallow part that makes up the capacity.
"""

import numpy as np

from bdlib import _checks
from bdlib._types import Floats, Ints
from bdlib.allocation._exact import merged_steps, staircase, utility
from bdlib.allocation._plan import TIE, Plan, most_options
from bdlib.allocation._prior import FLAT, Prior, checked_model

MAX_EXHAUSTIVE = 70  # 4 million partitions
SHALLOW = 4  # the most samples of a shallow option, which makes the two kinds of part about equally many
BATCH = 500  # deep parts that are scored at once, so that their CDFs take little memory


def exhaustive(
    capacity: int, prior: Prior = FLAT, *, default: float | None = None, max_options: int | None = None
) -> Plan:
    """The best of all allocations (BD 2 and 3), found by trying each one, as in Chapter 1.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 70. Beyond that, use `optimize`.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    max_options
        Sample at most this many options. None sets no limit.

    Returns
    -------
    Plan
        The best plan, which is always certified.

    Examples
    --------
    >>> exhaustive(10)
    Plan(samples=(3, 2, 2, 1, 1, 1), utility=0.72824, upper_bound=0.72824, certified=True)
    """
    capacity = _checks.whole("capacity", capacity, 1, MAX_EXHAUSTIVE, "use allocation.optimize instead")
    model = checked_model(prior, default)
    options = most_options(capacity, max_options)
    sizes = np.arange(1, capacity + 1)
    edges = np.union1d(merged_steps(prior, sizes).means.clip(model.floor), [model.floor, 1])
    log_cdfs = np.array([staircase(prior, size).log_cdf_at(edges[:-1]) for size in sizes.tolist()])

    def utilities(deep: Ints, shallow: Ints) -> Floats:
        shortfalls = np.exp(deep @ log_cdfs) @ (np.exp(shallow @ log_cdfs) * np.diff(edges)).T
        allowed = np.add.outer(deep.sum(axis=1), shallow.sum(axis=1)) <= options
        return np.where(allowed, 1 - shortfalls, -np.inf)

    deep_parts = _partitions(sizes[SHALLOW:], capacity)
    shallow_parts = _partitions(sizes[:SHALLOW], capacity)
    pairs = zip(deep_parts, reversed(shallow_parts))  # each two add up to the capacity
    parts = [(deep[i : i + BATCH], shallow) for deep, shallow in pairs for i in range(0, len(deep), BATCH)]
    blocks = [utilities(deep, shallow) for deep, shallow in parts]
    best = max(float(block.max()) for block in blocks)
    ties = []
    for (deep, shallow), block in zip(parts, blocks):
        for row, column in np.argwhere(block >= best - TIE)[-1:]:  # only the last, which is the largest
            ties.append(np.repeat(sizes, deep[row] + shallow[column])[::-1].tolist())
    worth = utility(max(ties), prior, default=default)
    return Plan(tuple(max(ties)), worth, max(best, worth), True)


def _partitions(sizes: Ints, capacity: int) -> list[np.ndarray]:
    """For each total up to the capacity, the ways to make it of these sizes, in lexicographic order.

    A way is a row, with a multiplicity for each size from 1 to the capacity.
    """
    ways = [np.zeros((int(total == 0), capacity), np.int8) for total in range(capacity + 1)]
    for size in sizes:
        one_more = np.arange(1, capacity + 1) == size
        for total in range(size, capacity + 1):
            ways[total] = np.concatenate([ways[total], ways[total - size] + one_more])
    return ways
