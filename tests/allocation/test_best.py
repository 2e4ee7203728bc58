"""How sure a choice is, and where the next wave goes."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy import special, stats

from bdlib import Beta, History, Mixture
from bdlib.allocation import choose, next_wave

STARS = Mixture([Beta(2, 18), Beta(6, 4)], weights=[0.9, 0.1])
SHARED = History(spread=0.4, level=0.2, level_spread=1)
EACH_KIND = pytest.mark.parametrize("prior", [Beta(2, 5), STARS, SHARED], ids=lambda p: type(p).__name__)


def draw(prior, rng, runs, options):
    """Rates from the prior, straight from its definition: (runs, options)."""
    if isinstance(prior, Beta):
        return rng.beta(prior.a, prior.b, (runs, options))
    if isinstance(prior, Mixture):
        first, second = (draw(beta, rng, runs, options) for beta in prior.components)
        return np.where(rng.random((runs, options)) < prior.weights[0], first, second)
    levels = special.expit(rng.normal(special.logit(prior.level), prior.level_spread, (runs, 1)))
    return rng.beta(prior.spread**-2 / (1 - levels), prior.spread**-2 / levels, (runs, options))


def regrets_of_waves(options, samples, waves, prior, runs, seed=0):
    """The best rate minus the chosen one's, in each run of exploration sampling."""
    rng = np.random.default_rng(seed)
    regrets = []
    for rates in draw(prior, rng, runs, options):
        successes, trials = np.zeros((2, options), int)
        for _ in range(waves):
            wave = next_wave(successes, trials, prior, samples=samples // waves)
            successes += rng.binomial(wave, rates)
            trials += wave
        regrets.append(rates.max() - rates[choose(successes, trials, prior).index])
    return np.array(regrets)


def test_reference_values():
    choice = choose([1, 8, 3], [1, 10, 10])
    assert choice.p_best == pytest.approx([0.421916, 0.572924, 0.005160], abs=5e-7)
    assert choice.regret == pytest.approx(0.0680898, abs=5e-8)
    assert np.array(choice.interval())[:, 0] == pytest.approx([0.158114, 0.987421], abs=5e-7)
    table = [14, 22, 19, 5], [400, 500, 380, 90], Beta(3, 70)
    choice = choose(*table)
    assert choice.p_best == pytest.approx([0.050491, 0.178271, 0.366340, 0.404897], abs=5e-7)
    assert choice.regret == pytest.approx(0.0092202, abs=5e-8)
    assert np.array(choice.interval())[:, 0] == pytest.approx([0.021119, 0.054466], abs=5e-7)
    assert next_wave(*table, samples=100).tolist() == [7, 22, 35, 36]


@pytest.mark.parametrize("rows", [1, 2, 1000])
def test_rows_of_unbroken_successes_have_a_closed_form(rows):
    """After n successes in n the CDF is x ** (n + 1), so the best has the CDF x ** (the sum of those powers)."""
    counts = np.arange(rows)
    choice, powers = choose(counts, counts, default=0), counts + 1
    assert choice.p_best == pytest.approx(powers / powers.sum(), rel=1e-6)
    taken = 0 if rows == 1 else rows / (rows + 1)
    assert choice.regret == pytest.approx(powers.sum() / (powers.sum() + 1) - taken, rel=1e-6)
    assert choice.interval(0.5)[0] == pytest.approx(0.25 ** (1 / powers), rel=1e-9)


@pytest.mark.parametrize("b", [1e-100, 1e-6, 0.001, 0.01, 0.05, 1])
def test_rates_that_crowd_against_either_end_have_a_closed_form(b):
    """One minus the rate has the CDF y ** b at first, and (b + 1) y ** b - b y ** (b + 1) after a success."""
    tried_is_nearer = (b + 1) / 2 - b**2 / (2 * b + 1)
    assert choose([1, 0], [1, 0], Beta(1, b)).p_best[0] == pytest.approx(tried_is_nearer, abs=1e-7)
    assert choose([0, 0], [1, 0], Beta(b, 1)).p_best[1] == pytest.approx(tried_is_nearer, abs=1e-7)


def test_the_default_competes():
    kept, dropped = choose([1], [1], default=0.8), choose([1], [1], default=0.5)  # the density is 2x
    assert kept.index is None and kept.p_best == pytest.approx([1 - 0.8**2])
    assert kept.regret == pytest.approx(0.2 - (1 - 0.8**3) / 3, abs=1e-8)
    assert dropped.p_best == pytest.approx([0.75]) and dropped.regret == pytest.approx(0.5**3 / 3, abs=1e-8)
    assert choose([1], [1], default=1).p_best.tolist() == [0]


@EACH_KIND
@pytest.mark.parametrize("default", [None, 0.45])
def test_all_agree_with_draws_from_the_prior_weighted_by_the_likelihood(prior, default):
    successes, trials = np.array([2, 3, 0, 0]), np.array([4, 9, 3, 0])
    rates = draw(prior, np.random.default_rng(0), 300_000, 4)
    weights = (rates**successes * (1 - rates) ** (trials - successes)).prod(axis=1)
    weights /= weights.sum()
    choice = choose(successes, trials, prior, default=default)
    best = rates.max(axis=1, initial=default or 0)
    taken = default if choice.index is None else rates[:, choice.index]
    assert choice.p_best == pytest.approx(weights @ (rates == best[:, np.newaxis]), abs=0.008)
    assert choice.regret == pytest.approx(weights @ (best - taken), abs=0.002)
    for end, chance in zip(choice.interval(0.8), [0.1, 0.9]):
        assert weights @ (rates < end) == pytest.approx([chance] * 4, abs=0.006)


@EACH_KIND
@pytest.mark.parametrize("rate", [1e-4, 0.3, 0.9999])
def test_needles_are_normal(prior, rate):
    trials = 10**12 // 2
    sd = np.sqrt(rate * (1 - rate) / trials)
    successes = np.round(trials * np.array([rate, rate + sd, rate - 100 * sd]))
    choice = choose(successes, [trials] * 3, prior)
    z = 1 / np.sqrt(2)
    assert choice.p_best == pytest.approx([stats.norm.sf(z), stats.norm.cdf(z), 0], abs=1e-3)
    assert choice.regret / sd == pytest.approx(stats.norm.pdf(z) / z - stats.norm.sf(z), abs=1e-3)
    assert (np.array(choice.interval())[:, 0] - rate) / sd == pytest.approx([-1.96, 1.96], abs=0.01)


def test_two_needles_beside_an_untried_row():
    choice = choose([3 * 10**9, 3 * 10**9, 0], [10**10, 10**10, 0])
    assert choice.p_best == pytest.approx([0.15, 0.15, 0.7], abs=1e-5)
    assert choice.regret == pytest.approx(0.7**2 / 2, abs=1e-5)


def test_sharp_kinds_far_apart():
    choice = choose([0] * 3, [0] * 3, Mixture([Beta(1e8, 9e8), Beta(9e8, 1e8)], [0.8, 0.2]), default=0)
    assert choice.regret == pytest.approx(0.9 - 0.8 * 0.8**3, abs=2e-5)
    assert np.array(choice.interval())[:, 0] == pytest.approx([0.1, 0.9], abs=2e-5)


def test_an_untried_row_is_as_uncertain_as_the_level_even_if_options_hardly_differ():
    low, high = choose([0, 0], [0, 0], History(0.02, 0.1, 1), default=0).interval()
    assert special.logit([low[0], high[0]]) - special.logit(0.1) == pytest.approx([-1.96, 1.96], abs=0.005)


def test_a_thousand_rows_that_share_a_level():
    rng = np.random.default_rng(1)
    trials = rng.choice([0, 3, 30, 300], 1000)
    successes = rng.binomial(trials, draw(SHARED, rng, 1, 1000)[0])
    choice = choose(successes, trials, SHARED)
    log_odds = special.logit(successes.sum() / trials.sum()) + np.linspace(-0.2, 0.2, 81)[:, np.newaxis]
    a, b = (1 + np.exp(log_odds)) / 0.4**2, (1 + np.exp(-log_odds)) / 0.4**2
    log_weights = stats.betabinom.logpmf(successes, trials, a, b).sum(axis=1)
    weights = special.softmax(log_weights + stats.norm.logpdf(log_odds[:, 0], special.logit(0.2)))
    levels = rng.choice(81, 4000, p=weights)
    rates = rng.beta(a[levels] + successes, b[levels] + trials - successes)
    wins = np.bincount(rates.argmax(axis=1), minlength=1000)
    assert stats.binom.cdf(wins, 4000, choice.p_best).min() > 1e-5
    assert stats.binom.sf(wins - 1, 4000, choice.p_best).min() > 1e-5
    gaps = rates.max(axis=1) - rates[:, choice.index]
    assert abs(choice.regret - gaps.mean()) < 3 * stats.sem(gaps)


@EACH_KIND
def test_the_winners_interval_keeps_its_coverage(prior):
    rng = np.random.default_rng(2)
    covered = []
    for rates in draw(prior, rng, 250, 8):
        choice = choose(rng.binomial(10, rates), [10] * 8, prior)
        low, high = choice.interval(0.8)
        covered.append(low[choice.index] < rates[choice.index] < high[choice.index])
    assert stats.binomtest(sum(covered), len(covered), 0.8).pvalue > 0.01


@settings(max_examples=30)
@given(
    st.lists(st.tuples(*[st.sampled_from([0, 1, 7, 10**4, 10**10])] * 2), min_size=1, max_size=5),
    st.sampled_from([Beta(1, 1), Beta(0.01, 100), Beta(1, 0.05), Beta(1e-100, 1e-100), STARS, SHARED]),
    st.sampled_from([1, 2, 101, 10**12]),
)
def test_any_table_gets_chances_and_a_wave_that_add_up(records, prior, samples):
    successes, failures = np.transpose(records)
    choice = choose(successes, successes + failures, prior, default=0)
    low, high = choice.interval()
    assert choice.p_best.sum() == pytest.approx(1) and choice.p_best.min() >= 0
    assert np.all((low >= 0) & (low <= high) & (high <= 1))
    wave = next_wave(successes, successes + failures, prior, samples=samples)
    assert wave.sum() == samples and wave.min() >= 0


@EACH_KIND
def test_the_first_wave_is_even_and_a_settled_one_goes_to_the_two_leaders(prior):
    assert next_wave([0] * 4, [0] * 4, prior, samples=10).tolist() == [3, 3, 2, 2]
    assert next_wave([100, 900, 500], [1000] * 3, prior, samples=100).tolist() == [0, 50, 50]
    assert next_wave([3], [9], prior, samples=7).tolist() == [7]


@pytest.mark.parametrize(
    "design, runs, reference, even_split",
    [
        ((60, 3000, 5, Beta(9.11, 1.52)), 400, 0.0021, 0.0166),
        ((20, 100, 5, Beta(1, 1)), 300, 0.029, 0.101),
        ((4, 400, 4, Beta(3, 7)), 1200, 0.0047, 0.0072),
    ],
)
def test_exploration_sampling_has_the_reference_regret(design, runs, reference, even_split):
    """The references come from 1,500 runs. There are enough runs here to tell them from an even split's."""
    regrets = regrets_of_waves(*design, runs)
    margin = 3 * stats.sem(regrets)
    assert abs(regrets.mean() - reference) < margin < min(reference / 2, even_split - regrets.mean())


def test_a_choice_keeps_its_own_counts():
    successes, trials = np.array([1, 8]), np.array([1, 10])
    choice = choose(successes, trials)
    successes += 5
    trials += 50
    choice.p_best[:] = 0
    assert choice.p_best == pytest.approx([11 / 26, 15 / 26])


def test_limits():
    with pytest.raises(ValueError, match=r"trials plus the strength of the prior must be at most 1e\+12"):
        choose([1], [10**13]).interval()
    with pytest.raises(ValueError, match="probability must be below 1"):
        choose([1], [2]).interval(95)
    with pytest.raises(ValueError, match="number of rows"):
        next_wave([], [], SHARED, samples=5)


@pytest.mark.parametrize("rows", range(2, 12))
def test_the_spare_sample_goes_to_the_first_of_equal_rows(rows):
    wave = next_wave([9] * rows, [10] * rows, Beta(8, 2), samples=rows + 1)
    assert wave.tolist() == [2] + [1] * (rows - 1)


@pytest.mark.parametrize("rate", np.linspace(0.40, 0.47, 8))
def test_a_long_record_that_is_well_behind_gets_none_of_the_wave(rate):
    successes, trials = [224, 210, round(rate * 10**6)] + [0] * 30, [411, 411, 10**6] + [0] * 30
    prior = Beta(0.2, 2.2)
    assert choose(successes, trials, prior).p_best[2] < 1e-4
    assert next_wave(successes, trials, prior, samples=1000)[2] <= 1


def test_however_the_cells_fall_a_hopeless_row_gets_none_of_a_settled_wave():
    for leader in range(60_000, 140_000, 500):
        wave = next_wave([leader - 5000, leader, leader - 2500], [170_000] * 3, samples=1000)
        assert wave.tolist() == [0, 500, 500], leader
