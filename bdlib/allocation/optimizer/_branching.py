"""Step 6: branch and bound, which is the proof.

A family is all the plans that share some fixed options. If its bound is below the incumbent, we discard it
unseen. Otherwise we split it by the multiplicity of its smallest size. So the size 0 comes first, and settles how
many options are sampled. Going up from there takes about a third of the nodes that starting from the largest does.
"""

import math
from collections.abc import Generator

import numpy as np

from bdlib._types import Floats
from bdlib.allocation.optimizer._incumbent import Incumbent, Samples
from bdlib.allocation.optimizer._relaxation import relax
from bdlib.allocation.optimizer._table import Table
from bdlib.allocation.optimizer._tangent import Tangent


def branch_and_bound(
    table: Table, start: Floats, incumbent: Incumbent, fixed: Samples = ()
) -> Generator[int, None, Tangent]:
    """Offer the incumbent every plan of a family that might win.

    The family's plans are a plan of the `table`, whose rows are single sizes, followed by the `fixed` options.
    It is a generator: it pauses once for each node of work, so that `optimize` can stop it there.
    ``child = yield from ...`` searches a smaller family, passes its pauses on, and receives what it returns:
    that family's tangent.
    """
    relaxed = relax(table, start, incumbent.utility)
    yield from range(relaxed.nodes)
    tangent = relaxed.tangent
    if not incumbent.is_within_reach(tangent.bound):
        return tangent

    # One option of a size costs a plan its reduced cost, which may rule that size out.
    rows = np.flatnonzero(incumbent.is_within_reach(tangent.bound - tangent.reduced_costs))
    sizes = table.sizes[rows].tolist()
    options, samples = map(int, table.budget.tolist())
    if options == 0 or len(sizes) == 1:  # no choice is left
        if options * sizes[0] == samples:
            nodes = incumbent.offer(_extended(fixed, sizes[0], options))
            yield from range(nodes)
        return tangent

    # A family that can at best tie matters only if it may hold a larger plan than the contenders.
    largest_plan = _extended(fixed, sizes[-1], math.ceil(samples / sizes[-1]))
    if incumbent.wins_ties_up_to(largest_plan, tangent.bound):
        return tangent

    size, row = sizes[0], rows[0]
    log_cdf, usage = table.log_cdfs[row], table.usage[row]
    rest = table.with_rows(rows[1:])

    # Try the counts from the relaxation's own outwards: first up, then down.
    # They must leave the other options an average size from sizes[1] to sizes[-1].
    fewest = max(math.ceil((options * sizes[1] - samples) / (sizes[1] - size)), 0)
    most = min(math.floor((options * sizes[-1] - samples) / (sizes[-1] - size)), options)
    nearest = min(max(round(relaxed.multiplicities[row]), fewest), most + 1)
    upwards = range(nearest, most + 1)
    downwards = range(nearest - 1, fewest - 1, -1)
    for counts in upwards, downwards:
        for count in counts:
            family = rest.after_fixing(count, log_cdf, usage)
            start = relaxed.multiplicities[rows[1:]]
            displaced = relaxed.multiplicities[row] - count  # these options start at the next size
            start[0] = max(start[0] + displaced, 0)
            child = yield from branch_and_bound(family, start, incumbent, _extended(fixed, size, count))

            # The child's tangent plane also bounds the other counts. Each further option of this size lowers it
            # by the size's reduced cost, and each one fewer raises it by as much.
            fall = counts.step * child.reduced_cost(log_cdf, usage)
            if fall >= 0 and not incumbent.is_within_reach(child.bound - fall):
                break
    return tangent


def _extended(plan: Samples, size: int, count: int) -> Samples:
    """The plan with `count` more options of a larger size."""
    return (size,) * count + plan if size > 0 else plan
