"""What Chapter 14 says beyond the numbers that its cells print."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from bdlib import Beta, allocation

SCOUT = Beta(3.87, 117.5)
BD_WAVES = [28, 13, 9, 7, 6, 5, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1]
NEW = (0, 0)


def mean(s, samples):
    return Fraction(s + 1, samples + 2)


def move(state, record, left):
    """Sampling an option with this record in the flat world, in exact fractions."""
    others = list(state)
    if record != NEW:
        others.remove(record)
    s, samples = record
    won, lost = (value(tuple(sorted([*others, (s + x, samples + 1)])), left - 1) for x in (1, 0))
    return mean(*record) * won + (1 - mean(*record)) * lost


@cache
def value(state, left):
    if left == 0:
        return max(mean(*record) for record in state)
    return max(move(state, record, left) for record in {*state, NEW})


@pytest.mark.parametrize(
    ("state", "sampled", "worth"),
    [
        ((), NEW, "23/36"),
        (((1, 1),), NEW, "25/36"),
        (((0, 1),), NEW, "7/12"),
        (((1, 1), (1, 1)), (1, 1), "13/18"),
        (((0, 1), (1, 1)), NEW, "2/3"),
        (((0, 1), (0, 1)), NEW, "1/2"),
    ],
)
def test_each_square_of_the_tree_shows_a_best_move_and_its_worth(state, sampled, worth):
    left = 3 - len(state)
    assert move(state, sampled, left) == value(state, left) == Fraction(worth)


def test_a_new_option_is_as_good_as_one_that_failed_its_first_sample():
    for others in [(), ((1, 1),), ((0, 1), (2, 3)), ((2, 2),), ((1, 2), (1, 1))]:
        state = tuple(sorted([*others, (0, 1)]))
        for left in range(1, 10 - sum(samples for _, samples in others)):
            assert move(state, NEW, left) >= move(state, (0, 1), left)


def test_one_failure_after_four_successes_sends_the_policy_to_a_new_option():
    assert move(((4, 5),), NEW, 5) == value(((4, 5),), 5)


@pytest.mark.parametrize("prior", [Beta(1, 1), Beta(1, 3), Beta(3, 1), Beta(0.3, 0.5), SCOUT])
def test_the_best_policy_is_never_worse_than_the_best_plan_and_ties_at_two_samples(prior):
    gains = [
        allocation.adaptive_utility(C, prior) - allocation.exhaustive(C, prior).utility for C in range(2, 9)
    ]
    assert gains[0] == pytest.approx(0, abs=1e-14)
    assert min(gains) > -1e-14


def test_the_two_waves_that_are_worked_by_hand():
    found = allocation.simulate_waves([3, 1], [3, 1], runs=100_000, rng=0)
    assert found.mean == pytest.approx(95 / 144, abs=3 * found.stderr)
    assert allocation.exhaustive(4).utility == pytest.approx(0.653, abs=5e-4)


def test_a_smaller_first_wave_calls_for_more_finalists():
    def best(first):
        budgets = [first, 2000 - first]
        return max(
            [2, 4, 8, 16, 25],
            key=lambda kept: allocation.simulate_waves([50, kept], budgets, SCOUT, runs=6000, rng=0).mean,
        )

    assert best(300) >= 2 * best(1500)


def test_halving_from_250_beats_less_breadth_and_every_plan_of_three_times_the_budget():
    worth = [allocation.simulate_halving(2000, M, SCOUT, runs=12_000, rng=0).mean for M in [8, 25, 250]]
    assert (np.diff(worth) > 0.003).all()
    assert worth[-1] == pytest.approx(0.067, abs=6e-4)
    assert allocation.optimize(6000, SCOUT, max_nodes=0).upper_bound < 0.066


def test_one_look_gains_about_half_of_what_nineteen_do_and_four_over_four_fifths():
    plan = allocation.optimize(100).utility
    one = allocation.simulate_waves([25, 5], [50, 50], runs=20_000, rng=0).mean - plan
    four = allocation.simulate_halving(100, 20, runs=20_000, rng=0).mean - plan
    nineteen = allocation.simulate_waves(BD_WAVES, BD_WAVES, runs=20_000, rng=0).mean - plan
    assert 0.45 < one / nineteen < 0.6
    assert 0.8 < four / nineteen < 0.9
