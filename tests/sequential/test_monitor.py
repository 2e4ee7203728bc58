"""The A/B monitor, against the formula by hand, an integral, and simulated experiments."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from scipy import integrate, signal, stats

from bdlib.sequential import monitor

LOG = [70, 81, 77], [1000] * 3, [150, 139, 155], [3000] * 3
DAYS = 60
SPLITS = {
    "even": np.full(DAYS, 0.5),
    "95:5": np.full(DAYS, 0.05),
    "ramp up": np.where(np.arange(DAYS) < 15, 0.05, 0.5),
    "ramp down": np.where(np.arange(DAYS) < 15, 0.5, 0.05),
}
arms = st.integers(0, 5000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
logs = st.lists(st.tuples(arms, arms), min_size=1, max_size=8).map(lambda rows: np.reshape(rows, (-1, 4)).T)


def fixed_size(rate, gap):
    """For each arm, at 5% two-sided and 80% power."""
    return (2.8016 / gap) ** 2 * (rate * (1 - rate) + (rate + gap) * (1 - rate - gap))


def experiments(y_rates, gap, x_shares, daily, difference, runs):
    rng = np.random.default_rng(0)
    x_trials = np.round(x_shares * daily).astype(int)
    y_trials = daily - x_trials
    for _ in range(runs):
        x, y = rng.binomial(x_trials, y_rates + gap), rng.binomial(y_trials, y_rates)
        yield monitor(x, x_trials, y, y_trials, difference=difference)


def test_one_look_is_the_likelihood_ratio_averaged_over_the_prior():
    result = monitor([70], [1000], [150], [3000], difference=0.02)
    sd = math.sqrt(73 * 933 / 1006**2 / 1000 + 151 * 2851 / 3002**2 / 3000)

    def mixture(null):
        def ratio(gap):
            return stats.norm.pdf(0.02, gap, sd) / stats.norm.pdf(0.02, null, sd)

        return integrate.quad(lambda gap: ratio(gap) * stats.norm.pdf(gap, null, 0.02), -0.2, 0.2)[0]

    assert 1 / mixture(0) == pytest.approx(result.p_value[0])
    assert (mixture(result.low[0]), mixture(result.high[0])) == pytest.approx((20, 20))


def test_the_bound_is_that_of_confseq():
    """Its tests give 30.35209 for a sum of variance 100, with rho = 12.60056 and alpha = 0.05."""
    result = monitor([25], [50], [25], [50], difference=12.60056**-0.5)  # the gap's variance is 1 / 100
    assert 100 * result.high[0] == pytest.approx(30.35209, abs=1e-5)


def test_a_change_of_split_makes_no_gap():
    result = monitor([50, 400], [1000, 5000], [450, 400], [9000, 5000], difference=0.01)
    assert result.verdict is None and result.looks == 2
    assert result.low == pytest.approx(-result.high, abs=1e-15)


def test_a_clear_gap_too_small_to_matter_is_the_same():
    result = monitor([10_200_000], [10**8], [10**7], [10**8], difference=0.01)
    assert result.verdict == "same" and result.low[0] > 0


@given(logs, st.floats(0.001, 0.5))
def test_the_arms_are_treated_alike_and_the_parts_agree(log, difference):
    one, other = monitor(*log, difference=difference), monitor(*log[[2, 3, 0, 1]], difference=difference)
    assert other.verdict == {"x": "y", "y": "x"}.get(one.verdict, one.verdict)
    assert other.low == pytest.approx(-one.high, abs=1e-12)
    assert list(one.p_value < 0.05) == list((one.low > 0) | (one.high < 0))
    earlier = monitor(*log[:, : one.looks - 1], difference=difference)
    assert earlier.verdict is None and list(earlier.low) == list(one.low[:-1])


def test_a_row_with_an_empty_arm_has_no_weight():
    padded = [[first, *column] for first, column in zip([0, 0, 900, 1000], LOG)]
    result, plain = monitor(*padded, difference=0.02), monitor(*LOG, difference=0.02)
    assert (result.low[0], result.high[0], result.p_value[0]) == (-1, 1, 1)
    assert (result.verdict, list(result.low[1:])) == (plain.verdict, list(plain.low))


def test_columns_are_matched_by_label():
    columns = [pd.Series(column, index=["Mon", "Tue", "Wed"]) for column in LOG]
    shuffled = columns[0], columns[1][::-1], columns[2].sort_values(), columns[3][::-1]
    assert list(monitor(*shuffled, difference=0.02).low) == list(monitor(*LOG, difference=0.02).low)


@pytest.mark.parametrize(
    "log, message",
    [
        (([1, 0] * 50, [1, 0] * 50, [0, 0] * 50, [0, 1] * 50), "100 rows.*group the log"),
        (([1, 2], [5, 5], [1, 7], [5, 5]), "y_successes at position 1 is 7, more than its 5 trials"),
        (([1, 2], [5, None], [1, 2], [5, 5]), "x_trials at position 1 is missing"),
        (([1, 2], [5, 5], [1], [5]), "x_successes has 2 rows but y_successes has 1"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(log, message):
    with pytest.raises(ValueError, match=message):
        monitor(*log, difference=0.01)


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("rate, drift", [(0.001, 0.4), (0.05, -0.3), (0.5, 0.4), (0.95, -0.1)])
def test_errors_stay_within_alpha_however_often_one_looks(rate, drift, split):
    rates, difference, runs = rate * np.linspace(1, 1 + drift, DAYS), 0.3 * min(rate, 1 - rate), 300
    daily = max(20, round(40 * fixed_size(rate, difference) / DAYS))
    for gap, wrong in [(0, {"x", "y"}), (difference, {"y", "same"}), (-difference, {"x", "same"})]:
        results = list(experiments(rates, gap, SPLITS[split], daily, difference, runs))
        verdicts = Counter(result.verdict for result in results)
        missed = sum(((result.low > gap) | (result.high < gap)).any() for result in results)
        assert sum(verdicts[verdict] for verdict in wrong) <= missed <= 0.05 * runs
        assert verdicts[None] < runs / 2


@pytest.mark.parametrize("alpha", [0.05, 0.01, 0.001, 1e-5])
def test_a_small_alpha_holds_with_one_visitor_a_row(alpha):
    """The exact chance of a false winner: follow the chances of all pairs of counts that have no verdict yet."""
    chances, false_winner = np.ones((1, 1)), 0
    for size in range(1, 41):
        chances = signal.convolve2d(chances, np.full((2, 2), 0.25))
        for x, y in np.argwhere(chances):
            verdict = monitor([x], [size], [y], [size], difference=0.45, alpha=alpha).verdict
            false_winner += chances[x, y] * (verdict in ("x", "y"))
            chances[x, y] *= verdict is None
    assert 0 < false_winner <= alpha


@pytest.mark.parametrize("rate", [0.001, 0.05, 0.5, 0.95])
def test_it_stops_within_1_3_times_the_fixed_size(rate):
    gap = 0.2 * min(rate, 1 - rate)
    each = math.ceil(fixed_size(rate, gap) / 14)  # a fixed test would take two weeks
    results = experiments(np.full(150, rate), gap, np.full(150, 0.5), 2 * each, gap, 1000)
    assert np.mean([result.looks for result in results]) * each < 1.3 * fixed_size(rate, gap)
