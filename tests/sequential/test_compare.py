"""The A/B test, on lists and on columns as a spreadsheet exports them."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

from bdlib import Bernoulli
from bdlib.sequential import SPRT, compare


def from_csv(text, **options):
    table = pd.read_csv(io.StringIO("x,y\n" + text), **options)
    return compare(table["x"], table["y"], odds_ratio=3, alpha=0.1)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=60), st.sampled_from([1.5, 3, 19]))
def test_it_is_walds_test_on_the_pairs_that_differ(pairs, odds):
    x, y = np.array(pairs, dtype=bool).reshape(-1, 2).T
    result = compare(x, y, odds_ratio=odds)
    outcome = SPRT(Bernoulli(1 / (1 + odds)), Bernoulli(odds / (1 + odds))).run(x[x != y])
    assert result.better == {"reject": "x", "accept": "y", "undecided": None}[outcome.decision]
    assert result.path[(x != y)[: result.pairs]] == pytest.approx(outcome.path)
    assert result.pairs == (np.flatnonzero(x != y)[outcome.steps - 1] + 1 if result.better else len(x))


@pytest.mark.parametrize("rates", [(0.75, 0.5), (0.25, 0.1)])
def test_the_error_does_not_depend_on_the_rates(rates):
    trials = np.random.default_rng(0).random((4000, 2, 300)) < np.array(rates)[:, None]
    wrong = [compare(x, y, odds_ratio=3, alpha=0.1).better != "x" for x, y in trials]
    assert np.mean(wrong) == pytest.approx(0.1, abs=0.015)


@pytest.mark.parametrize("options", [{}, {"dtype_backend": "numpy_nullable"}])
@pytest.mark.parametrize(
    "text", ["0,1\n1,1\n0,1\n1,0", "0.0,1.0\n1.0,1\n\n0,1", "FALSE,TRUE\nTRUE,TRUE\nFALSE,TRUE"]
)
def test_spreadsheet_columns(text, options):
    result = from_csv(text, **options)
    assert (result.better, result.pairs) == ("y", 3)


@pytest.mark.parametrize("options", [{}, {"dtype_backend": "numpy_nullable"}])
@pytest.mark.parametrize(
    "text, message",
    [
        ("1,0\n0,\n1,", "y at position 1 is missing"),
        ("TRUE,TRUE\n,FALSE", "x at position 1 is missing"),
        ("1,0\nyes,0", "x at position 1 is the text 'yes'"),
        ("1,0\n0,12", "y at position 1 is 12; it must be 0 or 1"),
    ],
)
def test_bad_cells_are_named(text, message, options):
    with pytest.raises(ValueError, match=message):
        from_csv(text, **options)


@pytest.mark.parametrize(
    "y, options, message",
    [
        ([0], {"odds_ratio": 2}, "x has 2 outcomes but y has 1"),
        ([0, 1], {"odds_ratio": 1}, "odds_ratio must be above 1"),
        ([0, 1], {"odds_ratio": 2, "alpha": 0.95}, "alpha must be.*below 0.5"),
    ],
)
def test_bad_arguments(y, options, message):
    with pytest.raises(ValueError, match=message):
        compare([1, 0], y, **options)


def test_generators_are_drawn_until_the_test_stops_and_no_more():
    x, y = iter([1, 0, 1, 1, 0]), iter([0, 0, 1, 0, 1])
    result = compare(x, y, odds_ratio=3, alpha=0.1)
    assert (result.better, result.pairs, list(x), list(y)) == ("x", 4, [0], [1])


def test_columns_with_the_same_labels_are_paired_by_label():
    x, y = pd.Series([1, 0, 1, 1, 0]), pd.Series([0, 0, 1, 0, 1])
    assert compare(x, y.sort_values()[::-1], odds_ratio=3, alpha=0.1).pairs == 4
