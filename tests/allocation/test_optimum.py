"""`optimize` against enumeration and reference values, and its promises when it cannot finish."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

from bdlib import Beta
from bdlib.allocation import best_near_even, exhaustive, optimize, optimizer, utility
from bdlib.allocation.optimizer import _ladder, _table
from tests.allocation.oracles import defaults, enumerated_utility, partitions, priors
from tests.reference import ALLOCATION

PRIORS = [Beta(1, 1), Beta(1, 3), Beta(3, 1), Beta(0.5, 0.5), Beta(2, 5)]
REAL_PRIORS = [Beta(2.3, 166), Beta(137, 392)]
magnitudes = (st.floats(-12, 12) | st.floats(-100, 100)).map(lambda power: 10**power)
any_priors = priors | st.builds(Beta, magnitudes, magnitudes)
limits = st.none() | st.integers(1, 12)


def assert_sound(plan, capacity, prior, **terms):
    """What every answer promises, finished or not."""
    assert sum(plan.samples) == capacity and min(plan.samples) >= 1
    assert list(plan.samples) == sorted(plan.samples, reverse=True)
    assert len(plan.samples) <= (terms.get("max_options") or capacity)
    assert plan.utility == pytest.approx(
        utility(plan.samples, prior, default=terms.get("default")), abs=1e-14
    )
    assert best_near_even(capacity, prior, **terms).utility - 1e-12 <= plan.utility <= plan.upper_bound
    assert plan.certified == (plan.utility >= plan.upper_bound - 1e-12)


@pytest.mark.parametrize("prior", PRIORS + REAL_PRIORS, ids=repr)
@pytest.mark.parametrize("terms", [{}, {"default": 0.6}, {"max_options": 3}], ids=str)
def test_equals_exhaustive_search_up_to_40(prior, terms):
    for capacity in range(1, 41):
        plan = optimize(capacity, prior, **terms)
        assert plan.samples == exhaustive(capacity, prior, **terms).samples
        assert plan.certified


@settings(max_examples=200)
@given(st.integers(1, 40), any_priors, defaults, limits)
def test_equals_exhaustive_search_for_any_prior(capacity, prior, default, max_options):
    terms = {"default": default, "max_options": max_options}
    plan = optimize(capacity, prior, **terms)
    assert_sound(plan, capacity, prior, **terms)
    assert plan.samples == exhaustive(capacity, prior, **terms).samples
    assert plan.certified


@pytest.mark.parametrize("default", [None, 0.5, 0.75, 1])
def test_ties_go_to_the_largest_plan_in_exact_fractions(default):
    for capacity in range(1, 10):
        best = max(
            partitions(capacity), key=lambda plan: (enumerated_utility(plan, PRIORS[0], default), plan)
        )
        assert optimize(capacity, default=default).samples == best


@pytest.mark.parametrize("case", ALLOCATION["global_optimum_uniform_large"]["cases"], ids=lambda c: c["C"])
def test_reference_optima(case):
    plan = optimize(case["C"])
    assert plan.samples == tuple(size for size, copies in case["multiplicities"] for _ in range(copies))
    assert plan.utility == pytest.approx(case["U"], abs=1e-12)


def test_poor_prior_at_2500():
    plan = optimize(2500, Beta(1, 3))
    assert (len(plan.samples), round(plan.utility, 4), plan.certified) == (140, 0.7712, True)


def test_certifies_the_flat_prior_up_to_1000():
    plans = [optimize(capacity) for capacity in range(1000, 40, -13)]
    assert all(plan.certified for plan in plans)


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_certifies_up_to_55(prior):
    assert all(optimize(capacity, prior).certified for capacity in range(41, 56))


@pytest.mark.parametrize("prior", REAL_PRIORS, ids=repr)
@pytest.mark.parametrize("capacity", [10**4, 10**5, 10**6])
@pytest.mark.parametrize("max_options", [None, 8])
def test_real_budgets_are_within_half_a_percent(monkeypatch, prior, capacity, max_options):
    # More rungs and more branching can only narrow the gap, so one case alone needs its whole ladder.
    if (prior, capacity, max_options) != (REAL_PRIORS[0], 10**6, None):
        monkeypatch.setattr(_ladder, "MAX_LADDER_NODES", _ladder.MAX_LADDER_NODES // 10)
    plan = optimize(capacity, prior, max_options=max_options, max_nodes=0)
    assert sum(plan.samples) == capacity and len(plan.samples) <= (max_options or capacity)
    assert plan.utility <= plan.upper_bound <= 1.005 * plan.utility


@pytest.mark.parametrize(
    ("capacity", "prior", "max_options"),
    [(10**4, Beta(1, 1), 2), (10**5, Beta(0.001, 100), None)],
    ids=["a fraction of a fallback option", "a few steps that carry all the weight"],
)
def test_bound_is_tight_where_the_plain_relaxation_is_loose(capacity, prior, max_options):
    plan = optimize(capacity, prior, max_options=max_options, max_nodes=0)
    assert_sound(plan, capacity, prior, max_options=max_options)
    assert plan.upper_bound <= 1.0001 * plan.utility


@pytest.mark.parametrize(("a", "b"), list(itertools.product([1e-100, 1e-4, 1e6, 1e100], repeat=2)))
def test_extreme_priors(a, b):
    assert_sound(optimize(2000, Beta(a, b), max_nodes=100), 2000, Beta(a, b))


@settings(max_examples=150)
@given(
    st.integers(2, 36),
    any_priors,
    defaults,
    limits,
    st.sampled_from([{"max_nodes": 0}, {"max_nodes": 3}, {"time_limit": 0}, {}]),
    st.sampled_from([1, _ladder.MAX_LADDER_NODES]),
    st.sampled_from([3, _table.MAX_CELLS]),
)
def test_bound_holds_whatever_runs_out(capacity, prior, default, max_options, budget, work, cells):
    terms = {"default": default, "max_options": max_options}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_ladder, "MAX_LADDER_NODES", work)
        patch.setattr(_table, "MAX_CELLS", cells)
        plan = optimize(capacity, prior, **terms, **{"max_nodes": 200} | budget)
    assert_sound(plan, capacity, prior, **terms)
    assert plan.upper_bound >= exhaustive(capacity, prior, **terms).upper_bound - 1e-14


@settings(max_examples=15)
@given(st.integers(100, 600), priors, defaults)
@example(5000, Beta(137, 392), None)
def test_bound_holds_for_every_pair_of_sizes(capacity, prior, default):
    pairs = [(capacity - size, size) for size in range(0, capacity // 2 + 1, 1 + capacity // 601)]
    best = max(utility(pair, prior, default=default) for pair in pairs)
    plan = optimize(capacity, prior, default=default, max_options=2, max_nodes=500)
    assert plan.upper_bound >= best - 1e-13
    assert not plan.certified or plan.utility >= best - 1e-12


def test_work_and_time_cut_the_proof_short():
    proved = optimize(1000)
    for plan in optimize(1000, max_nodes=10), optimize(1000, time_limit=0):
        assert not plan.certified
        assert plan.utility <= proved.utility < plan.upper_bound


def test_time_runs_out_while_branching(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(optimizer, "monotonic", lambda: next(clock))
    cut_short = optimize(1000, time_limit=50)
    assert next(clock) == 52  # it started at 0, and stopped at its first look past the limit
    assert not cut_short.certified and cut_short.upper_bound == optimize(1000, max_nodes=0).upper_bound


def test_progress_shows_and_changes_nothing(capsys):
    quiet = optimize(100)
    assert capsys.readouterr().err == ""
    assert optimize(100, progress=True) == quiet
    assert "50000" in capsys.readouterr().err


def test_numpy_arguments():
    assert optimize(np.int64(30), max_options=4.0) == optimize(30, max_options=4)


def test_refuses_a_huge_capacity():
    with pytest.raises(ValueError, match="limit of 1,000,000; allocation.even_utility"):
        optimize(10**12)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("capacity", 0),
        ("capacity", 2.5),
        ("prior", (1, 1)),
        ("default", 1.5),
        ("max_options", 0),
        ("max_nodes", -1),
        ("time_limit", -1),
        ("time_limit", math.nan),
    ],
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        optimize(**{"capacity": 10, name: value})
