"""The exact walks, against reference values and against sums over every path."""

import itertools
import math

import numpy as np
import pytest

from bdlib import Bernoulli, Normal
from bdlib.sequential import SPRT
from bdlib.sequential._exact import normal_walk
from tests.reference import SEQUENTIAL


@pytest.mark.parametrize("case", SEQUENTIAL["oc_gaussian"]["cases"])
def test_normal_reference(case):
    f0, f1, truth = (Normal(case[mean], case["sigma"]) for mean in ("mu0", "mu1", "mu"))
    result = SPRT(f0, f1, case["alpha_nominal"], case["beta_nominal"], case["max_steps"]).exact(truth)
    assert (result.p_reject, result.mean_steps) == pytest.approx((case["p_reject"], case["asn"]), rel=1e-9)


@pytest.mark.parametrize("case", SEQUENTIAL["oc_bernoulli"]["cases"])
def test_bernoulli_reference(case):
    f0, f1, truth = (Bernoulli(case[p]) for p in ("p0", "p1", "p"))
    result = SPRT(f0, f1, case["alpha_nominal"], case["beta_nominal"], case["max_steps"]).exact(truth)
    expected = case["p_reject"], case["asn"]
    assert (result.p_reject, result.mean_steps) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize("case", SEQUENTIAL["paired_sprt_exact"]["cases"])
def test_steps_of_the_rejecting_walks_give_the_reference_loss(case):
    kappa, bound, horizon = case["kappa"], case["logB"], case["N"]
    fate = normal_walk(-kappa, math.sqrt(2 * kappa), -bound, bound, horizon // 2)
    loss = fate.mean_steps + horizon * fate.p_reject - 2 * fate.reject_steps
    assert loss == pytest.approx(case["exact"]["loss"], rel=1e-8)


@pytest.mark.parametrize(
    "p0, p1", [(0.25, 0.75), (0.7, 0.3), (0.1, 0.4), (0, 0.3), (0.6, 1), (0.4, 0), (1, 0)]
)
@pytest.mark.parametrize("beta", [0.1, 0])
def test_bernoulli_is_run_summed_over_every_sequence(p0, p1, beta):
    test, p = SPRT(Bernoulli(p0), Bernoulli(p1), 0.1, beta, max_steps=8), 0.35
    totals = np.zeros(2)
    for sequence in itertools.product([0, 1], repeat=8):
        outcome, chance = test.run(sequence), p ** sum(sequence) * (1 - p) ** (8 - sum(sequence))
        totals += chance * np.array([outcome.decision == "reject", outcome.steps])
    result = test.exact(Bernoulli(p))
    assert (result.p_reject, result.mean_steps) == pytest.approx(totals, rel=1e-12)


@pytest.mark.parametrize("drift", [-0.4, -0.01, 0, 0.3])
def test_one_sided_walk_is_one_with_a_bound_out_of_reach(drift):
    far = normal_walk(drift, 1, -150, 3, 100)
    assert normal_walk(drift, 1, -math.inf, 3, 100) == pytest.approx(far, rel=1e-10)


def test_a_distant_max_steps_changes_nothing():
    assert normal_walk(-0.1, 1, -4, 7, 10**15) == pytest.approx(normal_walk(-0.1, 1, -4, 7, None), rel=1e-11)


def test_tiny_error_rates_keep_their_digits():
    """Far from the start the overshoot has a fixed law, so the error is proportional to alpha."""
    rates = [
        SPRT(Normal(0, 1), Normal(1, 1), a, 1e-9).exact(Normal(0, 1)).p_reject / a for a in (1e-12, 1e-90)
    ]
    assert rates[0] == pytest.approx(rates[1], rel=1e-8)


def test_tiny_steps_need_only_the_room_that_they_can_reach():
    result = SPRT(Normal(0, 1), Normal(1e-6, 1), max_steps=100).exact(Normal(0.1, 1))
    assert result.p_reject == pytest.approx((1 + math.erf((1 - 5e-6) / math.sqrt(2))) / 2, rel=1e-10)
    assert result.mean_steps == pytest.approx(100)


@pytest.mark.parametrize(
    "f0, f1, message",
    [
        (Normal(0, 1), Normal(0, 2), "one sd.*use simulate"),
        (Normal(0, 1), Normal(1e-4, 1), "limit of 1,000"),
        (Bernoulli(0.5), Bernoulli(0.50001), "limit.*SPRT.wald"),
        (Bernoulli(0), Bernoulli(1e-12), "limit"),
    ],
)
def test_refusals(f0, f1, message):
    with pytest.raises(ValueError, match=message):
        SPRT(f0, f1).exact(f0)
