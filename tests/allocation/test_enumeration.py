import pytest
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import exhaustive, utility
from tests.allocation.oracles import defaults, partitions, priors
from tests.reference import ALLOCATION

OPTIMA = ALLOCATION["global_optimum_small"]["priors"]


@pytest.mark.parametrize("key", OPTIMA)
def test_reference_optima(key):
    prior = Beta(*map(float, key.split(",")))
    for case in OPTIMA[key]:
        plan = exhaustive(case["C"], prior)
        assert list(plan.samples) == max(case["optimal"])
        assert plan.utility == pytest.approx(case["U"], abs=1e-14)
        assert plan.certified and 0 <= plan.upper_bound - plan.utility <= 1e-12


def test_capacity_56():
    assert exhaustive(56).samples == (7, 7, 6, 6, 6, 5, 5, 4, 4, 3, 3)


@given(st.integers(1, 12), priors, defaults, st.integers(1, 12))
def test_equals_plain_enumeration(capacity, prior, default, max_options):
    worth = {s: utility(s, prior, default=default) for s in partitions(capacity) if len(s) <= max_options}
    expected = max(s for s in worth if worth[s] >= max(worth.values()) - 1e-12)
    assert exhaustive(capacity, prior, default=default, max_options=max_options).samples == expected


def test_when_every_plan_ties_the_largest_wins():
    assert exhaustive(9, default=1).samples == (9,)


def test_refuses_a_large_capacity():
    with pytest.raises(ValueError, match="500, beyond the limit of 70; use allocation.optimize"):
        exhaustive(500)
