from itertools import product
from math import prod

import pandas as pd
import pytest
from hypothesis import given, strategies as st

from bdlib import Beta
from bdlib.allocation import adaptive_utility, simulate_halving, simulate_waves, utility
from tests.allocation.oracles import chance, defaults, priors


def enumerated(beliefs, waves, best):
    """Sum over all outcomes. A belief is a posterior's (a, b), and a wave lists each option's samples."""
    ranked = sorted(beliefs, key=lambda belief: -belief[0] / sum(belief))
    wave = waves[0] if waves else ()
    best = max([best] + [a / (a + b) for a, b in ranked[len(wave) :]])
    if not wave:
        return best
    outcomes = [
        [(chance(s, size, a, b), (a + s, b + size - s)) for s in range(size + 1)]
        for (a, b), size in zip(ranked, wave)
    ]
    return sum(
        prod(p for p, _ in row) * enumerated([new for _, new in row], waves[1:], best)
        for row in product(*outcomes)
    )


@pytest.mark.parametrize(("a", "b", "default"), [(1, 1, None), (0.5, 2, None), (1, 1, 0.7)])
@pytest.mark.parametrize("waves", [[(2, 1, 1, 1), (2, 1), (3,)], [(1, 1, 1), (4,)]])
def test_against_enumeration(a, b, default, waves):
    options, budgets = [len(wave) for wave in waves], [sum(wave) for wave in waves]
    result = simulate_waves(options, budgets, Beta(a, b), default=default, runs=100_000, rng=0)
    assert abs(result.mean - enumerated([(a, b)] * options[0], waves, default or 0)) < 4 * result.stderr


def test_dropping_nobody_is_a_one_shot_plan():
    result = simulate_waves([10, 10], [30, 70], runs=50_000, rng=0)
    assert abs(result.mean - utility([10] * 10)) < 4 * result.stderr


@pytest.mark.parametrize(
    ("options", "waves", "budgets"), [(1, [1], [50]), (2, [2], [50]), (9, [9, 5, 3, 2], [13, 13, 12, 12])]
)
def test_the_schedule_of_halving(options, waves, budgets):
    shared = {"prior": Beta(2, 3), "default": 0.4, "runs": 100, "rng": 0}
    assert simulate_halving(50, options, **shared) == simulate_waves(waves, budgets, **shared)


@given(st.integers(1, 4), priors, defaults)
def test_halving_never_beats_the_best_policy(options, prior, default):
    result = simulate_halving(8, options, prior, default=default, runs=5000, rng=1)
    slack = 5 * result.stderr + 1e-14
    assert prior.mean - slack <= result.mean <= adaptive_utility(8, prior, default=default) + slack


def test_labelled_columns_are_matched_by_label():
    options, budgets = pd.Series({"heats": 6, "final": 2}), pd.Series({"final": 10, "heats": 30})
    expected = simulate_waves([6, 2], [30, 10], runs=100, rng=0)
    assert simulate_waves(options, budgets, runs=100, rng=0) == expected


def test_threads_do_not_matter():
    one, two = (simulate_halving(200, 30, runs=5000, rng=2, threads=threads) for threads in (1, 2))
    assert one == two


@pytest.mark.parametrize(("a", "b"), list(product([1e-100, 1e100], repeat=2)))
def test_extreme_priors(a, b):
    result = simulate_halving(8, 4, Beta(a, b), runs=2000, rng=0)
    assert abs(result.mean - utility([1] * 4, Beta(a, b))) <= 4 * result.stderr + 1e-12


@pytest.mark.parametrize(
    ("options", "budgets", "message"),
    [
        ([], [], "the length of options"),
        ([4, 2], [8], "they must match"),
        ([2, 4], [8, 8], "options at position 1 is 4"),
        ([9, 2], [8, 8], "options at position 0 is 9"),
        ([4, 0], [8, 8], "options at position 1 is 0"),
        ([4, 2], [10**6, 8], "the sum of budgets"),
        ([10**6], [10**6], "beyond the limit"),
    ],
)
def test_refusals(options, budgets, message):
    with pytest.raises(ValueError, match=message):
        simulate_waves(options, budgets, runs=10**5, rng=0)


def test_halving_says_what_capacity_it_needs():
    with pytest.raises(
        ValueError, match="capacity for 32 options must be a whole number, at least 160, not 100"
    ):
        simulate_halving(100, 32, runs=10, rng=0)
