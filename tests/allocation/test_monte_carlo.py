from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given

from bdlib import Beta
from bdlib.allocation import metropolis, simulate, utility
from bdlib.allocation._metropolis import tabulate_outcomes, walk
from tests.allocation.oracles import allocations, chance, defaults, enumerated_utility, priors


def direct(samples, prior=Beta(1, 1), work=20_000, **rest):
    return simulate(samples, prior, runs=work, **rest)


def chained(samples, prior=Beta(1, 1), work=20_000, **rest):
    return metropolis(samples, prior, steps=work, **rest)


both = pytest.mark.parametrize("estimator", [direct, chained])


class Scripted:
    """Stands in for a generator, to give the chain chosen random numbers."""

    def __init__(self, *numbers):
        self.random = iter(numbers).__next__


@pytest.mark.parametrize("sizes", [(1,), (3, 2), (2, 2, 1)])
@pytest.mark.parametrize(("a", "b"), [(1, 1), (1 / 2, 7 / 3), (5, 1 / 10)])
def test_each_move_is_accepted_with_the_chance_that_keeps_the_beta_binomial(sizes, a, b):
    states = product(*(range(size + 1) for size in sizes))
    law = {state: prod(chance(s, size, a, b) for s, size in zip(state, sizes)) for state in states}
    outcomes = tabulate_outcomes(Beta(a, b), np.array(sizes))
    for state, option, up in product(law, range(len(sizes)), (0, 1)):
        target = tuple(s + (2 * up - 1) * (i == option) for i, s in enumerate(state))
        ratio = law.get(target, 0) / law[state]
        proposal = (2 * option + up + 0.5) / (2 * len(sizes))
        for uniform, end in (ratio * (1 - 1e-12), target if ratio else state), (ratio * (1 + 1e-12), state):
            successes = np.array(state)
            walk.py_func(Scripted(proposal, uniform), 1, successes, outcomes, 0.0)
            assert tuple(successes) == end


def test_the_compiled_chain_finds_that_law_from_a_corner():
    rng, sizes, successes = np.random.default_rng(0), np.array([3, 2]), np.array([3, 0])
    outcomes, visits = tabulate_outcomes(Beta(0.5, 2), sizes), np.zeros((4, 3))
    for _ in range(5000):
        walk(rng, 100, successes, outcomes, 0.0)
        visits[tuple(successes)] += 1
    law = np.outer(*([chance(s, size, 0.5, 2.0) for s in range(size + 1)] for size in (3, 2)))
    assert ((visits - 5000 * law) ** 2 / (5000 * law)).sum() < 31.3  # chi-squared's 0.1% point


@both
@pytest.mark.parametrize("default", [None, 0.4])
def test_against_enumeration(estimator, default):
    result = estimator([4, 0, 2, 2, 1], Beta(0.5, 2), 2_000_000, default=default, rng=1)
    assert (
        abs(result.mean - enumerated_utility([4, 2, 2, 1], Beta(0.5, 2), default)) < 4 * result.stderr < 0.004
    )


@pytest.mark.parametrize(
    "samples", [[10**6], np.ones(10**6, int), [3000] * 300 + [7]], ids=["deep", "broad", "both"]
)
@pytest.mark.parametrize("prior", [Beta(1, 1), Beta(2.3, 166), Beta(0.01, 0.01)])
def test_the_largest_plans(samples, prior):
    result = simulate(samples, prior, runs=100_000, rng=5)
    assert abs(result.mean - utility(samples, prior)) < 4 * result.stderr + 1e-9


@both
@given(allocations, priors, defaults)
def test_agrees_with_the_exact_utility(estimator, samples, prior, default):
    result = estimator(samples, prior, 100_000, default=default, rng=2)
    assert abs(result.mean - utility(samples, prior, default=default)) < 5 * result.stderr + 1e-14


@both
def test_threads_do_not_matter_but_the_seed_does(estimator):
    one, two, other = (estimator([5, 3], work=10**6, rng=r, threads=t) for r, t in [(3, 1), (3, 2), (4, 2)])
    assert one == two != other


@both
@pytest.mark.parametrize(("a", "b"), list(product([1e-100, 1, 1e100], repeat=2)))
def test_extreme_priors(estimator, a, b):
    result = estimator([7, 1], Beta(a, b), rng=0)
    assert abs(result.mean - utility([7, 1], Beta(a, b))) <= 4 * result.stderr + 1e-12


@both
def test_refusals(estimator):
    with pytest.raises(ValueError, match="samples at position 0"):
        estimator([2.5, 1], rng=0)
    with pytest.raises(ValueError, match="(runs|steps) must be a whole number"):
        estimator([2, 1], work=1, rng=0)
    with pytest.raises(ValueError, match="beyond the limit"):
        estimator([2, 1], work=10**12, rng=0)
    with pytest.raises(TypeError, match="rng"):
        estimator([2, 1], rng=None)
