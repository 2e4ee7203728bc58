"""The paper's formulas and the fixed size, against reference values and enumeration."""

import math

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.stats import norm

from bdlib import Bernoulli, Normal
from bdlib.bandit import fixed_size, single_arm, sprt
from tests.reference import SEQUENTIAL

kappas = st.floats(-4, 1).map(lambda power: 10**power)


def close(value, rel=1e-12):
    return pytest.approx(value, rel=rel, abs=0)


def formulas(kappa, horizon):
    return fixed_size(kappa, horizon, integer=False), sprt(kappa, horizon, exact=False)


@pytest.mark.parametrize("case", SEQUENTIAL["single_arm"]["cases"])
def test_reference_single_arm(case):
    result = single_arm(Normal(math.sqrt(2 * case["I1"]), 1), Normal(0, 1), case["N"], exact=False)
    assert (result.loss, result.alpha) == close((case["one_sided"]["loss"], case["one_sided"]["alpha"]))


def test_single_arm_learns_from_the_bad_arm():
    information = 0.1 * math.log(0.1 / 0.3) + 0.9 * math.log(0.9 / 0.7)
    alpha = np.geomspace(1e-4, 0.5, 100_000)
    losses = (alpha * 1000 - (1 - alpha) * np.log(alpha) / information) / 2
    assert single_arm(Bernoulli(0.3), Bernoulli(0.1), 1000, exact=False).loss == close(losses.min(), 1e-8)


@pytest.mark.parametrize("case", SEQUENTIAL["fsst_vs_sprt"]["cases"])
def test_reference_optima(case):
    horizon = 10**15
    kappa = case["K"] / horizon
    fixed, wald = formulas(kappa, horizon)
    assert fixed.pairs * kappa / 2 == close(case["fsst_n_tilde"], 1e-13)
    assert wald.pairs * kappa == close(case["sprt_kappa_n"], 1e-13)
    assert fixed.loss * kappa == close(case["fsst_kappa_loss"], 1e-13)
    assert wald.loss * kappa == close(case["sprt_kappa_loss"], 1e-13)
    assert (fixed.alpha, wald.alpha) == close((case["fsst_alpha"], case["sprt_alpha"]), 1e-13)


@pytest.mark.parametrize("case", SEQUENTIAL["fsst_integer"]["cases"])
def test_reference_whole_pairs(case):
    whole = fixed_size(case["kappa"], case["N"])
    assert (whole.pairs, whole.loss) == (case["n_integer"], close(case["loss_integer"], 1e-13))
    assert fixed_size(case["kappa"], case["N"], integer=False).pairs == close(case["n_continuous"], 1e-13)


@pytest.mark.parametrize("case", SEQUENTIAL["paired_sprt_exact"]["cases"])
def test_reference_exact_sprt(case):
    result, exact = sprt(case["kappa"], case["N"]), case["exact"]
    assert (result.loss, result.alpha, result.pairs) == close(
        (exact["loss"], exact["alpha"], exact["n"]), 1e-8
    )


@given(kappas, st.integers(2, 400))
def test_best_whole_pairs_by_enumeration(kappa, horizon):
    pairs = np.arange(horizon // 2 + 1)
    losses = pairs + (horizon - 2 * pairs) * norm.cdf(-np.sqrt(kappa * pairs / 2))
    assert fixed_size(kappa, horizon).loss == close(losses.min())
    assert [fixed_size(kappa, horizon, pairs=n).loss for n in pairs] == close(losses)


@given(kappas, st.integers(2, 10**9), st.floats(1e-12, 0.499))
def test_no_other_alpha_does_better(kappa, horizon, alpha):
    loss = sprt(kappa, horizon, alpha=alpha, exact=False).loss
    assert loss == close(alpha * horizon + (1 - 2 * alpha) ** 2 / kappa * math.log(1 / alpha - 1), 1e-10)
    assert sprt(kappa, horizon, exact=False).loss <= loss * (1 + 1e-14)


def test_an_odd_last_pull_goes_to_the_leader():
    assert sprt(1, 3, alpha=0.01).loss == close(1 + norm.cdf(-math.sqrt(1 / 2)))


def test_the_ratio_rises_from_one_to_four():
    problems = [(K / math.ceil(1000 + K), math.ceil(1000 + K)) for K in np.geomspace(1e-4, 1e100, 200)]
    ratios = [fixed.loss / wald.loss for fixed, wald in (formulas(*problem) for problem in problems)]
    assert (np.diff(ratios) > 0).all()
    assert 1 < ratios[0] < 1.001 and 3.9 < ratios[-1] < 4


@pytest.mark.parametrize("kappa", [1e-100, 1e-10, 1, 1e100])
@pytest.mark.parametrize("horizon", [2, 3, 10**6, 1e150])
def test_extremes(kappa, horizon):
    for result in fixed_size(kappa, horizon), *formulas(kappa, horizon):
        assert 0 < result.pairs <= result.loss <= horizon / 2 * (1 + 1e-15) and 0 <= result.alpha <= 0.5
    if kappa * horizon < 1e-50:
        assert [result.pairs for result in formulas(kappa, horizon)] == close([horizon / 6] * 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sprt(0, 100), "kappa must be positive"),
        (lambda: sprt(0.1, 100.5), "horizon must be a whole number"),
        (lambda: sprt(0.1, math.inf), "horizon must be a finite"),
        (lambda: sprt(0.1, 100, alpha=0.5), "alpha must be below 0.5"),
        (lambda: sprt(0.1, 100, alpha="least"), "alpha.*'best'"),
        (lambda: sprt(1, 1e100), "beyond the limit.*exact=False"),
        (lambda: fixed_size(0.1, 1), "horizon must be a whole number, at least 2"),
        (lambda: fixed_size(0.1, 100, pairs=51), "pairs must be at most 50"),
        (lambda: fixed_size(0.1, 100, pairs=10.5), "pairs must be a whole number.*integer=False"),
        (lambda: single_arm(Normal(0, 1), Normal(1, 1), 100), "good must have a higher mean"),
        (lambda: single_arm(Bernoulli(1), Bernoulli(0.5), 100, exact=False), "must be a finite"),
        (lambda: single_arm(Normal(1, 1), Normal(0, 2), 100), "one sd.*simulate.*exact=False"),
        (lambda: single_arm(Bernoulli(0.5), Bernoulli(0.499), 10**7), "limit.*simulate.*exact=False"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
