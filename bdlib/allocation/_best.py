"""Each option's chance of being the best, and the expected regret of a choice (Chapter 18).

If the options are independent, the best rate has the CDF G = the product of their CDFs F_i, and

    the chance that option i is best = integral of (d ln F_i / d ln G) dG,
    the expected best rate = integral of (1 - G) dx.

So cut the rates into cells. The best rate falls in a cell with the chance that G rises there, and the options
share that chance in proportion to the rises of their ln F. However sharp a posterior is, the shares add up to 1.
Options that share an experiment are independent once its level is given, so we average over the levels.
"""

import numpy as np
import scipy

from bdlib._betas import Betas
from bdlib._history import LEVELS
from bdlib._types import Floats
from bdlib.allocation._exact import SMALLEST_CHANCE

LEAST_CELLS = 60
MAX_HALVINGS = 70
NEGLIGIBLE = 1e-10  # a chance that may go to the wrong option: far less than any that steers a wave
FIRST_EDGES = np.array([-1e110, *range(-8, 9), 1e110])  # log odds; even Beta(1e-100, 1e-100) lies within them


def chances_and_regret(rows: Betas, shared: bool, floor: float, chosen: int | None, cells: float) -> Floats:
    """Every row's chance of beating the others and the floor, and then the regret of taking `chosen` or the floor.

    If the weights are `shared`, one of the betas holds for all the rows at once. One row with one beta would
    get about `cells` cells, and more betas get fewer.
    """
    if not shared:
        return _independent(rows, floor, chosen, cells)
    levels = range(0, rows.weights.size, rows.weights.size // LEVELS)
    given_level = [Betas(np.ones(1), rows.a[:, [level]], rows.b[:, [level]]) for level in levels]
    results = [_independent(betas, floor, chosen, cells / np.sqrt(LEVELS)) for betas in given_level]
    return np.average(results, axis=0, weights=rows.weights[0, levels])


def _independent(rows: Betas, floor: float, chosen: int | None, cells: float) -> Floats:
    edges, cdfs = _cells(rows, floor, max(cells / np.sqrt(rows.a.size), LEAST_CELLS))
    cdf_of_best = cdfs.prod(axis=1)
    rises = np.diff(np.log(cdfs.clip(SMALLEST_CHANCE)), axis=0).clip(SMALLEST_CHANCE)
    chances = np.diff(cdf_of_best).clip(0) @ (rises / rises.sum(axis=1, keepdims=True))
    expected_best = floor + scipy.integrate.trapezoid(1 - cdf_of_best, edges)
    taken = floor if chosen is None else rows.mean()[chosen]
    return np.append(chances, max(expected_best - taken, 0))


def _cells(rows: Betas, floor: float, cells: float) -> tuple[Floats, Floats]:
    """Edges from the floor to 1, and every row's CDF at them: (edges,) and (edges, rows).

    A cell is halved if it holds too much of the rise in G, which would blur the chances, or too much of the
    area that G might or might not cover, which would blur the regret. So is one in which G more than doubles,
    unless G is tiny there: a sharp posterior at its left end would take a share that belongs to the others.
    Cells are halved in the arcsinh of the log odds, which reaches the farthest tail in a few steps.
    """
    edges = np.unique(FIRST_EDGES.clip(scipy.special.logit(floor)))
    cdfs = rows.cdf(edges[:, np.newaxis])
    for _ in range(MAX_HALVINGS):
        cdf_of_best = cdfs.prod(axis=1)
        rises = np.diff(cdf_of_best).clip(0)
        sides = np.sqrt(rises * np.diff(scipy.special.expit(edges)))  # of a square with the area in doubt
        is_steep = (rises > cdf_of_best[:-1]) & (rises > NEGLIGIBLE)
        coarse = np.flatnonzero((rises * cells > rises.sum()) | (sides * cells > sides.sum()) | is_steep)
        if len(coarse) == 0:
            break
        middles = np.sinh((np.arcsinh(edges[coarse]) + np.arcsinh(edges[coarse + 1])) / 2)
        edges = np.insert(edges, coarse + 1, middles)
        cdfs = np.insert(cdfs, coarse + 1, rows.cdf(middles[:, np.newaxis]), axis=0)
    return scipy.special.expit(edges), cdfs
