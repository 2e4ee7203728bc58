import math
from fractions import Fraction
from functools import cache
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import integrate
from scipy.special import expit, ndtr

from bdlib.bandit import fixed_size, optimal_paired, optimal_ranks, sprt
from tests.reference import SEQUENTIAL


@pytest.mark.parametrize("case", SEQUENTIAL["dp_rank"]["cases"])
def test_reference_ranks(case):
    best = optimal_ranks(case["p0"], case["N"])
    assert best.loss == pytest.approx(case["loss"], rel=1e-10)
    assert best.boundary[0] == case["initial_stop_lead"]


@pytest.mark.parametrize("case", SEQUENTIAL["dp_paired_gaussian"]["cases"])
def test_reference_pairs(case):
    best = optimal_paired(case["kappa"], case["N"])
    assert (best.loss, best.boundary[0]) == pytest.approx((case["loss"], case["initial_logB"]), rel=1e-8)


@given(st.integers(52, 101).map(lambda n: Fraction(n, 101)), st.integers(2, 60))
def test_ranks_against_exact_fractions(win, horizon):
    @cache
    def error(lead):
        return (1 - win) ** lead / (win**lead + (1 - win) ** lead)

    def go_on(lead, pulls):
        up = win * (1 - error(lead)) + (1 - win) * error(lead)
        return 1 + up * loss(lead + 1, pulls - 2) + (1 - up) * loss(abs(lead - 1), pulls - 2)

    @cache
    def loss(lead, pulls):
        return pulls * error(lead) if pulls < 2 else min(pulls * error(lead), go_on(lead, pulls))

    best = optimal_ranks(float(win), horizon)
    assert best.loss == pytest.approx(float(loss(0, horizon)), rel=1e-13)
    for duels, stop in enumerate(best.boundary):
        pulls = horizon - 2 * duels
        goes_on = [loss(lead, pulls) < pulls * error(lead) for lead in range(stop + 1)]
        assert goes_on == [True] * stop + [False]


def test_five_pulls_by_quadrature():
    kappa, sd = 0.5, 1.0

    def after_one_pair(x):
        wrong = expit(x) * ndtr((-x - kappa) / sd) + expit(-x) * ndtr((x - kappa) / sd)
        return min(3 * expit(-abs(x)), 1 + wrong) * NormalDist(kappa, sd).pdf(x)

    expected = 1 + integrate.quad(after_one_pair, -9, 10, points=[0], epsabs=1e-10, limit=200)[0]
    assert optimal_paired(kappa, 5).loss == pytest.approx(expected, abs=1e-8)


@given(st.floats(-6, 2).map(lambda power: 10**power), st.integers(2, 200))
def test_nothing_paired_does_better(kappa, horizon):
    best = optimal_paired(kappa, horizon)
    rivals = sprt(kappa, horizon), fixed_size(kappa, horizon)
    ranks = optimal_ranks(ndtr(math.sqrt(kappa / 2)), horizon)
    assert 1 <= best.loss <= min(rival.loss for rival in (*rivals, ranks)) * (1 + 1e-10)
    assert len(best.boundary) == horizon // 2 + 1 and (np.diff(best.boundary) <= 0).all()


def test_close_arms_give_both_programs_one_boundary():
    """In sds of a step, they differ by the normal walk's overshoot, and by rounding to a whole lead."""
    ranks, paired = optimal_ranks(0.500001, 4000), optimal_paired(1e-10, 4000)
    assert paired.boundary / math.sqrt(2e-10) + 0.5826 == pytest.approx(ranks.boundary, abs=0.6)


def test_distant_arms_need_one_pair():
    assert optimal_ranks(1, 1000).loss == optimal_paired(1e100, 1000).loss == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: optimal_ranks(0.5, 100), "win must be at least 0.500001"),
        (lambda: optimal_ranks(0.6, 10**8), "limit of 10,000,000; sprt"),
        (lambda: optimal_paired(0.1, 10**6), "limit of 100,000; sprt"),
        (lambda: optimal_paired(0, 100), "kappa must be"),
        (lambda: optimal_paired(0.1, 1), "horizon must be a whole number, at least 2"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
