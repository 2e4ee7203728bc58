from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import adaptive_utility, exhaustive
from tests.allocation.oracles import defaults, priors
from tests.reference import ALLOCATION


def by_recursion(capacity, a, b, default):
    @cache
    def value(records, left):
        if left == 0:
            return max(default or 0, *((s + a) / (s + f + a + b) for s, f in records))
        worths = []
        for i, (s, f) in enumerate([*records, (0, 0)]):
            rest, chance = records[:i] + records[i + 1 :], (s + a) / (s + f + a + b)
            win, loss = (value(tuple(sorted([*rest, new])), left - 1) for new in [(s + 1, f), (s, f + 1)])
            worths.append(chance * win + (1 - chance) * loss)
        return max(worths)

    return value((), capacity)


@pytest.mark.parametrize("case", ALLOCATION["sequential_bayes_optimal_uniform"]["cases"])
def test_reference_values(case):
    assert adaptive_utility(case["C"]) == pytest.approx(float(Fraction(case["U_rational"])), abs=1e-14)


@given(st.integers(1, 7), priors, defaults)
def test_against_plain_recursion(capacity, prior, default):
    expected = by_recursion(capacity, prior.a, prior.b, default)
    assert adaptive_utility(capacity, prior, default=default) == pytest.approx(expected, abs=1e-14)


def test_a_larger_capacity_against_plain_recursion():
    assert adaptive_utility(14, Beta(1, 3)) == pytest.approx(by_recursion(14, 1, 3, None), abs=1e-14)


@given(st.integers(1, 10), priors, defaults)
def test_feedback_and_one_more_sample_never_hurt(capacity, prior, default):
    now, later = (adaptive_utility(c, prior, default=default) for c in (capacity, capacity + 1))
    assert exhaustive(capacity, prior, default=default).utility - 1e-12 <= now <= later + 1e-12


def test_extreme_priors():
    assert adaptive_utility(16, Beta(1e-100, 1e-100)) == pytest.approx(1 - 0.5**16)  # one sample tells all
    assert adaptive_utility(6, Beta(1e100, 1e100)) == pytest.approx(0.5)


def test_refuses_a_large_capacity():
    with pytest.raises(
        ValueError, match="capacity is 200, beyond the limit of 22; use allocation.simulate_waves"
    ):
        adaptive_utility(200)
