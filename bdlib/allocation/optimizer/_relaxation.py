"""Step 3: let the multiplicities be any real numbers from 0 up, and climb to the top of the dome.

Every point on the way gives a bound, and we keep the lowest.
"""

from typing import NamedTuple

import numpy as np

from bdlib._types import Floats
from bdlib.allocation._plan import TIE
from bdlib.allocation.optimizer._newton import newton_step
from bdlib.allocation.optimizer._table import Table
from bdlib.allocation.optimizer._tangent import Tangent, tangent_at
from bdlib.allocation.optimizer._work import nodes_to_climb

MAX_STEPS = 40
CLOSE_ENOUGH = 0.03  # stop when more climbing could close only this share of the gap to the incumbent
BUDGET_TOLERANCE = 1e-7  # relative: a point that leaves less than this unspent is feasible
DESCENT_TOLERANCE = 1e-9  # relative to the largest marginal value: a smaller fall is no overshoot
UTILITY_PRECISION = 2e-16


class Relaxed(NamedTuple):
    """The end of a climb."""

    multiplicities: Floats  # (rows,): the last point
    tangent: Tangent  # the one with the lowest bound
    nodes: int  # the work that it took


def relax(table: Table, start: Floats, incumbent_utility: float) -> Relaxed:
    """Climb from `start`, which may break the budget, until it is clear how the top compares with the incumbent."""
    point = previous_point = start
    previous_utility = -np.inf
    tangents = []
    for _ in range(MAX_STEPS):
        tangent = tangent_at(table, point)
        tangents.append(tangent)
        lowest = min(tangents, key=lambda tangent: tangent.bound)
        gap = lowest.bound - incumbent_utility
        if gap < -TIE:  # no plan of this table can win
            break
        feasible = np.all(abs(table.budget - point.dot(table.usage)) < BUDGET_TOLERANCE * (1 + table.budget))
        if feasible and lowest.bound - tangent.utility <= max(CLOSE_ENOUGH * gap, UTILITY_PRECISION):
            break  # the top is so near that the bound can fall little further
        fall = previous_utility - tangent.utility - UTILITY_PRECISION
        if fall > 0 and fall > DESCENT_TOLERANCE * tangent.marginal_values.max():
            point = (point + previous_point) / 2  # the last step went too far, so go back half the way
            continue
        previous_point = point
        previous_utility = tangent.utility if feasible else -np.inf
        point = newton_step(table, point, tangent)
    return Relaxed(point, lowest, nodes_to_climb(len(tangents), *table.log_cdfs.shape))
