"""Step 2: the bound that one tangent plane puts on every plan.

The utility is concave, so with marginal values v at any point m, every plan m' has

    U(m') <= U(m) + v @ (m' - m).

Chapter 6 charges a price for each sample. Here the options are limited too, so there is a second price, for
each option. These are the Lagrange multipliers. Every plan uses up both budgets, so all pay the same in total.
What a row is charged beyond its marginal value is its reduced cost, r = usage @ multipliers - v, which Chapter 6
calls the penalty. Then

    U(m') <= bound - r @ m',  where  bound = U(m) + r @ m + multipliers @ (budget - m @ usage).

So any prices that leave no reduced cost negative give a bound, even at a point that breaks the budget.
"""

from typing import NamedTuple

import numpy as np

from bdlib._compile import kernel
from bdlib._types import Floats
from bdlib.allocation.optimizer._table import Table


class Tangent(NamedTuple):
    """The tangent plane at one point, and what it proves."""

    utility: float  # at the point
    bound: float  # on every plan of the table
    areas: Floats  # (cells,): the shortfall at the point, cell by cell
    marginal_values: Floats  # (rows,)
    reduced_costs: Floats  # (rows,)
    multipliers: Floats  # (2,): the prices of an option and of a sample

    def reduced_cost(self, log_cdf: Floats, usage: Floats) -> float:
        """The reduced cost of a size that has no row in the table. It may be negative."""
        marginal_value = -log_cdf.dot(self.areas)
        return usage.dot(self.multipliers) - marginal_value


def tangent_at(table: Table, multiplicities: Floats) -> Tangent:
    """The tangent plane at any multiplicities, one for each row."""
    areas = table.widths * np.exp(multiplicities.dot(table.log_cdfs))
    utility = table.right_edge - float(areas.sum())
    marginal_values = -table.log_cdfs.dot(areas)
    reduced_costs = np.empty(len(multiplicities))
    multipliers = np.array(_prices(reduced_costs, marginal_values, table.usage[:, 1], table.budget))
    unspent = table.budget - multiplicities.dot(table.usage)
    bound = utility + float(reduced_costs.dot(multiplicities) + multipliers.dot(unspent))
    return Tangent(utility, bound, areas, marginal_values, reduced_costs, multipliers)


@kernel
def _prices(reduced_costs: Floats, values: Floats, sizes: Floats, budget: Floats) -> tuple[float, float]:
    """The multipliers that give the lowest bound. It also fills in the reduced costs that go with them.

    Plot the marginal `values` against size. A line that no point lies above gives a bound: its intercept is
    the price of an option, and its slope the price of a sample. A plan's total charge is the number of options
    times the line's height at the average size, so the best line is the lowest there. It rests on one point to
    the left of that size and one to the right. From each point on the left, take the steepest line to a point on
    the right, which clears all of those. The least steep of these clears the left too.

    With options to spare, it rests on the size 0, and this is Chapter 6's price: the most value per sample.
    The slope may not be negative: a ladder undercharges, so there a plan may seem to leave samples unspent.
    """
    rows = len(values)
    first_large = 1  # the rows from here on have at least the average size
    while first_large < rows and sizes[first_large] * budget[0] < budget[1]:
        first_large += 1

    sample_price = np.inf
    for small in range(first_large):
        steepest = 0.0
        for large in range(first_large, rows):
            slope = (values[large] - values[small]) / (sizes[large] - sizes[small])
            steepest = max(steepest, slope)
        sample_price = min(sample_price, steepest)

    option_price = max([values[row] - sample_price * sizes[row] for row in range(rows)])
    for row in range(rows):
        reduced_costs[row] = option_price - (values[row] - sample_price * sizes[row])
    return option_price, sample_price
