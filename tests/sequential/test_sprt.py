"""Running, approximating and simulating Wald's test."""

import contextlib
import itertools
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, strategies as st
from scipy import integrate, optimize, stats

from bdlib import Bernoulli, Normal
from bdlib.sequential import SPRT, kl, neyman_pearson
from tests.reference import SEQUENTIAL

UNIT = Normal(0, 1), Normal(1, 1)
PAIRS = [UNIT, (Normal(1, 1), Normal(0, 2)), (Normal(0, 3), Normal(0, 1)), (Bernoulli(0.3), Bernoulli(0.1))]
rates, errors = st.integers(0, 20).map(lambda n: n / 20), st.floats(0.001, 0.4)


@pytest.mark.parametrize("case", SEQUENTIAL["wald_thresholds"]["cases"])
def test_bounds(case):
    bounds = SPRT(*UNIT, case["alpha"], case["beta"]).log_bounds
    assert bounds == pytest.approx((case["logA"], case["logB"]), rel=1e-14, abs=0)


def test_path_is_the_log_likelihood_ratio():
    x = [0.3, 1.2, -0.4, 0.9]
    outcome = SPRT(Normal(1, 1), Normal(0, 2)).run(x)
    assert outcome.path == pytest.approx(np.cumsum(stats.norm.logpdf(x, 0, 2) - stats.norm.logpdf(x, 1, 1)))
    assert (outcome.decision, outcome.steps, outcome.truncated) == ("undecided", 4, False)


def test_large_means_do_not_cancel():
    assert SPRT(Normal(1e12, 1), Normal(1e12 + 1, 1)).run([1e12 + 2]).path == pytest.approx([1.5])


@pytest.mark.parametrize(
    "p0, p1, max_steps, observations, expected",
    [
        (0.25, 0.75, None, [1, 1, 1], ("reject", 2, False)),
        (0.25, 0.75, 2, [0, 0, 1], ("accept", 2, False)),
        (0.3, 0.7, 2, [1, 0], ("accept", 2, True)),
        (0.7, 0.3, 2, [1, 0], ("accept", 2, True)),
        (0.3, 0.7, 3, [1, 0, 1, 0], ("reject", 3, True)),
        (0.3, 0.7, 3, [1, 0], ("undecided", 2, False)),
        (0.3, 0.7, None, [], ("undecided", 0, False)),
        (0.4, 0.6, None, [1] * 100, ("reject", 6, False)),
        (0, 0.1, None, [0, 1], ("reject", 2, False)),
        (0, 1, None, [0, 1], ("accept", 1, False)),
    ],
)
def test_decisions(p0, p1, max_steps, observations, expected):
    outcome = SPRT(Bernoulli(p0), Bernoulli(p1), 0.1, 0.1, max_steps).run(observations)
    assert (outcome.decision, outcome.steps, outcome.truncated) == expected


def test_landing_on_a_bound_counts_everywhere():
    test = SPRT(Bernoulli(0.25), Bernoulli(0.75), 0.1, 0.1)
    assert test.exact(Bernoulli(1)).mean_steps == 2
    assert set(test.simulate(Bernoulli(1), runs=5, rng=0).steps) == {2}
    for p in (0, 0.25, 0.4, 0.5, 0.5 + 1e-9, 0.9, 1):  # no overshoot, so Wald's formulas are exact
        wald, exact = test.wald(Bernoulli(p)), test.exact(Bernoulli(p))
        assert (wald.p_reject, wald.mean_steps) == pytest.approx(
            (exact.p_reject, exact.mean_steps), rel=1e-10
        )


@pytest.mark.parametrize("f0, f1", PAIRS)
def test_wald_is_equations_3_and_4(f0, f1):
    test = SPRT(f0, f1, 0.01, 0.2)
    low, high = test.log_bounds
    for truth, p_reject, drift in [(f0, 0.01, -kl(f0, f1)), (f1, 0.8, kl(f1, f0))]:
        expected, result = (p_reject, (p_reject * high + (1 - p_reject) * low) / drift), test.wald(truth)
        assert (result.p_reject, result.mean_steps) == pytest.approx(expected, rel=1e-11)


def test_wald_at_a_third_normal_by_quadrature():
    def average(function):
        def weighted(x):
            return function(stats.norm.logpdf(x, 0, 2) - stats.norm.logpdf(x, 1, 1)) * stats.norm.pdf(
                x, 0.7, 1.1
            )

        return integrate.fixed_quad(weighted, -25, 25, n=300)[0]

    h = optimize.brentq(lambda h: average(lambda z: np.exp(h * z)) - 1, 0.01, 0.8)
    p_reject = 1 / (1 + 19**h)
    result = SPRT(Normal(1, 1), Normal(0, 2)).wald(Normal(0.7, 1.1))
    assert result.p_reject == pytest.approx(p_reject)
    assert result.mean_steps == pytest.approx((2 * p_reject - 1) * math.log(19) / average(lambda z: z))


@pytest.mark.parametrize("offset", [0, 1e-15, -1e-10, 1e-7])
def test_wald_without_drift(offset):
    result = SPRT(*UNIT).wald(Normal(0.5 + offset, 1))
    assert (result.p_reject, result.mean_steps) == pytest.approx((0.5, math.log(19) ** 2))


def test_wald_one_sided():
    test = SPRT(*UNIT, 0.05, 0, max_steps=100)
    result = test.wald(UNIT[1])
    assert (result.p_reject, result.mean_steps) == pytest.approx((1, 2 * math.log(20)))
    with pytest.raises(ValueError, match="use exact"):  # nearly every such test runs to the end
        test.wald(UNIT[0])


def test_wald_refuses_a_test_that_is_cut_short():
    test = SPRT(Bernoulli(0.5), Bernoulli(0.55), 0.001, 0.2, max_steps=100)
    assert test.exact(test.f0).p_reject == pytest.approx(0.308, abs=0.001)
    with pytest.raises(ValueError, match="max_steps=100 .* use exact"):
        test.wald(test.f0)


@pytest.mark.parametrize(
    "f0, f1", [UNIT, (Bernoulli(0.4), Bernoulli(0.6)), (Bernoulli(0.001), Bernoulli(0.05))]
)
@pytest.mark.parametrize("share", [-0.01, 0, 0.25, 0.5, 1, 2])
def test_wald_answers_only_where_the_cut_off_changes_nothing(f0, f1, share):
    mean = f0.mean + share * (f1.mean - f0.mean)
    truth = Normal(mean, 1) if f0 == UNIT[0] else Bernoulli(mean)
    endless, answered = SPRT(f0, f1, 0.01, 0.1), 0
    for max_steps in 2 ** np.arange(18):
        test = SPRT(f0, f1, 0.01, 0.1, max_steps)
        with contextlib.suppress(ValueError):
            assert test.wald(truth) == endless.wald(truth)
            assert test.exact(truth).p_reject == pytest.approx(endless.exact(truth).p_reject, abs=2e-4)
            assert test.exact(truth).mean_steps == pytest.approx(endless.exact(truth).mean_steps, rel=1e-3)
            answered += 1
    assert 0 < answered < 18


def test_sds_that_differ_by_rounding_are_one_sd():
    f0, clean, rounded = Normal(0, 0.3), Normal(1, 0.3), Normal(1, 0.1 * 3)
    assert SPRT(f0, rounded).exact(f0) == SPRT(f0, clean).exact(f0)
    assert neyman_pearson(f0, rounded) == neyman_pearson(f0, clean)
    with pytest.raises(ValueError, match="must differ"):
        SPRT(Bernoulli(0.3), Bernoulli(0.1 * 3))


@given(st.lists(st.booleans(), max_size=30), st.none() | st.integers(1, 12))
def test_a_generator_is_drawn_until_the_test_stops_and_no_more(observations, max_steps):
    for test in (SPRT(Bernoulli(0.3), Bernoulli(0.7), max_steps=max_steps), SPRT(*UNIT, max_steps=max_steps)):
        source = (x for x in observations)
        lazy, whole = test.run(source), test.run(observations)
        assert (lazy.decision, lazy.truncated, list(lazy.path)) == (
            whole.decision,
            whole.truncated,
            list(whole.path),
        )
        assert list(source) == observations[lazy.steps :]


def test_a_rare_error_is_found():
    test = SPRT(Bernoulli(0.4), Bernoulli(0.6), 1e-5, 0.05)
    estimate = test.simulate(test.f0, runs=10_000, rng=0).p_reject
    assert estimate.stderr < 1e-7
    assert abs(estimate.mean - test.exact(test.f0).p_reject) < 3 * estimate.stderr


def test_tilted_walks_agree_with_counting_at_unequal_variances():
    test, truth = SPRT(Normal(1, 1), Normal(0, 2), 0.01, 0.01), Normal(0.9, 1.05)
    counted, tilted = (test.simulate(truth, runs=runs, rng=0).p_reject for runs in (400_000, 2000))
    assert tilted.mean * 2000 < 50 and tilted.stderr < 0.1 * tilted.mean
    assert abs(counted.mean - tilted.mean) < 3 * math.hypot(counted.stderr, tilted.stderr)


@pytest.mark.parametrize(
    "test, truth",
    [
        (SPRT(*UNIT), Normal(0.4, 1)),
        (SPRT(*UNIT, 1e-6, 1e-6), UNIT[1]),
        (SPRT(*UNIT, 1e-6, 1e-6, max_steps=40), UNIT[0]),
        (SPRT(*UNIT, 1e-3, 0, max_steps=200), UNIT[0]),
        (SPRT(Bernoulli(0.4), Bernoulli(0.6), 1e-5, 0.05), Bernoulli(0.4)),
        (SPRT(Bernoulli(0.0001), Bernoulli(0.1), 0.2, 0.2), Bernoulli(0.0001)),
        (SPRT(Bernoulli(0), Bernoulli(0.1)), Bernoulli(0.0001)),
    ],
)
def test_error_bars_cover_the_truth(test, truth):
    exact, results = test.exact(truth), [test.simulate(truth, runs=500, rng=seed) for seed in range(200)]
    for name in ("p_reject", "mean_steps"):
        estimates = [getattr(result, name) for result in results]
        covered = [abs(each.mean - getattr(exact, name)) <= 2 * each.stderr for each in estimates]
        assert np.mean(covered) >= 0.91, name  # 0.954, less three standard errors


@pytest.mark.parametrize(
    "test, truth",
    [
        (SPRT(*UNIT), Normal(0.3, 1.5)),
        (SPRT(Normal(2, 3), Normal(1, 3), 0.05, 0, 60), Normal(1.6, 3)),
        (SPRT(Bernoulli(0.1), Bernoulli(0.2), 0.01, 0.2), Bernoulli(0.15)),
        (SPRT(Bernoulli(0.3), Bernoulli(0.7), max_steps=6), Bernoulli(0.5)),
        (SPRT(Bernoulli(0), Bernoulli(0.1)), Bernoulli(0.02)),
    ],
)
def test_simulation_agrees_with_exact(test, truth):
    simulated, exact = test.simulate(truth, runs=100_000, rng=1), test.exact(truth)
    assert abs(simulated.p_reject.mean - exact.p_reject) < 4 * simulated.p_reject.stderr
    assert abs(simulated.mean_steps.mean - exact.mean_steps) < 4 * simulated.mean_steps.stderr
    assert simulated.mean_steps.mean == pytest.approx(simulated.steps.mean())


@pytest.mark.parametrize("p", [0.001, 1 / 256, 1.5 / 256, 0.5, 0.999])
def test_simulated_rates_are_not_rounded_to_a_byte(p):
    rare = min(p, 1 - p)  # the test below ends on the first outcome of the rarer kind, or after 50 steps
    test = SPRT(Bernoulli(round(p)), Bernoulli(p), 1e-100, 0, max_steps=50)
    simulated = test.simulate(Bernoulli(p), runs=100_000, rng=1).mean_steps
    assert abs(simulated.mean - (1 - (1 - rare) ** 50) / rare) < 4 * simulated.stderr


def test_memory_does_not_grow_with_the_steps():
    def peak(steps):
        test = SPRT(*UNIT, 0.05, 0, max_steps=steps)
        tracemalloc.start()
        longest = test.simulate(UNIT[0], runs=10, rng=1).steps.max()
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert longest == steps
        return used

    peak(10)  # compiles
    assert peak(10**6) < peak(10) + 100_000  # one stored path would take 8,000,000 bytes


def test_simulation_agrees_with_run_at_unequal_variances():
    test = SPRT(Normal(1, 1), Normal(0, 2))
    steps = [test.run(x).steps for x in np.random.default_rng(0).normal(0.7, 1.3, (3000, 200))]
    simulated = test.simulate(Normal(0.7, 1.3), runs=100_000, rng=1)
    assert abs(np.mean(steps) - simulated.mean_steps.mean) < 4 * stats.sem(steps)


def test_threads_change_nothing():
    one, two = (SPRT(*UNIT).simulate(UNIT[0], runs=200_000, rng=3, threads=threads) for threads in (1, 2))
    assert (one.p_reject, one.mean_steps) == (two.p_reject, two.mean_steps)
    assert (one.steps == two.steps).all()


@given(rates, rates, rates, errors, errors)
def test_swapping_the_hypotheses_mirrors_the_test(p0, p1, p, alpha, beta):
    assume(p0 != p1)
    one = SPRT(Bernoulli(p0), Bernoulli(p1), alpha, beta).exact(Bernoulli(p))
    other = SPRT(Bernoulli(p1), Bernoulli(p0), beta, alpha).exact(Bernoulli(p))
    assert (one.p_reject + other.p_reject, one.mean_steps) == pytest.approx((1, other.mean_steps), rel=1e-11)


@given(st.floats(0.1, 4), errors, errors)
def test_equations_1_to_3_hold_for_the_true_errors(gap, alpha, beta):
    test = SPRT(Normal(0, 1), Normal(gap, 1), alpha, beta)
    null, (low, high) = test.exact(test.f0), test.log_bounds
    alpha, beta = null.p_reject, 1 - test.exact(test.f1).p_reject
    assert beta <= math.exp(low) * (1 - alpha) and alpha <= (1 - beta) / math.exp(high)
    assert null.mean_steps >= SPRT(test.f0, test.f1, alpha, beta).wald(test.f0).mean_steps


@pytest.mark.parametrize(
    "family",
    [
        [
            Normal(*both)
            for both in [(0, 1), (1e-40, 1), (1e50, 1e-50), (-1e50, 1e-50), (0, 1e50), (0, 1 + 1e-13)]
        ],
        [Bernoulli(p) for p in (0, 1e-90, 0.5, 0.5 + 1e-13, 1 - 1e-13, 1)],
    ],
)
@pytest.mark.parametrize("beta, max_steps", [(0.05, None), (0, 20), (1e-300, 3)])
def test_extremes_give_an_answer_or_say_what_to_use(family, beta, max_steps):
    for (f0, f1), truth in itertools.product(itertools.permutations(family, 2), family):
        test = SPRT(f0, f1, 0.05, beta, max_steps)
        for method in (test.wald, test.exact, lambda truth, test=test: test.simulate(truth, runs=2, rng=0)):
            try:
                result = method(truth)
            except ValueError as error:
                assert "use " in str(error)
            else:
                assert 0 <= getattr(result.p_reject, "mean", result.p_reject) <= 1
                assert getattr(result.mean_steps, "mean", result.mean_steps) >= 0


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: SPRT(*UNIT, 0.6, 0.6), "bounds would cross"),
        (lambda: SPRT(UNIT[0], UNIT[0]), "must differ"),
        (lambda: SPRT(UNIT[0], Bernoulli(0.5)), "f1 must be a Normal"),
        (lambda: SPRT(*UNIT, alpha=0), "alpha must be"),
        (lambda: SPRT(*UNIT, beta=0), "give max_steps"),
        (lambda: SPRT(*UNIT, max_steps=2.5), "max_steps must be a whole number"),
        (lambda: SPRT(*UNIT).run([0.1, math.nan]), "position 1 is missing"),
        (lambda: SPRT(*UNIT).exact(0.5), "truth must be a Normal"),
        (lambda: SPRT(*PAIRS[3]).run([0, 1, 2]), "position 2 is 2"),
        (lambda: SPRT(*PAIRS[3]).run(iter([0, 0, "1"])), "position 2 is the text '1'"),
        (lambda: SPRT(*UNIT).simulate(UNIT[0], runs=10**9, rng=0), "runs.*limit"),
        (lambda: SPRT(UNIT[0], Normal(1e-6, 1)).simulate(UNIT[0], runs=2, rng=0), "limit"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
