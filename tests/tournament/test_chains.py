"""The chains, against reference values, the fundamental matrix and exact fractions."""

import itertools
from dataclasses import astuple
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st

from bdlib import tournament
from tests.reference import SEQUENTIAL

wins = st.floats(0.5, 1)


@pytest.mark.parametrize("case", SEQUENTIAL["two_individuals"]["cases"])
def test_pair_reference(case):
    names = {
        "without_replacement": "without_replacement",
        "with_replacement": "true_with_replacement",
        "two_duels": "paper_chain",
    }
    for scheme, name in names.items():
        formula = tournament.pair(case["eps"], case["N"], scheme, exact=False)
        assert formula.loss == pytest.approx(case[name], rel=1e-13)


@given(wins)
def test_drawing_with_replacement_by_enumeration(win):
    ends = np.zeros(3)
    for winner, *parents in itertools.product([0, 1], repeat=5):
        children = [winner if one != other else one for one, other in (parents[:2], parents[2:])]
        ends[sum(children)] += (win if winner else 1 - win) / 16
    result = tournament.pair(win, 1000, "with_replacement")
    assert (result.alpha, result.generations) == pytest.approx(np.array([ends[0], 1]) / (1 - ends[1]))


@pytest.mark.parametrize("case", SEQUENTIAL["local_tournament"]["cases"])
def test_local_reference(case):
    win, horizon = case["eps"], case["N"]
    result = tournament.local(case["nu_opt"], win, horizon, exact=False)
    expected = case["loss"], case["alpha_m"], case["n_m"]
    assert (result.loss, result.alpha, result.generations) == pytest.approx(expected, rel=1e-13, abs=0)
    assert tournament.best_size(win, horizon, exact=False) == case["nu_opt"]
    assert tournament.best_size(win, horizon) == case["truncated_nu_opt"]
    exact = tournament.local(case["truncated_nu_opt"], win, horizon)
    assert exact.loss == pytest.approx(case["truncated_loss"], rel=1e-9)


@given(st.integers(1, 30), wins)
def test_fundamental_matrix(half, win):
    n = 2 * half - 1
    visits = np.linalg.inv((np.eye(n) - win * np.eye(n, k=1) - (1 - win) * np.eye(n, k=-1)) / 2)[half - 1]
    alpha = visits[0] * (1 - win) / 2
    loss = visits @ np.arange(n, 0, -1) + alpha * (10**8 - 2 * half * visits.sum())
    for exact in (False, True):  # the budget is ample, so the two agree
        result = tournament.local(2 * half, win, 10**8, exact=exact)
        assert (result.loss, result.alpha, result.generations) == pytest.approx((loss, alpha, visits.sum()))


@pytest.mark.parametrize("win", [0.5 + 1e-15, 0.5 + 1e-8, 0.7, 1 - 1e-15])
def test_closed_form_in_exact_fractions(win):
    m, horizon, w = 50, 10**6, Fraction(win)
    odds, drift = w / (1 - w), w - Fraction(1, 2)
    alpha = 1 / (odds**m + 1)
    generations = m / drift * (1 - 2 * alpha)
    waste = m / (2 * drift) * ((odds + 1) / (odds - 1) * (1 - 2 * alpha) + m * (1 - 4 * alpha))
    loss = waste + alpha * (horizon - 2 * m * generations)
    assert tournament.local(2 * m, win, horizon, exact=False).loss == pytest.approx(float(loss), rel=1e-13)


def test_left_over_pulls_count_pro_rata():
    assert tournament.local(4, 0.8, 7).loss == pytest.approx(2 + 3 / 4 * (2 - 0.3))


@given(st.floats(0.501, 0.999), st.integers(2, 60) | st.integers(2, 20_000), st.booleans())
def test_best_size_beats_every_size(win, horizon, exact):
    sizes = range(2, min(horizon, 50) + 1, 2)
    least = min(tournament.local(size, win, horizon, exact=exact).loss for size in sizes)
    best = tournament.best_size(win, horizon, exact=exact)
    assert tournament.local(best, win, horizon, exact=exact).loss == pytest.approx(least, rel=1e-12)


@pytest.mark.parametrize("win", [0.5, 0.5 + 1e-15, 0.5 + 1e-10])
def test_best_size_near_a_fair_duel(win):
    assert tournament.best_size(win, 10**6) == 88
    for horizon in (10**6, 10**10, 10**15):
        formula = tournament.best_size(win, horizon, exact=False)
        assert formula == pytest.approx((0.6 * horizon) ** (1 / 3), abs=1.1)


def test_the_plain_call_keeps_to_the_horizon():
    assert tournament.local(10, 0.6, 400).loss == pytest.approx(134.83, abs=0.005)
    assert tournament.local(100, 0.51, 1000).loss == pytest.approx(499.55, abs=0.005)
    assert tournament.best_size(0.6, 50) == 4
    assert tournament.pair(0.75, 4, "two_duels").loss == pytest.approx(1.5)


def forwards(size, up, down, horizon):
    """Follow the chance of each count of the better type, one generation at a time."""
    chances, worse = np.eye(size + 1)[size // 2], np.arange(size, -1, -1)
    loss = generations = 0
    for _ in range(horizon // size):
        mixed = chances[1:-1].copy()
        loss, generations = loss + chances @ worse, generations + mixed.sum()
        chances[1:-1] -= (up + down) * mixed
        chances[2:] += up * mixed
        chances[:-2] += down * mixed
    return pytest.approx(
        (loss + horizon % size * (chances @ worse) / size, chances[0], generations), rel=1e-9
    )


@pytest.mark.parametrize("win", [0.5, 0.5 + 1e-9, 0.51, 0.75, 0.999, 1])
def test_true_losses_against_the_chain_followed_forwards(win):
    for size, generations in itertools.product([2, 6, 40], [1, 2, 30, 150, 1200]):
        horizon = size * generations + 1
        assert astuple(tournament.local(size, win, horizon)) == forwards(
            size, win / 2, (1 - win) / 2, horizon
        )
    for horizon in 2, 3, 4, 9, 200:
        assert astuple(tournament.pair(win, horizon, "two_duels")) == forwards(
            2, win**2, (1 - win) ** 2, horizon
        )


def test_a_long_row_is_answered_if_it_surely_converges():
    assert tournament.local(5000, 0.6, 10**12) == tournament.local(5000, 0.6, 10**12, exact=False)
    assert tournament.best_size(0.505, 10**15) == tournament.best_size(0.505, 10**15, exact=False) > 1000


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: tournament.pair(0.4, 100, "two_duels"), "win must be at least 0.5"),
        (lambda: tournament.pair(0.6, 100, "roulette"), "scheme must be one of"),
        (lambda: tournament.local(7, 0.6, 100), "size must be even"),
        (lambda: tournament.local(10, 0.6, 8), "horizon must be a whole number, at least 10"),
        (lambda: tournament.local(2000, 0.6, 10**6), "limit of 1,000; use simulate, or exact=False"),
        (lambda: tournament.best_size(0.5001, 10**12), "limit of 400"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
