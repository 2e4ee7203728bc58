"""Step 1: the shortfall as a sum of rectangles, from a table of ln F with a row a size and a column a cell."""

from typing import NamedTuple

import numpy as np

from bdlib._types import Floats, Ints
from bdlib.allocation._exact import LOG_ZERO, Staircase, staircase
from bdlib.allocation._prior import Model

MAX_CELLS = 3000
RARE = 1e-8  # a step gets no cell of its own if the best posterior mean exceeds it with a smaller chance
THINNING_POWER = 0.25  # a step's share of the cells is its chance to this power, so unlikely steps get some


class Table(NamedTuple):
    """A family of plans: those whose multiplicities m, one for each row, have ``m @ usage == budget``.

    Such a plan is worth at most ``right_edge - widths @ exp(m @ log_cdfs)``, and exactly that if no staircase
    steps inside a cell. Where one does, the table holds the average of ln F over the cell. The exponential of
    an average is at most the average of the exponentials (Jensen's inequality), so this only adds to the worth.

    There are two budgets, of options and of samples, and a plan uses up both. The options that it leaves
    untried count as options of size 0, which have a row of their own.
    """

    right_edge: float  # of the last cell: no posterior mean is higher
    widths: Floats  # (cells,)
    log_cdfs: Floats  # (rows, cells)
    usage: Floats  # (rows, 2): what one option of each row uses up, namely 1 option and its samples
    budget: Floats  # (2,): the options and the samples to be used up

    @property
    def sizes(self) -> Ints:
        """The samples that an option of each row is charged for, in ascending order."""
        return self.usage[:, 1].astype(np.int64)

    def with_rows(self, rows: Ints | slice) -> "Table":
        """The plans that use only these rows."""
        return self._replace(log_cdfs=self.log_cdfs[rows], usage=self.usage[rows])

    def after_fixing(self, count: int, log_cdf: Floats, usage: Floats) -> "Table":
        """What is left to decide once `count` options of one size are fixed. The widths absorb their CDFs."""
        return self._replace(widths=self.widths * np.exp(count * log_cdf), budget=self.budget - count * usage)


def tabulate(credited: Ints, charged: Ints, budget: tuple[int, int], model: Model, sampled: int) -> Table:
    """A table whose rows have the staircases of the `credited` sizes, and cost the `charged` ones.

    Both ascend from 0. The cells are finest where the best of about `sampled` options is likely to land.
    """
    staircases = [staircase(model.prior, size) for size in credited[1:].tolist()]
    edges = _cell_edges(staircases, model.floor, sampled)
    untried = np.zeros(len(edges) - 1)
    log_cdfs = np.array([untried] + [_cell_averages(stairs, edges) for stairs in staircases])
    usage = np.column_stack([np.ones(len(charged)), charged])
    return Table(float(edges[-1]), np.diff(edges), log_cdfs, usage, np.array(budget, float))


def _cell_edges(staircases: list[Staircase], floor: float, sampled: int) -> Floats:
    """Cut at every likely step above the `floor`, which is the default's value.

    If those are too many, lay the steps end to end, each as long as its share, and keep `MAX_CELLS` evenly
    spaced ones. Likely steps have more of a share, so cells are narrow where the best option tends to land.
    """
    steps = np.hstack([_likely_steps(stairs, sampled) for stairs in staircases])
    means, chances = steps[:, steps[0] > floor]
    if len(means) > MAX_CELLS:
        shares = chances**THINNING_POWER
        means = np.quantile(means, np.linspace(0, 1, MAX_CELLS), weights=shares, method="inverted_cdf")
    ends = staircases[-1].means[[0, -1]]  # the largest size reaches furthest both ways
    return np.union1d(means, ends.clip(floor))


def _likely_steps(stairs: Staircase, options: int) -> Floats:
    """Where the best of some `options` of one size may land (row 0), and with what chance (row 1)."""
    # The best has the CDF F ** options. Keep the steps where that is neither almost 0 nor almost 1.
    first, last = np.searchsorted(stairs.log_cdf, [LOG_ZERO / options, -RARE / options], side="right")
    stride = 1 + (last - first) // MAX_CELLS  # if they are too many, keep one step in so many
    successes = np.arange(first, last + 1, stride)
    cdf_of_best = np.exp(options * stairs.log_cdf[successes])
    chances = np.abs(np.diff(cdf_of_best, prepend=0))
    return np.array([stairs.means[successes], chances])


def _cell_averages(stairs: Staircase, edges: Floats) -> Floats:
    """Average one staircase's ln F over each cell, by cutting the cells at its steps and adding up the pieces."""
    cuts = np.sort(np.append(edges, stairs.means.clip(edges[0], edges[-1])), kind="stable")
    areas = stairs.log_cdf_at(cuts[:-1]) * np.diff(cuts)
    return np.add.reduceat(areas, cuts.searchsorted(edges[:-1])) / np.diff(edges)
