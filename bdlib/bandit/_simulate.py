"""Estimate the loss of any policy by playing it against two arms."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bdlib import _checks
from bdlib._simulation import MAX_THREADS, average, average_with_tail, chunks, generator, track
from bdlib._types import Estimate, Floats, Generator, Ints, Seed
from bdlib.bandit._information import Arm, checked_gap
from bdlib.bandit._play import laws
from bdlib.bandit._policies import UCB, Policy, Thompson
from bdlib.distributions import Normal

Rule = Callable[[Ints, Floats, Generator], int]

MAX_HORIZON = 10**7
MAX_RULE_PULLS = 10**8


def simulate(
    policy: Policy | Rule,
    good: Arm,
    bad: Arm,
    horizon: int,
    *,
    runs: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate the loss of a policy: how often it pulls the worse arm, wherever that lies (Chapters 8 to 13).

    The error bar allows for mistakes too rare for any run to meet. A policy that knows both distributions is
    scored by its chance of error, so every run carries its share of them. `Thompson`, `UCB` and your own
    function are scored by counting pulls, and their bars are widened by what such mistakes could hide. For
    your own function that is about horizon / runs, since it might lose every pull. A policy with a stated
    `alpha` has a bar of at least about alpha * horizon / runs.

    Parameters
    ----------
    policy
        One of this package's policies, or your own function ``(pulls, totals, rng) -> 0 or 1``. That is
        given two arrays, each arm's pulls and total reward so far, and runs on one thread at Python's speed.
    good
        The arm with the higher mean, `Normal` or `Bernoulli`. `FixedSize`, `Wald` and `Ranks` need a `Normal`.
    bad
        The other arm, of the same family.
    horizon
        All pulls, at most 10,000,000.
    runs
        At least 2. They may make 1e11 pulls in all, or 1e8 with your own function.
    rng
        A seed, or a NumPy generator.
    threads
        None uses every core. The result does not depend on it.
    progress
        Whether to show a progress bar.

    Returns
    -------
    Estimate
        The expected pulls of the worse arm, and the standard error.

    Examples
    --------
    >>> from bdlib.bandit import Myopic
    >>> simulate(Myopic(), Normal(1, 1), Normal(0, 1), 10, runs=100_000, rng=1)
    Estimate(mean=1.88, stderr=0.0027)
    """
    checked_gap(good, bad)
    horizon = _checks.whole("horizon", horizon, 2, MAX_HORIZON)
    if isinstance(policy, Policy):
        kernel, pulls = policy._tuned(good, bad, horizon)
        play = partial(kernel, *laws(good, bad), horizon)
        scores = chunks(play, runs, min(pulls, horizon), rng, threads, progress)
        can_be_misled = isinstance(policy, Thompson | UCB)  # for any time up to the horizon, by a bad start
        # On distant arms few runs stop close to the bound, yet they carry most of a stated risk.
        risk = getattr(policy, "alpha", None) or 0
        return average_with_tail(scores, max(risk * horizon, 1), tail_end=horizon if can_be_misled else 1)
    if not callable(policy) or isinstance(policy, type):
        raise TypeError(f"policy must be a function, or one like Wald() with its brackets, not {policy!r}")
    limit = MAX_RULE_PULLS // horizon
    runs = _checks.whole("runs", runs, 2, limit, "your own function may make 1e8 pulls in all")
    _checks.whole("threads", 1 if threads is None else threads, 1, MAX_THREADS)
    source = generator(rng)
    losses = (np.array([_follow(policy, good, bad, horizon, source)]) for _ in track(range(runs), progress))
    return average(losses, bounds=(0, horizon))


def _follow(rule: Rule, good: Arm, bad: Arm, horizon: int, rng: Generator) -> int:
    """The pulls of the worse arm in one run of a rule written in Python. A coin decides which arm that is."""
    worse = rng.integers(2)
    pulls, totals = np.zeros(2, dtype=np.int64), np.zeros(2)
    for _ in range(horizon):
        choice = rule(pulls.copy(), totals.copy(), rng)
        if np.ndim(choice) or choice not in (0, 1):
            raise ValueError(f"policy must return the arm 0 or 1, not {choice!r}, as it did at pulls={pulls}")
        arm = int(choice)
        law = bad if arm == worse else good
        pulls[arm] += 1
        totals[arm] += rng.normal(law.mean, law.sd) if isinstance(law, Normal) else rng.random() < law.p
    return pulls[worse]
