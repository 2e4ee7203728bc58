"""Run a simulation in chunks, with one result for one seed on any number of threads, and average the runs."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numba
import numpy as np

from bdlib import _checks
from bdlib._types import Estimate, Floats, Generator, Seed, T

MAX_RUNS = 10**9
MAX_DRAWS = 10**11  # in one call: up to about an hour of one core
DRAWS_PER_CHUNK = 500_000  # some milliseconds, so Ctrl-C never waits long for a chunk to end
RUNS_PER_CHUNK = 50_000
MAX_THREADS = 1024
UNSEEN_RUNS = 2  # as in the interval of Agresti and Coull for a proportion
INSTEAD = "use fewer runs or a smaller problem"


def generator(rng: Seed) -> Generator:
    """The generator that `rng=` stands for."""
    if isinstance(rng, Generator):
        return rng
    is_seed = isinstance(rng, int | np.integer) and not isinstance(rng, bool) and rng >= 0
    if not is_seed:
        raise TypeError(f"rng must be a seed (an int, at least 0) or a numpy.random.Generator, not {rng!r}")
    return np.random.default_rng(rng)


def track(steps: Iterable[T], progress: bool) -> Iterable[T]:
    """The same steps, with a progress bar if one is wanted."""
    if not _checks.flag("progress", progress):
        return steps
    from tqdm.auto import tqdm  # slow to import, and seldom needed

    return tqdm(steps)


def chunks(
    play: Callable[..., T], runs: int, draws: float, rng: Seed, threads: int | None, progress: bool
) -> Iterator[T]:
    """Yield ``play(generator, runs_in_chunk)`` for each chunk, in order.

    `draws` is about how many random numbers one run needs. It alone fixes the chunks, and each chunk has a
    generator of its own, so the number of threads cannot change the result.
    """
    runs = _checks.whole("runs", runs, 2, MAX_RUNS)
    _checks.within_limit(f"the number of random draws in {runs:,} runs", runs * draws, MAX_DRAWS, INSTEAD)
    usable_cores = numba.config.NUMBA_DEFAULT_NUM_THREADS  # type: ignore[attr-defined]
    workers = usable_cores if threads is None else _checks.whole("threads", threads, 1, MAX_THREADS)
    size = max(1, min(int(DRAWS_PER_CHUNK / max(draws, 1)), RUNS_PER_CHUNK))
    parent = Generator(np.random.SFC64(generator(rng).integers(2**63, size=2)))  # NumPy's quickest bits
    waiting: deque[Future[T]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for done in track(range(0, runs, size), progress):
            waiting.append(pool.submit(play, parent.spawn(1)[0], min(size, runs - done)))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def average(batches: Iterable[Floats], bounds: tuple[float, float] | None = None) -> Estimate:
    """The mean and standard error of independent values that arrive in batches.

    A rare value that no run met moves the true mean, and leaves no trace in the spread. If `bounds` holds the
    least and the most that a value can be, the spread counts two more runs at the further of them.
    """
    runs, mean, squares, _ = _tally(batches)
    if bounds is not None:
        low, high = bounds
        squares += UNSEEN_RUNS * max(mean - low, high - mean) ** 2
    return Estimate(mean, math.sqrt(squares / (runs - 1) / runs))


def average_with_tail(batches: Iterable[Floats], worst: float = 1, tail_end: float = 1) -> Estimate:
    """The mean loss. Its bar counts one more run like the worst, and at least one pull above the mean.

    `worst` is a loss that a run is known to be able to reach, even if none does.

    If runs may lose over x with a chance of order 1 / x, up to `tail_end`, each factor of e beyond the worst
    run holds as much of the mean as that run does. The bar then counts one more for each.
    """
    runs, mean, squares, largest = _tally(batches)
    worst = max(worst, largest)
    unseen_runs = 1 + math.log(max(tail_end / worst, 1))
    hidden = unseen_runs * (max(worst - mean, 1) / runs) ** 2
    return Estimate(mean, math.sqrt(squares / (runs - 1) / runs + hidden))


def _tally(batches: Iterable[Floats]) -> tuple[int, float, float, float]:
    """The values' number, their mean, the sum of their squared deviations, and the largest. No batch is kept."""
    count, mean, squares, largest = 0, 0.0, 0.0, -math.inf
    for batch in batches:
        shift = batch.mean() - mean
        share = len(batch) / (count + len(batch))
        squares += len(batch) * batch.var() + count * share * shift**2
        mean += share * shift
        count += len(batch)
        largest = max(largest, batch.max())
    return count, float(mean), squares, largest
