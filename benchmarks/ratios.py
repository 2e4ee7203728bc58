"""How many times as fast bdlib is as another way to the same answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from bdlib import Bernoulli, Beta, Estimate, Normal, allocation, bandit, sequential
from bdlib._simulation import average
from bdlib._types import Ints
from benchmarks import baselines
from benchmarks._timing import Call, duration, median_seconds, rounded

COLUMNS = ("Work", "Baseline", "`bdlib`", "Baseline's time", "Times as fast", "Target")
TESTS = {
    "normal": sequential.SPRT(Normal(0, 1), Normal(0.2, 1)),
    "Bernoulli": sequential.SPRT(Bernoulli(0.4), Bernoulli(0.5)),
}
LAST_STEP = 1000  # the rival's exact method needs one, so both sides get the same


@dataclass(frozen=True)
class Race:
    """Two calls that estimate one number. `threaded` says that ours takes `threads=`."""

    work: str
    against: str
    ours: Any
    theirs: Call
    target: float | None
    threaded: bool = False

    def check(self) -> None:
        """A ratio means nothing unless both sides get the same answer, to within their noise or 0.1%."""
        ours, theirs = _estimate(self.ours()), _estimate(self.theirs())
        allowed = 5 * math.hypot(ours.stderr, theirs.stderr) or 1e-3 * ours.mean
        if not abs(ours.mean - theirs.mean) <= allowed:
            raise AssertionError(f"{self.work}: bdlib gives {ours}, but {self.against} gives {theirs}")


def rows() -> Iterator[tuple[str, ...]]:
    for race in (*against_numpy(), *against_rival()):
        race.check()
        alone = [partial(race.ours, threads=1)] if race.threaded else []
        ours, theirs, *one = median_seconds(race.ours, race.theirs, *alone)
        ratio = rounded(theirs / ours) + "".join(f" ({rounded(theirs / time)})" for time in one)
        target = f"{race.target:,}{', missed' * (theirs / ours < race.target)}" if race.target else ""
        yield race.work, race.against, duration(ours), duration(theirs), ratio, target


def against_numpy(scale: float = 1) -> Iterator[Race]:
    """`scale` multiplies the numbers of runs."""
    rng, flat, runs = np.random.default_rng(0), Beta(1, 1), int(50_000 * scale)
    plan = allocation.optimize(1000).samples
    plain = partial(baselines.monte_carlo, plan, flat, runs, rng)
    yield Race("Exact `utility`", "NumPy estimate", partial(allocation.utility, plan), plain, 1000)
    yield Race("Certified `optimize`", "NumPy estimate", _certified_utility, plain, 1)
    ours = partial(allocation.simulate, plan, runs=runs, rng=0)
    yield Race("`allocation.simulate`", "NumPy estimate", ours, plain, 2, True)
    clever = partial(baselines.best_counts, plan, flat, runs, rng)
    yield Race("`allocation.simulate`", "NumPy, with our short cut", ours, clever, 2, True)
    for name, test in TESTS.items():
        steps = partial(_mean_steps, test, 2 * runs)
        live = partial(baselines.live_runs, test, 2 * runs, rng)
        yield Race(f"`SPRT.simulate`, {name}", "NumPy over the live runs", steps, live, 3, True)
    coin = TESTS["Bernoulli"]
    z = np.log([(1 - coin.f1.mean) / (1 - coin.f0.mean), coin.f1.mean / coin.f0.mean])
    loop = partial(baselines.one_draw_a_step, z, coin.f0.mean, *coin.log_bounds, 2 * runs, rng)
    steps = partial(_mean_steps, coin, 2 * runs)
    yield Race("`SPRT.simulate`, Bernoulli", "numba, one draw a step", steps, loop, None, True)
    ours = partial(bandit.simulate, bandit.UCB(), Normal(0.2, 1), Normal(0, 1), 1000, runs=runs // 5, rng=0)
    together = partial(baselines.ucb, 0.2, 1000, runs // 5, rng)
    yield Race("`bandit.simulate`, UCB", "NumPy over the runs", ours, together, 2, True)
    visitors = np.full(20 * runs, 100)
    x_sales, y_sales = np.random.RandomState(0).binomial(visitors, 0.1, (2, len(visitors)))
    log = x_sales, visitors, y_sales, visitors
    yield Race("`monitor`", "NumPy, the gap alone", partial(_last_gap, log), partial(_numpy_gap, log), None)


def against_rival() -> Iterator[Race]:
    if not find_spec("sequential_analysis"):
        return
    from benchmarks import rival

    for name, test in TESTS.items():
        test = replace(test, max_steps=LAST_STEP)
        ours, theirs = partial(_exact_steps, test), partial(rival.exact, test)
        yield Race(f"`SPRT.exact`, {name}", "sequential-analysis", ours, theirs, 100)
    for name, test in TESTS.items():
        steps, slow = partial(_mean_steps, test, 2000), partial(rival.simulate, test, 2000)
        yield Race(f"`SPRT.simulate`, {name}", "sequential-analysis", steps, slow, 100, True)


def _certified_utility() -> float:
    plan = allocation.optimize(1000)
    return plan.utility if plan.certified else math.nan


def _mean_steps(test: sequential.SPRT, runs: int, threads: int | None = None) -> Estimate:
    return test.simulate(test.f0, runs=runs, rng=0, threads=threads).mean_steps


def _exact_steps(test: sequential.SPRT) -> float:
    return test.exact(test.f0).mean_steps


def _last_gap(log: tuple[Ints, ...]) -> float:
    result = sequential.monitor(*log, difference=1e-6)  # so small that every row is read
    return abs(result.low[-1] + result.high[-1]) / 2


def _numpy_gap(log: tuple[Ints, ...]) -> float:
    return abs(baselines.weighted_gaps(*log)[-1])


def _estimate(result: float | np.ndarray | Estimate) -> Estimate:
    if isinstance(result, np.ndarray):
        return average([result])
    return result if isinstance(result, Estimate) else Estimate(result, 0)
