import math

import numpy as np
import pytest
import scipy
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import approximate_utility, breadth_law, even_utility
from tests.reference import ALLOCATION

REFERENCE = ALLOCATION["asymptotics_even"]


def test_the_approximation_is_the_integral_of_bd_11():
    integral = scipy.integrate.dblquad(lambda y, x: 2 * x, 0, 1, 0, lambda x: x)[0]  # of max(x, y)
    assert approximate_utility(2, 7) == pytest.approx((1 + 7 * integral) / 9)


@given(st.integers(1, 500), st.integers(1, 500))
def test_the_approximation_is_low_by_less_than_one_success(options, size):
    assert -1e-14 <= even_utility(options, size) - approximate_utility(options, size) < 1 / (size + 2)


def test_the_flat_constant_solves_its_equation():
    law = breadth_law()
    assert law.exponent == 0.5
    assert law.constant == pytest.approx(REFERENCE["constant_uniform"], rel=1e-7)
    assert math.exp(law.constant**2) == pytest.approx(1 + 2 * law.constant**2, rel=1e-7)


@pytest.mark.parametrize(("prior", "constant"), REFERENCE["constants"].items())
def test_reference_constants(prior, constant):
    assert breadth_law(Beta(*map(float, prior.split(",")))).constant == pytest.approx(constant, rel=1e-5)


@pytest.mark.parametrize(
    ("a", "b", "size"), [(1, 1, 10**4), (0.5, 0.5, 10**5), (0.5, 0.3, 5 * 10**5), (1, 3, 10**4)]
)
def test_exact_splits_peak_at_the_law(a, b, size):
    law = breadth_law(Beta(a, b))
    capacity = (size * law.constant) ** (1 / (1 - law.exponent))
    options = np.round(capacity / size * np.array([0.95, 1, 1.05]))
    assert even_utility(options, np.round(capacity / options), Beta(a, b)).argmax() == 1


@pytest.mark.parametrize("a", [1e-100, 1e100])
@pytest.mark.parametrize("b", [0.1, 166])
def test_extreme_priors(a, b):
    assert 0 < breadth_law(Beta(a, b)).constant < math.inf


def test_refusals():
    with pytest.raises(ValueError, match="prior.b must be at most 1000"):
        breadth_law(Beta(1, 1e6))
    with pytest.raises(TypeError, match="prior"):
        breadth_law((1, 1))
    with pytest.raises(ValueError, match="samples_each"):
        approximate_utility(3, 0)
