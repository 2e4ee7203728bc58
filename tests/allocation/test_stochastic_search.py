import numpy as np
import pytest
from hypothesis import given, strategies as st

from bdlib import Beta, Estimate
from bdlib.allocation import _stochastic_search, exhaustive, stochastic_search, utility
from tests.allocation.oracles import defaults, priors


@pytest.mark.parametrize(
    ("capacity", "start"),
    [(1, (1,)), (5, (1,) * 5), (6, (2, 2, 2)), (8, (4, 2, 2)), (9, (3, 3, 3)), (10, (3, 3, 3, 1))],
)
def test_the_start(capacity, start):
    assert stochastic_search(capacity, iterations=0, rng=0).samples == start


@pytest.mark.parametrize(("estimator", "runs"), [("simulate", 50_000), ("metropolis", 300_000)])
def test_finds_a_small_optimum(estimator, runs):
    assert stochastic_search(5, estimator=estimator, runs=runs, iterations=30, rng=0).samples == (2, 1, 1, 1)


def test_the_prior_and_the_default_steer_it():
    best = exhaustive(4, Beta(1, 2), default=0.55).samples
    assert best != exhaustive(4, Beta(1, 2)).samples
    found = stochastic_search(4, Beta(1, 2), default=0.55, runs=200_000, iterations=20, rng=0)
    assert found.samples == best


@given(st.integers(1, 60), priors, defaults, st.sampled_from(["simulate", "metropolis"]))
def test_the_trace_describes_the_search(capacity, prior, default, estimator):
    found = stochastic_search(
        capacity, prior, default=default, estimator=estimator, runs=50, iterations=5, rng=0
    )
    assert sum(found.samples) == capacity and min(found.samples) > 0
    assert list(found.samples) == sorted(found.samples, reverse=True)
    assert (len(found.trace), len(found.estimates)) == (6, 5)
    assert found.trace[-1] == utility(found.samples, prior, default=default)


def test_noise_makes_it_lose_ground_and_flatters_it():
    found = stochastic_search(30, runs=100, iterations=300, rng=0)
    assert (np.diff(found.trace) < 0).sum() > 50
    assert (found.estimates - found.trace[1:]).mean() > 0.003


def test_repeatable():
    one, two = (stochastic_search(30, runs=60_000, iterations=3, rng=1, threads=t) for t in (1, 2))
    assert one.samples == two.samples and (one.estimates == two.estimates).all()


@pytest.mark.parametrize(
    ("estimator", "capacity", "work", "iterations"),
    [
        ("simulate", 20, 400_000, 20_000),
        ("simulate", 21, 50_000, 3000),
        ("metropolis", 8, 10**6, 400),
        ("metropolis", 4999, 10**6, 2500),
    ],
)
def test_the_papers_settings_and_two_fresh_estimates_a_move(
    monkeypatch, estimator, capacity, work, iterations
):
    asked = []

    def record(samples, prior, runs=None, steps=None, **rest):
        asked.append(runs or steps)
        return Estimate(0.5, 0)

    monkeypatch.setattr(_stochastic_search, estimator, record)
    stochastic_search(capacity, estimator=estimator, rng=0)
    assert asked == [work] * 2 * iterations


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"capacity": 10**5}, "capacity.*allocation.optimize"),
        ({"estimator": "exact"}, "estimator must be one of"),
        ({"runs": 10**9}, "runs and iterations.*allocation.optimize"),
        ({"runs": 10, "estimator": "metropolis"}, "runs must be a whole number, at least 50"),
        ({"iterations": -1}, "iterations"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        stochastic_search(**{"capacity": 10, "rng": 0} | arguments)
