"""Step 5: bound every size up to the capacity without a row for each.

A rung stands for a range of sizes. It is credited with the largest and charged for the smallest, and more
samples never hurt, so the relaxation over the rungs bounds every allocation. Rungs that no winning plan can
use are dropped, and the most promising of the others are halved, until each is a single size.
"""

from collections.abc import Iterator

import numpy as np

from bdlib.allocation.optimizer._incumbent import Incumbent
from bdlib.allocation.optimizer._relaxation import Relaxed, relax
from bdlib.allocation.optimizer._rounding import offer_rounded
from bdlib.allocation.optimizer._table import Table, tabulate
from bdlib.allocation.optimizer._work import nodes_to_build

GROWTH = 1.25  # of the sizes, from one rung of the first ladder to the next
FIRST_RUNGS = 64  # enough to pass the largest capacity
MAX_RUNGS = 500  # branching recurses once a rung, so stay well under Python's limit of 1000
HALVED_AT_ONCE = 40
MAX_LADDER_NODES = 30_000


def refine_ladder(capacity: int, options: int, incumbent: Incumbent) -> Iterator[tuple[Table, Relaxed, bool]]:
    """Relax and round on ever finer ladders. Yield each table, its relaxation, and whether its rungs are single sizes.

    Rung i holds the sizes from ``bottoms[i]`` to ``tops[i]``. Rung 0 is the size 0.
    """
    powers = np.minimum(GROWTH ** np.arange(FIRST_RUNGS), capacity)
    tops = np.union1d(0, powers.astype(np.int64))
    bottoms = np.append(0, tops[:-1] + 1)

    sampled = len(incumbent.winner)
    start = np.zeros(len(tops))  # an even split over that many options
    start[0] = options - sampled
    start[np.searchsorted(tops, capacity // sampled)] = sampled

    nodes = 0
    while nodes < MAX_LADDER_NODES:
        table = tabulate(tops, bottoms, (options, capacity), incumbent.model, sampled)
        relaxed = relax(table, start, incumbent.utility)
        nodes += nodes_to_build(int(tops.sum())) + relaxed.nodes
        nodes += offer_rounded(table, relaxed.multiplicities, incumbent)
        yield table, relaxed, np.array_equal(bottoms, tops)

        reduced_costs = relaxed.tangent.reduced_costs
        kept = incumbent.is_within_reach(relaxed.tangent.bound - reduced_costs)
        kept[0] = True
        bottoms, tops = bottoms[kept], tops[kept]

        wide = np.flatnonzero(bottoms < tops)
        by_promise = wide[np.argsort(reduced_costs[kept][wide], kind="stable")]
        room = min(HALVED_AT_ONCE, MAX_RUNGS - len(tops))
        halved = np.sort(by_promise[:room])
        if kept.all() and len(halved) == 0:
            return
        middles = (bottoms[halved] + tops[halved]) // 2
        bottoms = np.insert(bottoms, halved + 1, middles + 1)
        tops = np.insert(tops, halved, middles)
        start = np.insert(relaxed.multiplicities[kept], halved + 1, 0)
