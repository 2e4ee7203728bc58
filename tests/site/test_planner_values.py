"""The planner's arithmetic, in a browser, against `bdlib` on seeded cases."""

import numpy as np
import pytest
from scipy import special, stats

from bdlib import Beta, allocation, sequential
from tools.site.planner import script

PLAN = """() => {
    const breadths = Array.from({length: most}, (_, i) => i + 1);
    const tried = plan.splits(budget, breadths, plan.betaOf(typical, spread), today ?? 0);
    return [plan.bestOf(tried), tried[other - 1]];
}"""


@pytest.fixture(scope="module")
def run(browser):
    """Call a function, which sees the exports of the planner's modules and the keywords given."""
    page = browser.new_page()
    for name in ("plan", "choose", "stop"):
        page.evaluate(f"void (window.{name} = {script(f'{name}-values.js')})")
    page.evaluate(f"void (window.counts = {script('counts.js')})")
    return lambda code, **names: page.evaluate(f"({{{', '.join(names)}}}) => ({code})()", names)


def log_uniform(rng, low, high):
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def world(rng):
    """A typical rate from 0.01% to 99%, and a prior around it, from very narrow to U-shaped."""
    typical = float(special.expit(rng.uniform(*special.logit([1e-4, 0.99]))))
    strength = max(log_uniform(rng, 0.05, 500) / (typical * (1 - typical)), 1.01)
    if rng.random() < 0.1:
        strength = rng.uniform(1, 3)
    return typical, Beta(typical * strength, (1 - typical) * strength)


def tallies(successes, trials):
    return [{"successes": int(s), "trials": int(n)} for s, n in zip(successes, trials)]


@pytest.mark.parametrize("seed", range(150))
def test_a_plan(run, seed):
    rng = np.random.default_rng(seed)
    typical, prior = world(rng)
    belief = stats.beta(prior.a, prior.b)
    budget = 10**6 if seed < 3 else round(log_uniform(rng, 1, 1e6))
    most = budget if seed % 4 == 0 else min(round(log_uniform(rng, 1, 5000)), budget)
    today = float(belief.ppf(rng.uniform(0.2, 0.999))) if seed % 2 else None
    other = int(rng.integers(1, most + 1))
    case = {"budget": budget, "most": most, "typical": typical, "spread": belief.std(), "today": today}
    best, another = run(PLAN, **case, other=other)

    def worth(options):
        samples = budget // options + (np.arange(options) < budget % options)
        return pytest.approx(allocation.utility(samples, prior, default=today), abs=1e-11)

    plan = allocation.best_near_even(budget, prior, max_options=most, default=today)
    assert best["utility"] == pytest.approx(plan.utility, abs=1e-11)
    assert another["utility"] == worth(other)
    if best["options"] != len(plan.samples):  # which only a tie may cause
        assert plan.utility == worth(best["options"])
        assert plan.utility - max(typical, today or 0) < 1e-6


@pytest.mark.parametrize("seed", range(100))
def test_a_choice_and_the_next_wave(run, seed):
    rng = np.random.default_rng(seed)
    _, prior = world(rng)
    rows = 1000 if seed == 0 else round(log_uniform(rng, 2, 60))
    size = log_uniform(rng, 1, 1e8)
    trials = np.ceil(size * (np.ones(rows) if seed % 2 else rng.lognormal(0, 2, rows))).astype(int)
    trials[2:] *= rng.random(rows - 2) > 0.05
    successes = rng.binomial(trials, rng.beta(prior.a, prior.b, rows))
    table, beta = tallies(successes, trials), {"a": prior.a, "b": prior.b}
    if seed % 3 == 0:
        beta = run("() => choose.priorFromTable(table)", table=table)
        prior = Beta(**beta)
    ours = run("() => choose.choose(table, beta)", table=table, beta=beta)
    wave = run("() => choose.nextWave(pBest, means, 1000)", pBest=ours["pBest"], means=ours["means"])

    choice = allocation.choose(successes, trials, prior)
    low, high = choice.interval(0.95)
    assert ours["index"] == choice.index
    assert ours["means"] == pytest.approx(choice.means, rel=1e-12)
    for end, true in ((ours["low"], low), (ours["high"], high)):
        assert (abs(end - true) <= 1e-3 * (high - low) + 1e-12).all()
    assert np.array(ours["pBest"]) == pytest.approx(choice.p_best, abs=2e-4)
    assert ours["regret"] == pytest.approx(choice.regret, rel=0.005, abs=1e-4 * (high - low)[choice.index])
    assert sum(wave) == 1000
    if (shares := choice.p_best * (1 - choice.p_best)).max() > 1e-4:
        assert np.array(wave) == pytest.approx(1000 * shares / shares.sum(), abs=2)
    assert wave == pytest.approx(allocation.next_wave(successes, trials, prior, samples=1000), abs=3)


def test_chances_where_rates_are_too_near_1_for_a_float(run):
    trials, beta = np.array([341, 2052, 1368]), {"a": 1.5, "b": 0.034}
    failure_rates = stats.beta(beta["b"], beta["a"] + trials)
    above = failure_rates.sf(np.exp(np.linspace(-700, 0, 20_001))[:, np.newaxis])
    middles = (above[1:] + above[:-1]) / 2
    true = [-np.diff(above[:, row]) @ np.delete(middles, row, axis=1).prod(axis=1) for row in range(3)]
    ours = run("() => choose.choose(table, beta).pBest", table=tallies(trials, trials), beta=beta)
    assert ours == pytest.approx(true, abs=2e-5)


@pytest.mark.parametrize(("rows", "size"), [(2, 2000), (4, 250), (10, 2000), (30, 250)])
def test_a_prior_judged_from_the_table_removes_luck_and_keeps_the_winner_in_its_interval(run, rows, size):
    rng = np.random.default_rng(rows)
    rates = rng.beta(19 / 0.97, 19 / 0.03, (1000, rows))
    successes = rng.binomial(size, rates)
    code = "() => tables.map((s) => choose.priorFromTable(s.map((successes) => ({successes, trials}))))"
    priors = run(code, tables=successes.tolist(), trials=size)
    a, b = (np.array([prior[name] for prior in priors]) for name in "ab")
    most, truth = successes.max(axis=1), rates[np.arange(1000), successes.argmax(axis=1)]
    posterior = stats.beta(a + most, b + size - most)
    assert np.mean(abs(posterior.cdf(truth) - 0.5) < 0.475) > 0.89
    assert abs(np.mean(posterior.mean() - truth)) < 0.6 * np.mean(most / size - truth)


@pytest.mark.parametrize("seed", range(100))
def test_a_verdict(run, seed):
    rng = np.random.default_rng(seed)
    rate, _ = world(rng)
    difference = min(rate, 1 - rate) * rng.uniform(0.05, 0.5)
    days, alpha = int(rng.integers(1, 40)), float(rng.choice([0.01, 0.05, 0.1]))
    visitors = min(rate * (1 - rate) / difference**2 * log_uniform(rng, 0.5, 20), 1e9)
    x_trials, y_trials = rng.poisson(visitors * rng.uniform(0.1, 1, (2, days)))
    x_trials[:-1] *= rng.random(days - 1) > 0.1
    x_wins = rng.binomial(x_trials, rate + difference * rng.choice([-1.5, 0, 1.5]))
    y_wins = rng.binomial(y_trials, rate)
    periods = [{"x": x, "y": y} for x, y in zip(tallies(x_wins, x_trials), tallies(y_wins, y_trials))]
    looks = run("() => stop.monitor(periods, gap, alpha)", periods=periods, gap=difference, alpha=alpha)

    result = sequential.monitor(x_wins, x_trials, y_wins, y_trials, difference=difference, alpha=alpha)
    assert (looks[-1]["verdict"], len(looks)) == (result.verdict, result.looks)
    for ours, true in (("low", result.low), ("high", result.high), ("pValue", result.p_value)):
        assert [look[ours] for look in looks] == pytest.approx(true, rel=1e-8, abs=1e-14)


@pytest.mark.parametrize("x_wins", [500, 505, 512, 530])
def test_the_wait_for_a_verdict_is_that_of_a_log_that_goes_on_alike(run, x_wins):
    rows = [[x_wins] * 400, [10_000] * 400, [500] * 400, [10_000] * 400]
    variance = (x_wins * (10_000 - x_wins) + 500 * 9500) / 10_000**3
    code = "() => [gap, 0.001].map((each) => stop.growthNeeded(each, variance, 0.002, 0.05))"
    likely, longest = run(code, gap=(x_wins - 500) / 10_000, variance=variance)
    looks = sequential.monitor(*rows, difference=0.002).looks
    assert likely == pytest.approx(looks, rel=0.02, abs=1)
    assert looks <= longest


def test_counts_as_they_are_written(run):
    same = ["1625", "1,625", "1.625", "1 625", "1\u202f625", "1'625", "1,625.00", "1.625,0", "1625.0"]
    same += ["1625,00", "1.625E+03", "+1625", " 1625 ", "１６２５"]
    others = {"1,00,000": 100_000, "1,000,000": 10**6, "0": 0, "1e6": 10**6}
    unreadable = [
        "",
        "12.5",
        "0.125",
        "1,62",
        "-3",
        "5%",
        "3/4",
        "1.2K",
        "$12",
        "0x10",
        "1e400",
        "01.03.2026",
    ]
    texts = [*same, *others, *unreadable]
    read = run("() => texts.map((text) => counts.isCount(text) ? counts.readCount(text) : null)", texts=texts)
    assert dict(zip(texts, read)) == dict.fromkeys(same, 1625) | others | dict.fromkeys(unreadable)
