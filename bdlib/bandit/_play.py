"""The policies at play. Each function returns a score for each run, whose mean is the loss.

A wrong choice can be too rare for any run to meet, and yet cost so much that it carries the loss. So a policy
that knows both distributions is scored by its chance of error, given what it saw, and not by the outcome.
"""

from typing import NamedTuple

import numpy as np
import scipy

from bdlib._compile import kernel
from bdlib._types import Floats, Generator
from bdlib.bandit._information import Arm
from bdlib.distributions import Normal

CERTAIN = 40.0  # log odds from which a policy all but never returns to doubt


class Law(NamedTuple):
    """An arm as numba sees it. An `sd` of 0 marks a Bernoulli arm, which pays below its `threshold`."""

    mean: float
    sd: float
    threshold: float = 0.0


def laws(good: Arm, bad: Arm) -> tuple[Law, Law]:
    """The arms, for the kernels. No policy cares where zero lies, and rounding does, so it moves to bad."""
    if isinstance(good, Normal) and isinstance(bad, Normal):
        return Law(good.mean - bad.mean, good.sd), Law(0.0, bad.sd)
    thresholds = scipy.special.ndtri([good.mean, bad.mean]).tolist()
    return Law(good.mean, 0.0, thresholds[0]), Law(bad.mean, 0.0, thresholds[1])


@kernel
def reward(law: Law, noise: float) -> float:
    """What the arm pays, given a standard normal number."""
    if law.sd:
        return law.mean + law.sd * noise
    return 1.0 if noise < law.threshold else 0.0


@kernel
def log_ratio(good: Law, bad: Law, paid: float) -> float:
    """The evidence in a reward that it came from the bad arm, ln(f1 / f0)."""
    if good.sd:
        z_good = (paid - good.mean) / good.sd
        z_bad = (paid - bad.mean) / bad.sd
        return np.log(good.sd / bad.sd) + (z_good**2 - z_bad**2) / 2
    return np.log(bad.mean / good.mean if paid else (1 - bad.mean) / (1 - good.mean))


@kernel
def single_arm(bound: float, good: Law, bad: Law, horizon: int, rng: Generator, runs: int) -> Floats:
    """Each run tests the bad arm. The good arm would pay the same rewards exp(-evidence) times as often."""
    scores = np.empty(runs)
    for run in range(runs):
        evidence, pulls = 0.0, 0
        while evidence < bound and pulls < horizon:
            evidence += log_ratio(good, bad, reward(bad, rng.standard_normal()))
            pulls += 1
        after_wrong_switch = (horizon - pulls) * np.exp(-max(evidence, bound))
        scores[run] = (pulls + after_wrong_switch) / 2
    return scores


def fixed_size(pairs: int, good: Law, bad: Law, horizon: int, rng: Generator, runs: int) -> Floats:
    """Importance sampling: draw the lead between arms of equal mean, which is often small, and weight each run.

    The weight is how much more or less likely the real arms are to put the good one behind by that much.
    """
    gap = good.mean - bad.mean
    variance = good.sd**2 + bad.sd**2
    leads = rng.normal(0, np.sqrt(pairs * variance), runs)
    weights = np.exp(-gap * (abs(leads) + pairs * gap / 2) / variance)
    return pairs + (horizon - 2 * pairs) * weights / 2  # on equal arms it is behind half the time


@kernel
def sequential_pairs(
    bound: float, ranks: bool, unit: float, good: Law, bad: Law, horizon: int, rng: Generator, runs: int
) -> Floats:
    """Add up the differences, or with `ranks` their signs, to the `bound`. A lead of 1 is `unit` log odds."""
    scores = np.empty(runs)
    for run in range(runs):
        lead, pairs = 0.0, 0
        while abs(lead) < bound and pairs < horizon // 2:
            difference = reward(good, rng.standard_normal()) - reward(bad, rng.standard_normal())
            lead += np.sign(difference) if ranks else difference
            pairs += 1
        error = 1 / (1 + np.exp(unit * abs(lead)))
        scores[run] = pairs + (horizon - 2 * pairs) * error
    return scores


@kernel
def myopic(good: Law, bad: Law, horizon: int, rng: Generator, runs: int) -> Floats:
    """Each pull scores the chance that its arm is the worse."""
    scores = np.zeros(runs)
    for run in range(runs):
        log_odds = 0.0  # that the arms are as they really are
        for _ in range(horizon):
            scores[run] += 1 / (1 + np.exp(abs(log_odds)))
            if log_odds > 0 or (log_odds == 0 and rng.random() < 0.5):
                log_odds -= log_ratio(good, bad, reward(good, rng.standard_normal()))
            else:
                log_odds += log_ratio(good, bad, reward(bad, rng.standard_normal()))
            if log_odds > CERTAIN:
                break
    return scores


@kernel
def thompson(good: Law, bad: Law, horizon: int, rng: Generator, runs: int) -> Floats:
    """Count the pulls of arm 1, the bad one. The policy treats both arms alike."""
    pulls, totals = np.zeros((runs, 2)), np.zeros((runs, 2))
    draws = np.empty(2)
    sd = max(good.sd, bad.sd)
    for run in range(runs):
        for step in range(horizon):
            for arm in range(2):
                count, total = pulls[run, arm], totals[run, arm]
                if sd:
                    draws[arm] = total / count + sd / np.sqrt(count) * rng.standard_normal()
                else:
                    draws[arm] = rng.beta(1 + total, 1 + count - total)
            arm = step if sd and step < 2 else int(draws[1] > draws[0])
            pulls[run, arm] += 1
            totals[run, arm] += reward(bad if arm else good, rng.standard_normal())
    return pulls[:, 1]


@kernel
def ucb(good: Law, bad: Law, horizon: int, rng: Generator, runs: int) -> Floats:
    """Count likewise. The runs advance side by side, so that the processor can work on several at once."""
    pulls, totals = np.zeros((2, runs)), np.zeros((2, runs))
    advantage = np.empty(runs)  # of arm 1's upper confidence bound over arm 0's
    sd = max(good.sd, bad.sd) if good.sd else 0.5
    for step in range(horizon):
        bonus = sd * np.sqrt(2 * np.log(max(step, 1)))
        for run in range(runs):
            upper_0 = (totals[0, run] + bonus * np.sqrt(pulls[0, run])) / pulls[0, run]
            upper_1 = (totals[1, run] + bonus * np.sqrt(pulls[1, run])) / pulls[1, run]
            advantage[run] = upper_1 - upper_0
        for run in range(runs):
            if advantage[run] == 0:  # a coin settles a tie
                advantage[run] = rng.random() - 0.5
            arm = step if step < 2 else int(advantage[run] > 0)
            pulls[arm, run] += 1
            totals[arm, run] += reward(bad if arm else good, rng.standard_normal())
    return pulls[1]
