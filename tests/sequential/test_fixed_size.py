"""The Neyman-Pearson test, against a search over every size and count, and against simulation."""

import itertools

import numpy as np
import pytest
from hypothesis import assume, given, strategies as st
from scipy import stats

from bdlib import Bernoulli, Normal
from bdlib.sequential import neyman_pearson

rates, errors = st.integers(0, 10).map(lambda n: n / 10), st.sampled_from([0.013, 0.051, 0.23, 0.47])


@given(rates, rates, errors, errors)
def test_bernoulli_size_is_the_smallest_and_its_threshold_works(p0, p1, alpha, beta):
    assume(p0 != p1)
    test = neyman_pearson(Bernoulli(p0), Bernoulli(p1), alpha, beta)
    for size in itertools.count(1):
        log0, log1 = stats.binom.logpmf(np.arange(size + 1), size, [[p0], [p1]])
        null, other = np.exp([log0, log1])[:, :: 1 if p1 > p0 else -1]
        if ((1 - null.cumsum() <= alpha) & (other.cumsum() <= beta)).any():
            break
    rejects = log1 > log0 + test.threshold
    assert test.size == size
    assert np.exp(log0[rejects]).sum() <= alpha and np.exp(log1[~rejects]).sum() <= beta


def test_normal_size_is_the_smallest():
    test = neyman_pearson(Normal(5, 2), Normal(4.5, 2), 0.01, 0.2)
    sizes = np.array([test.size - 1, test.size])
    short, enough = stats.norm.sf(stats.norm.ppf(0.01, 5, 2 / sizes**0.5), 4.5, 2 / sizes**0.5)
    assert enough <= 0.2 < short


@pytest.mark.parametrize(
    "f0, f1", [(Normal(0, 1), Normal(0.7, 1)), (Normal(0, 1), Normal(0.5, 1.4)), (Normal(0, 3), Normal(0, 2))]
)
def test_normal_errors_by_simulation(f0, f1):
    test, rng = neyman_pearson(f0, f1, 0.05, 0.1), np.random.default_rng(0)

    def rejections(truth):
        x = rng.normal(truth.mean, truth.sd, (40_000, test.size))
        ratios = (stats.norm.logpdf(x, f1.mean, f1.sd) - stats.norm.logpdf(x, f0.mean, f0.sd)).sum(axis=1)
        return np.mean(ratios > test.threshold)

    assert rejections(f0) == pytest.approx(0.05, abs=0.004)
    assert 0.895 < rejections(f1) < 0.92


@pytest.mark.parametrize(
    "f0, f1, beta, message",
    [
        (Bernoulli(0.5), Bernoulli(0.5001), 0.05, "limit"),
        (Bernoulli(0), Bernoulli(1e-7), 0.05, "limit"),
        (Normal(0, 1), Normal(0, 1.00001), 0.05, "limit"),
        (Normal(0, 1), Normal(1, 1 + 1e-9), 0.05, "one sd"),
        (Normal(0, 1), Normal(1, 1), 0, "beta must be"),
    ],
)
def test_refusals(f0, f1, beta, message):
    with pytest.raises(ValueError, match=message):
        neyman_pearson(f0, f1, 0.05, beta)
