import math
from functools import cache
from statistics import NormalDist

import numpy as np
import pytest
from scipy import integrate, special, stats

from bdlib import Bernoulli, Normal
from bdlib.bandit import (
    UCB,
    FixedSize,
    Myopic,
    Ranks,
    SingleArm,
    Thompson,
    Wald,
    fixed_size,
    pair_information,
    simulate,
    single_arm,
    sprt,
    win_probability,
)
from bdlib.sequential import SPRT
from tests.reference import SEQUENTIAL

GOOD, BAD = Normal(3.5, 1), Normal(3, 1)
WIDE = Normal(3, 2)
POLICIES = [SingleArm(), FixedSize(), Wald(), Ranks(), Myopic(), Thompson(), UCB()]


def assert_agrees(estimate, exact, within=0.01):
    assert abs(estimate.mean - exact) < 4 * estimate.stderr < 4 * within * exact


@pytest.mark.parametrize("arms", [(GOOD, BAD), (Bernoulli(0.3), Bernoulli(0.1))])
@pytest.mark.parametrize("alpha", [None, 0.3])
def test_single_arm(arms, alpha):
    test = SPRT(*arms, alpha or single_arm(*arms, 100).nominal_alpha, 0, max_steps=100)
    exact = (100 - test.exact(arms[0]).mean_steps + test.exact(arms[1]).mean_steps) / 2
    assert_agrees(simulate(SingleArm(alpha), *arms, 100, runs=20_000, rng=1), exact)


@pytest.mark.parametrize("bad", [BAD, WIDE])
@pytest.mark.parametrize(("pairs", "alpha"), [(None, None), (3, 0.001)])
def test_pairs(bad, pairs, alpha):
    kappa = pair_information(GOOD, bad)
    exact = fixed_size(kappa, 101, pairs=pairs).loss
    assert_agrees(simulate(FixedSize(pairs), GOOD, bad, 101, runs=20_000, rng=2), exact)
    exact = sprt(kappa, 101, alpha=alpha).loss
    assert_agrees(simulate(Wald(alpha), GOOD, bad, 101, runs=20_000, rng=3), exact)


def test_ranks_against_the_reference():
    case = SEQUENTIAL["dp_rank"]["cases"][2]
    good = Normal(math.sqrt(2) * stats.norm.ppf(case["p0"]), 1)
    estimate = simulate(Ranks(), good, Normal(0, 1), case["N"], runs=40_000, rng=4)
    assert_agrees(estimate, case["best_constant_loss"])
    assert estimate == simulate(
        Ranks(case["best_constant_lead"]), good, Normal(0, 1), 100, runs=40_000, rng=4
    )


def test_a_lead_of_one_is_a_single_duel():
    exact = 1 + 98 * (1 - win_probability(GOOD, WIDE))
    assert_agrees(simulate(Ranks(1), GOOD, WIDE, 100, runs=1000, rng=5), exact)


@pytest.mark.parametrize("case", SEQUENTIAL["feldman_gaussian"]["cases"][:2])
def test_myopic_on_normal_arms(case):
    estimate = simulate(Myopic(), Normal(case["Delta"], 1), Normal(0, 1), case["N"], runs=15_000, rng=6)
    assert_agrees(estimate, case["loss"])


@pytest.mark.parametrize("case", SEQUENTIAL["dp_two_armed_bernoulli"]["cases"])
def test_myopic_on_bernoulli_arms(case):
    arms = Bernoulli(case["p_good"]), Bernoulli(case["p_bad"])
    assert_agrees(simulate(Myopic(), *arms, case["N"], runs=20_000, rng=7), case["myopic_loss"])


def test_myopic_uses_unequal_variances():
    """The second pull errs with the Bayes error of one observation."""
    overlap = integrate.quad(lambda x: min(NormalDist(3.5, 1).pdf(x), NormalDist(3, 2).pdf(x)), -20, 20)[0]
    assert_agrees(simulate(Myopic(), GOOD, WIDE, 2, runs=100_000, rng=8), 1 / 2 + overlap / 2)


@cache
def thompson_picks_second(wins_0, losses_0, wins_1, losses_1):
    """P(one beta exceeds another), as a finite sum."""
    a, b, c, d = 1 + wins_0, 1 + losses_0, 1 + wins_1, 1 + losses_1
    i = np.arange(c)
    return np.sum(special.beta(a + i, b + d) / ((d + i) * special.beta(1 + i, d) * special.beta(a, b)))


def ucb_picks_second(wins_0, losses_0, wins_1, losses_1):
    pulls = np.array([wins_0 + losses_0, wins_1 + losses_1])
    if not pulls.all():
        return float(pulls[0] > 0)
    scores = np.array([wins_0, wins_1]) / pulls + np.sqrt(np.log(pulls.sum()) / (2 * pulls))
    return (1 + np.sign(scores[1] - scores[0])) / 2


@pytest.mark.parametrize(
    ("policy", "second"), [(Thompson(), thompson_picks_second), (UCB(), ucb_picks_second)]
)
def test_learners_on_bernoulli_arms_by_enumeration(policy, second):
    @cache
    def loss(*record):
        if sum(record) == 10:
            return record[2] + record[3]
        chances = np.repeat([1 - second(*record), second(*record)], 2) * [0.7, 0.3, 0.4, 0.6]
        return sum(p * loss(*(record + step)) for p, step in zip(chances, np.eye(4, dtype=int)) if p)

    estimate = simulate(policy, Bernoulli(0.7), Bernoulli(0.4), 10, runs=200_000, rng=9)
    assert_agrees(estimate, loss(0, 0, 0, 0), 0.002)


def own_thompson(pulls, totals, rng):
    return np.argmax(rng.normal(totals / pulls, 2 / np.sqrt(pulls))) if pulls.all() else np.argmin(pulls)


def own_ucb(pulls, totals, rng):
    if not pulls.all():
        return np.argmin(pulls)
    return np.argmax(totals / pulls + 2 * np.sqrt(2 * np.log(pulls.sum()) / pulls))


@pytest.mark.parametrize(("policy", "own"), [(Thompson(), own_thompson), (UCB(), own_ucb)])
def test_learners_on_normal_arms_follow_their_stated_rules(policy, own):
    arms = Normal(5, 1), WIDE
    exact = simulate(policy, *arms, 20, runs=50_000, rng=10).mean
    assert_agrees(simulate(own, *arms, 20, runs=2000, rng=11), exact, 0.02)


def test_own_rule_on_bernoulli_arms():
    def stay_if_it_paid(pulls, totals, rng):
        choice = pulls[0] > 0 and totals[0] == 0
        pulls[:] = 99  # its own copy
        return choice

    estimate = simulate(stay_if_it_paid, Bernoulli(0.9), Bernoulli(0.2), 2, runs=15_000, rng=12)
    assert_agrees(estimate, 1 / 2 + (0.1 + 0.2) / 2)


def test_own_rule_cannot_know_where_the_better_arm_is():
    assert_agrees(simulate(lambda *_: 0, GOOD, BAD, 2, runs=4000, rng=13), 1, 0.02)


@pytest.mark.parametrize("policy", POLICIES)
def test_threads_and_origin_change_nothing(policy):
    one = simulate(policy, GOOD, BAD, 200, runs=8000, rng=14, threads=1)
    assert one == simulate(policy, Normal(1e15 + 0.5, 1), Normal(1e15, 1), 200, runs=8000, rng=14, threads=3)


@pytest.mark.parametrize("policy", POLICIES)
def test_extreme_arms(policy):
    assert simulate(policy, Normal(1e50, 1e-50), Normal(-1e50, 1e-50), 50, runs=100, rng=15).mean <= 1
    assert_agrees(simulate(policy, Normal(1e-300, 1e50), Normal(0, 1e50), 50, runs=4000, rng=16), 25, 0.02)


@pytest.mark.parametrize("policy", [SingleArm(), Myopic()])
def test_arms_that_give_themselves_away(policy):
    assert_agrees(simulate(policy, Bernoulli(1), Bernoulli(0), 50, runs=20_000, rng=17), 0.5)


def run(policy, good=GOOD, bad=BAD, horizon=10, runs=10):
    return simulate(policy, good, bad, horizon, runs=runs, rng=0)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: run(Wald), TypeError, "with its brackets"),
        (lambda: run("ucb"), TypeError, "policy must be"),
        (lambda: run(lambda *_: 2), ValueError, "policy must return the arm 0 or 1, not 2"),
        (lambda: run(lambda *_: None), ValueError, "not None"),
        (lambda: run(lambda pulls, *_: pulls), ValueError, "not array"),
        (lambda: run(lambda *_: 0, runs=10**8), ValueError, "1e8 pulls in all"),
        (lambda: run(UCB(), horizon=10**7, runs=10**6), ValueError, "beyond the limit"),
        (lambda: run(UCB(), horizon=10**8), ValueError, "horizon is 100,000,000, beyond the limit"),
        (lambda: run(UCB(), runs=1), ValueError, "runs must be"),
        (lambda: run(UCB(), BAD, GOOD), ValueError, "good must have a higher mean"),
        (lambda: run(FixedSize(6)), ValueError, "pairs is 6, beyond the limit of 5"),
        (lambda: Wald(0.5), ValueError, "alpha must be below 0.5"),
        (lambda: SingleArm(0), ValueError, "alpha must be"),
        (lambda: Ranks(2.5), ValueError, "lead must be a whole number"),
        (lambda: FixedSize(0), ValueError, "pairs must be a whole number, at least 1"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("policy", [FixedSize(), Wald(), Ranks()])
def test_pairs_need_normal_arms(policy):
    with pytest.raises(TypeError, match="good must be a Normal"):
        run(policy, Bernoulli(0.6), Bernoulli(0.4))
