import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import utility
from bdlib.allocation._exact import staircase
from tests.allocation.oracles import allocations, defaults, enumerated_utility, priors
from tests.reference import ALLOCATION

BLOCKS = ["exact_rational", "non_integer_priors", "default_option"]


@pytest.mark.parametrize("case", [case for block in BLOCKS for case in ALLOCATION[block]["cases"]])
def test_reference_values(case):
    found = utility(case["allocation"], Beta(case["a"], case["b"]), default=case.get("default"))
    assert found == pytest.approx(case["U"], abs=1e-14)


@pytest.mark.parametrize("case", ALLOCATION["best_known_uniform"]["cases"], ids=lambda case: case["C"])
def test_large_reference_values(case):
    assert utility(case["allocation"]) == pytest.approx(case["U"], abs=1e-13)


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), priors, defaults)
def test_equals_enumeration(samples, prior, default):
    exact = float(enumerated_utility(samples, prior, default))
    assert utility(samples, prior, default=default) == pytest.approx(exact, abs=1e-14)


@given(allocations, priors, defaults, st.randoms())
def test_order_and_zeros_do_not_matter(samples, prior, default, random):
    shuffled = random.sample([*samples, 0], len(samples) + 1)
    assert utility(shuffled, prior, default=default) == utility(samples, prior, default=default)


@given(allocations, priors, defaults)
def test_one_more_sample_never_hurts(samples, prior, default):
    before = utility(samples, prior, default=default)
    assert max(prior.mean, default or 0) - 1e-14 <= before <= 1
    for more in ([samples[0] + 1, *samples[1:]], [*samples, 1]):
        assert utility(more, prior, default=default) >= before - 1e-14


def test_hard_numbers():
    assert utility([10, 10], Beta(1e12, 1e12)) == pytest.approx(0.5, abs=1e-9)
    assert utility([1030]) == pytest.approx(0.5, abs=1e-13)
    assert utility([1000, 500], Beta(0.01, 100)) == pytest.approx(1.898277e-4, rel=3e-7)


@pytest.mark.parametrize("a", [1e-100, 0.01, 137, 1e100])
@pytest.mark.parametrize("b", [1e-100, 1, 100, 1e100])
def test_extreme_priors_keep_their_cdf_and_mean(a, b):
    heights = staircase(Beta(a, b), 1000).log_cdf
    assert (np.diff(heights) >= 0).all() and heights[-1] == 0
    assert utility([1000], Beta(a, b)) == pytest.approx(Beta(a, b).mean, rel=1e-9, abs=0)


@pytest.mark.parametrize("samples", [[2.5, 1], [-1, 3], [], [0, 0], [1, np.nan], [np.inf], ["2"], [10**6, 1]])
def test_bad_samples(samples):
    with pytest.raises(ValueError, match="samples"):
        utility(samples)


@pytest.mark.parametrize(
    "samples", [[2.0, 1.0], (2, 1), np.uint8([2, 1]), pd.Series([2, 1], [7, 3], "Int64")]
)
def test_any_container_of_whole_numbers(samples):
    assert utility(samples) == utility([2, 1])


def test_bad_prior_and_default():
    with pytest.raises(TypeError, match="prior must be a Beta"):
        utility([1], (1, 1))
    with pytest.raises(ValueError, match="default must be at most 1, not 50"):
        utility([1], default=50)
