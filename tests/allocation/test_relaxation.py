"""The pieces of `optimize`, each against enumeration or a general-purpose solver."""

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.optimize import minimize

from bdlib import Beta
from bdlib.allocation import exhaustive, utility
from bdlib.allocation._prior import checked_model
from bdlib.allocation.optimizer import _table
from bdlib.allocation.optimizer._branching import branch_and_bound
from bdlib.allocation.optimizer._incumbent import Incumbent
from bdlib.allocation.optimizer._newton import newton_step
from bdlib.allocation.optimizer._relaxation import relax
from bdlib.allocation.optimizer._rounding import round_layers
from bdlib.allocation.optimizer._tangent import tangent_at
from tests.allocation.oracles import allocations, defaults, enumerated_utility, partitions, priors


def full_table(capacity, prior, default=None, options=None):
    sizes = np.arange(capacity + 1)
    return _table.tabulate(sizes, sizes, (options or capacity, capacity), checked_model(prior, default), 1)


def table_value(table, multiplicities):
    return table.right_edge - table.widths @ np.exp(multiplicities @ table.log_cdfs)


def starting_from(samples, prior, default=None):
    return Incumbent(checked_model(prior, default), tuple(samples))


def test_table_gives_the_utility():
    table = full_table(7, Beta(2, 5), 0.25)
    for plan in partitions(7):
        exact = float(enumerated_utility(plan, Beta(2, 5), 0.25))
        assert table_value(table, np.bincount(plan, minlength=8)) == pytest.approx(exact, abs=1e-14)


@given(allocations, priors, defaults, st.integers(1, 50))
def test_coarse_table_never_understates(samples, prior, default, cells):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_table, "MAX_CELLS", cells)
        table = full_table(30, prior, default)
    assert len(table.widths) <= cells + 1
    value = table_value(table, np.bincount(samples, minlength=31))
    assert value >= utility(samples, prior, default=default) - 1e-14


@given(st.lists(st.floats(0, 3), min_size=11, max_size=11), priors, defaults, st.integers(1, 10))
def test_tangent_at_any_point_bounds_every_plan(point, prior, default, options):
    tangent = tangent_at(full_table(10, prior, default, options), np.array(point))
    for plan in partitions(10):
        if len(plan) <= options:
            bound = tangent.bound - tangent.reduced_costs[list(plan)].sum()
            assert utility(plan, prior, default=default) <= bound + 1e-12


@pytest.mark.parametrize("prior", [Beta(1, 1), Beta(1, 3), Beta(0.5, 0.5)], ids=repr)
def test_relaxation_reaches_the_peak(prior):
    table, start = full_table(24, prior), np.bincount([4] * 6 + [0] * 18, minlength=25).astype(float)
    budget = {"type": "eq", "fun": lambda m: m @ table.sizes - 24}
    found = minimize(
        lambda m: -table_value(table, m), start, bounds=[(0, 24)] * 25, constraints=budget, tol=1e-14
    )
    relaxed = relax(table, start, -found.fun)
    assert relaxed.tangent.bound == pytest.approx(-found.fun, abs=1e-8)
    assert relaxed.multiplicities[1:] == pytest.approx(found.x[1:], abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_a_newton_step_goes_to_the_top_of_the_parabola(seed):
    table, start = full_table(8, Beta(1, 2)), np.random.default_rng(seed).random(9)
    areas = table.widths * np.exp(start @ table.log_cdfs)

    def shortfall(point):
        change = (point - start) @ table.log_cdfs
        return areas @ (1 + change + change**2 / 2)

    budget = {"type": "eq", "fun": lambda m: m @ table.usage - table.budget}
    found = minimize(shortfall, start, bounds=[(0, 8)] * 9, constraints=budget, tol=1e-15)
    assert newton_step(table, start, tangent_at(table, start)) == pytest.approx(found.x, abs=1e-3)


def test_rounding_gives_the_largest_remainders_a_sample():
    # 5.9 options get a first sample, 3.3 a second and 0.8 a third, which round to 6, 3 and 1.
    assert round_layers(np.arange(1, 4), np.array([2.6, 2.5, 0.8]), 6, 10) == (3, 2, 2, 1, 1, 1)


@given(st.integers(2, 18), priors, defaults, st.integers(2, 18))
def test_branching_alone_finds_the_optimum_from_the_worst_plan(capacity, prior, default, options):
    options, incumbent = min(options, capacity), starting_from([capacity], prior, default)
    start = np.bincount([capacity] + [0] * (options - 1)).astype(float)
    list(branch_and_bound(full_table(capacity, prior, default, options), start, incumbent))
    best = exhaustive(capacity, prior, default=default, max_options=options)
    assert incumbent.as_plan(1).samples == best.samples
