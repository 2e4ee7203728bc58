"""Step 6: branch and bound, which is the proof.

A family is all the plans that share some fixed options. If its bound is below the incumbent, we discard it
unseen. Otherwise we split it by the multiplicity of one more size. The size 0 comes first, and settles how many
options are sampled. Then we usually take the smallest size, which needs the fewest nodes. But a bound that rests
on a fraction of one very deep option is weak, so while a size is far above the average, we take the largest.
"""

import math
from collections.abc import Generator

import numpy as np

from bdlib._types import Floats
from bdlib.allocation.optimizer._incumbent import Incumbent, Samples
from bdlib.allocation.optimizer._relaxation import relax
from bdlib.allocation.optimizer._table import Table
from bdlib.allocation.optimizer._tangent import Tangent

FAR_ABOVE = 2  # times the average size


def branch_and_bound(
    table: Table, start: Floats, incumbent: Incumbent, fixed: Samples = ()
) -> Generator[int, None, Tangent]:
    """Offer the incumbent every plan of a family that might win.

    The family's plans are the `fixed` options together with a plan of the `table`, whose rows are single sizes.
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

    end = -1 if sizes[0] > 0 and sizes[-1] > FAR_ABOVE * samples / options else 0
    size, row = sizes.pop(end), rows[end]
    log_cdf, usage = table.log_cdfs[row], table.usage[row]
    rest = table.with_rows(rows[rows != row])

    # A count must leave the other options an average size within their range. At each end of that range,
    # count * size + (options - count) * other == samples.
    limits = [(samples - options * other) / (size - other) for other in (sizes[0], sizes[-1])]
    fewest = max(math.ceil(min(limits)), 0)
    most = min(math.floor(max(limits)), options)

    # Try the counts from the relaxation's own outwards: first up, then down.
    nearest = min(max(round(relaxed.multiplicities[row]), fewest), most + 1)
    for counts in range(nearest, most + 1), range(nearest - 1, fewest - 1, -1):
        for count in counts:
            family = rest.after_fixing(count, log_cdf, usage)
            start = relaxed.multiplicities[rows[rows != row]]
            displaced = relaxed.multiplicities[row] - count  # these options start at the next size
            start[end] = max(start[end] + displaced, 0)
            child = yield from branch_and_bound(family, start, incumbent, _extended(fixed, size, count))

            # The child's tangent plane also bounds the other counts. Each further option of this size lowers it
            # by the size's reduced cost, and each one fewer raises it by as much.
            fall = counts.step * child.reduced_cost(log_cdf, usage)
            if fall >= 0 and not incumbent.is_within_reach(child.bound - fall):
                break
    return tangent


def _extended(plan: Samples, size: int, count: int) -> Samples:
    """The plan with `count` more options of one size."""
    return tuple(sorted(plan + (size,) * count, reverse=True)) if size > 0 else plan
