"""A mixture of betas: its utilities, its optima, its simulations and its fit."""

from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy import special, stats

from bdlib import Beta, Mixture, allocation
from tests.allocation.oracles import chance, defaults, partitions, priors

STARS = Mixture([Beta(2, 18), Beta(6, 4)], weights=[0.9, 0.1])
mixtures = st.builds(lambda a, b, w: Mixture([a, b], [w, 1 - w]), priors, priors, st.floats(0, 1))


def enumerated_utility(samples, prior, default):
    """Every list of counts in turn, in exact fractions."""
    parts = [(Fraction(w), Fraction(c.a), Fraction(c.b)) for w, c in zip(prior.weights, prior.components)]

    def outcome(s, size):
        total = sum(w * chance(s, size, a, b) for w, a, b in parts)
        return total, sum(w * chance(s, size, a, b) * (s + a) / (size + a + b) for w, a, b in parts) / total

    outcomes = [[outcome(s, size) for s in range(size + 1)] for size in samples]
    floor = Fraction(default or 0)
    return sum(prod(p for p, _ in row) * max(floor, *(mean for _, mean in row)) for row in product(*outcomes))


def records(prior, rows, trials, seed=0):
    rng = np.random.default_rng(seed)
    kinds = rng.choice(len(prior.weights), rows, p=prior.weights)
    a, b = np.array([(beta.a, beta.b) for beta in prior.components])[kinds].T
    return rng.binomial(trials, rng.beta(a, b)), np.full(rows, trials)


def log_likelihood(prior, successes, trials):
    logs = [stats.betabinom.logpmf(successes, trials, beta.a, beta.b) for beta in prior.components]
    return special.logsumexp(np.transpose(logs), b=prior.weights, axis=1).sum()


def test_reference_values():
    assert allocation.utility([2, 1], STARS) == pytest.approx(0.190069269691, abs=1e-12)
    assert allocation.utility([4, 3, 3], STARS) == pytest.approx(0.238476053303, abs=1e-12)
    assert allocation.utility([4, 3, 3], STARS, default=0.25) == pytest.approx(0.315754040494, abs=1e-12)
    for plan in allocation.exhaustive(12, STARS), allocation.optimize(12, STARS):
        assert plan.samples == (2, 2, 2, 1, 1, 1, 1, 1, 1) and plan.certified
        assert plan.utility == pytest.approx(0.317082623970, abs=1e-12)


@settings(max_examples=30)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), mixtures, defaults)
def test_utility_agrees_with_exact_fractions(samples, prior, default):
    expected = float(enumerated_utility(samples, prior, default))
    assert allocation.utility(samples, prior, default=default) == pytest.approx(expected, abs=1e-12)


@settings(max_examples=40)
@given(st.integers(1, 11), mixtures, defaults)
def test_the_optimum_is_the_best_of_all_partitions(capacity, prior, default):
    best = max(allocation.utility(plan, prior, default=default) for plan in partitions(capacity))
    for search in allocation.optimize, allocation.exhaustive:
        plan = search(capacity, prior, default=default)
        assert plan.certified and plan.utility == pytest.approx(best, abs=2e-12)


def test_a_mixture_of_one_beta_is_that_beta():
    beta = Beta(2, 7)
    for same in Mixture([beta], [1]), Mixture([beta, beta], [0.3, 0.7]), Mixture([Beta(5, 1), beta], [0, 1]):
        for search in allocation.best_even, allocation.best_near_even, allocation.optimize:
            assert search(60, same).samples == search(60, beta).samples
        assert allocation.even_utility(9, 5000, same) == pytest.approx(allocation.even_utility(9, 5000, beta))
        assert allocation.adaptive_utility(6, same) == pytest.approx(allocation.adaptive_utility(6, beta))


def test_simulations_agree_with_the_exact_utility():
    exact = allocation.utility([4, 4, 3], STARS)
    for estimate in [
        allocation.simulate([4, 4, 3], STARS, runs=20_000, rng=0),
        allocation.simulate_waves([3], [11], STARS, runs=20_000, rng=0),
        allocation.metropolis([4, 4, 3], STARS, steps=200_000, rng=0),
    ]:
        assert abs(estimate.mean - exact) < 3 * estimate.stderr < 0.02
    halving = allocation.simulate_halving(16, 4, STARS, runs=20_000, rng=0).mean
    assert allocation.utility([2] * 4, STARS) < halving < allocation.adaptive_utility(16, STARS)


def test_the_longest_records_forget_the_prior():
    means = allocation.choose([0, 3 * 10**14, 10**15], [10**15] * 3, STARS).means
    assert means == pytest.approx([0, 0.3, 1], abs=1e-12)


@pytest.mark.parametrize(
    "components, weights, trials",
    [
        ([(2, 18), (6, 4)], [0.9, 0.1], 50),
        ([(2, 18), (6, 4)], [0.9, 0.1], 10**10),
        ([(200, 1800), (50, 50)], [0.99, 0.01], 1000),
        ([(0.01, 100), (5, 5)], [0.5, 0.5], 30),
        ([(5, 5e6), (50, 5e6)], [0.8, 0.2], 10**8),
        ([(1e5, 1e5), (2, 2)], [0.7, 0.3], 10**5),
        ([(5, 95), (500, 500), (95, 5)], [0.03, 0.94, 0.03], 1000),
        ([(1e4, 9e4), (2e4, 8e4), (3e4, 7e4), (4e4, 6e4)], [0.25] * 4, 10**6),
    ],
)
def test_the_fit_finds_every_kind_and_is_at_least_as_likely_as_the_truth(components, weights, trials):
    truth = Mixture([Beta(a, b) for a, b in components], weights)
    past = records(truth, 600, trials)
    fit = Mixture.fit(*past)
    assert len(fit.components) == len(components)
    assert log_likelihood(fit, *past) > log_likelihood(truth, *past)
    assert np.all(np.diff([beta.mean for beta in fit.components]) > 0)


@pytest.mark.parametrize("rows, trials", [(12, 100), (30, 10**9), (1000, 200)])
def test_one_beta_is_enough_for_records_from_one_beta(rows, trials):
    for seed in range(5):
        past = records(Mixture([Beta(2, 5)], [1]), rows, trials, seed)
        assert Mixture.fit(*past) == Mixture([Beta.fit(*past)], [1])


def test_the_fit_repeats_and_ignores_untried_rows():
    successes, trials = records(STARS, 200, 50)
    assert Mixture.fit(successes, trials) == Mixture.fit([0, *successes], [0, *trials], components=2)
    assert Mixture.fit(successes, trials, components=1).components == (Beta.fit(successes, trials),)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Mixture(STARS.components, [0.9, 0.2]), "weights must add up to 1, not 1.1"),
        (lambda: Mixture(STARS.components, [1.5, -0.5]), "weights at position 1 is -0.5"),
        (lambda: Mixture(STARS.components, [1]), "components has 2 rows but weights has 1"),
        (lambda: Mixture([(2, 18)], [1]), "components must be a Beta"),
        (lambda: Mixture([Beta(1e12, 1e12)], [1]), r"at most 1e\+09"),
        (lambda: Mixture.fit([2, 9, 4, 15], [20] * 4, components=2), "support no more than 1"),
        (lambda: Mixture.fit([5] * 50, [20] * 50), "no more than chance"),
        (lambda: Mixture.fit([2, 9, 4, 15], [20, 20, 20, 60]), "position 3 is the total"),
        (lambda: allocation.breadth_law(STARS), "best_near_even takes a Mixture"),
    ],
)
def test_refusals_say_why(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
