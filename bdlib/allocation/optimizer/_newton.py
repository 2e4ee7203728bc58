"""One step of the climb in step 3: go to the top of the utility's quadratic approximation.

This is Newton's method: fit a parabola to the slope and the curvature where you stand, and jump to its top. At
the point m, the curvature is the matrix H of the shortfall's second derivatives. For the slope we may take minus
the reduced costs r, since the prices add the same to every point that meets the budget. So the next point x should

    minimise  r @ (x - m) + (x - m) @ H @ (x - m) / 2,  such that  x @ usage == budget  and  x >= 0.

Write H = R.T @ R (Cholesky's factorisation), and complete the square. What is left to minimise is the length of
R @ x - target. That is least squares, which SciPy's ``nnls`` solves with x >= 0. The budget goes in as two more
equations, with so much weight that the solution all but meets them. No bound depends on this file's accuracy.
"""

import numpy as np
import scipy

from bdlib._types import Floats
from bdlib.allocation.optimizer._table import Table
from bdlib.allocation.optimizer._tangent import Tangent

SMALLEST_SCALE = 1e-200  # stands in for the largest marginal value where they are all 0
# Two ridges, or additions to the diagonal, give H a factorisation even when rows are alike or flat.
RELATIVE_RIDGE = 1e-11
ABSOLUTE_RIDGE = 1e-13
BUDGET_WEIGHT = 1e5
MAX_ITERATIONS = 10**6  # of nnls, whose own limit is too low for rows that are nearly alike


def newton_step(table: Table, multiplicities: Floats, tangent: Tangent) -> Floats:
    """The next point of the climb. Utilities are in units of the largest marginal value, to be near 1."""
    scale = max(SMALLEST_SCALE, *tangent.marginal_values.tolist())
    weighted = table.log_cdfs * np.sqrt(tangent.areas / scale)
    curvature = weighted.dot(weighted.T)
    ridge = np.diag(RELATIVE_RIDGE * curvature.diagonal() + ABSOLUTE_RIDGE)
    root = np.linalg.cholesky(curvature + ridge, upper=True)
    target = root.dot(multiplicities) - np.linalg.solve(root.T, tangent.reduced_costs / scale)

    equations = np.concatenate([BUDGET_WEIGHT * table.usage.T, root])
    targets = np.concatenate([BUDGET_WEIGHT * table.budget, target])
    return scipy.optimize.nnls(equations, targets, maxiter=MAX_ITERATIONS)[0]
