import math

import pytest
from hypothesis import given, strategies as st

from bdlib import Bernoulli, Normal
from bdlib.bandit import pair_information, rank_information, win_probability
from bdlib.sequential import kl
from tests.reference import SEQUENTIAL

scales = st.floats(0.1, 10)


@given(scales, scales, scales)
def test_pair_information_is_the_kl_number_of_the_difference(gap, sd_good, sd_bad):
    eta = math.hypot(sd_good, sd_bad)
    kappa = pair_information(Normal(gap, sd_good), Normal(0, sd_bad))
    assert kappa == pytest.approx(kl(Normal(gap, eta), Normal(-gap, eta)), rel=1e-12)


@pytest.mark.parametrize("case", SEQUENTIAL["rank_kappa"]["cases"])
def test_reference_duels(case):
    kappa = case["kappa_tilde"]
    assert win_probability(Normal(math.sqrt(kappa), 1), Normal(0, 1)) == pytest.approx(case["p0"], rel=1e-14)
    assert rank_information(kappa) == pytest.approx(case["kappa"], rel=1e-13, abs=0)


def test_limits_of_rank_information():
    assert rank_information(0) == 0
    assert 1e-200 / rank_information(1e-200) == pytest.approx(math.pi / 2, rel=1e-13)
    assert 1e300 / rank_information(1e300) == pytest.approx(4, rel=1e-13)


def test_bernoulli_duels_split_their_ties():
    win, tie = 0.7 * 0.8, 0.7 * 0.2 + 0.3 * 0.8
    assert win_probability(Bernoulli(0.7), Bernoulli(0.2)) == pytest.approx(win + tie / 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: pair_information(Normal(0, 1), Normal(1, 1)), ValueError, "good must have a higher mean"),
        (lambda: win_probability(Normal(0, 1), Normal(0, 2)), ValueError, "good must have a higher mean"),
        (lambda: pair_information(Bernoulli(0.6), Bernoulli(0.4)), TypeError, "good must be a Normal"),
        (lambda: win_probability(Normal(1, 1), Bernoulli(0.4)), TypeError, "bad must be a Normal"),
        (lambda: win_probability(0.6, 0.4), TypeError, "good must be a Normal or Bernoulli"),
        (lambda: rank_information(-1), ValueError, "kappa must be at least 0"),
        (lambda: rank_information(math.nan), ValueError, "kappa must be a finite"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
