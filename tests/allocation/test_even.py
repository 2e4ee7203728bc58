from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import best_even, best_near_even, even_utility, utility
from tests.allocation.oracles import defaults, partitions, priors
from tests.reference import ALLOCATION


@pytest.mark.parametrize("case", ALLOCATION["optimal_even"]["cases"])
def test_reference_optima(case):
    plan = best_even(case["C"], Beta(case["a"], case["b"]))
    options = min(case["M_star"])
    assert plan.samples == (case["C"] // options,) * options
    assert plan.utility == pytest.approx(case["U"], abs=1e-13)
    assert plan.upper_bound is None and not plan.certified


@given(st.integers(1, 60), st.integers(1, 60))
def test_flat_prior_closed_form(options, size):
    powers = sum(k**options for k in range(1, size + 2))
    exact = 1 - Fraction(powers, (size + 1) ** options * (size + 2))
    assert even_utility(options, size) == pytest.approx(float(exact), abs=1e-14)


def test_broadcasts():
    table = even_utility([[1], [3]], [2, 5, 2], Beta(2, 5), default=0.3)
    expected = [[utility([size] * m, Beta(2, 5), default=0.3) for size in (2, 5, 2)] for m in (1, 3)]
    np.testing.assert_allclose(table, expected, rtol=1e-14)
    assert type(even_utility(2, 2)) is float
    assert even_utility(10**12, 1) == pytest.approx(2 / 3)


def test_labelled_columns_are_matched_by_label():
    found = even_utility(pd.Series({"deep": 2, "broad": 10}), pd.Series({"broad": 1, "deep": 5}))
    assert found.tolist() == even_utility([2, 10], [5, 1]).tolist()


@given(st.integers(1, 16), priors, defaults, st.integers(1, 16))
def test_near_even_is_the_best_of_its_kind(capacity, prior, default, max_options):
    splits = [s for s in partitions(capacity) if s[0] - s[-1] <= 1 and len(s) <= max_options]
    worth = {s: utility(s, prior, default=default) for s in splits}
    plan = best_near_even(capacity, prior, default=default, max_options=max_options)
    assert plan.samples == max(s for s in splits if worth[s] >= max(worth.values()) - 1e-12)
    assert plan.utility == pytest.approx(worth[plan.samples], abs=1e-14)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: even_utility(0, 3), "options at position 0 is 0"),
        (lambda: even_utility(2, [1, 2.5]), "samples_each at position 1 is 2.5"),
        (lambda: even_utility([1, 2], [1, 2, 3]), "do not broadcast"),
        (lambda: best_even(0), "capacity must be a whole number"),
        (lambda: best_near_even(10**7), "limit of 1,000,000"),
        (lambda: best_near_even(10, max_options=0), "max_options"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
