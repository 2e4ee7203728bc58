"""The local tournament, played by individuals who draw real rewards."""

import math

import numpy as np
import scipy

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._simulation import average_with_tail, chunks
from bdlib._types import Estimate, Floats, Generator, Seed
from bdlib.bandit._information import Arm, win_probability
from bdlib.bandit._play import Law, laws, reward
from bdlib.tournament._chains import duel_log_odds
from bdlib.tournament._losses import checked_row

MAX_PULLS = 10**8  # that one run typically spends before a single type is left
DOUBLE_WIN = 1 / 16  # the share of upsets that win two duels: a rough upper value, from simulations


def simulate(
    size: int,
    good: Arm,
    bad: Arm,
    horizon: int,
    *,
    start: str = "blocks",
    runs: int,
    rng: Seed,
    threads: int | None = None,
    progress: bool = False,
) -> Estimate:
    """Estimate the loss of a row of individuals, which `local` gives for blocks (Chapter 12; RU section 6).

    In each generation everyone draws one reward, looks left or right at random, and takes that neighbour's
    type if the neighbour's reward is higher. Ties are broken at random; whoever looks off the end idles.

    The worse type may take over too rarely for any run to show it. From blocks, each generation is therefore
    scored by the chance that either type is the worse, given how far the border has moved. From a random
    start the pulls are counted, and the error bar is widened by what an unseen takeover could cost.

    Parameters
    ----------
    size
        The even number of individuals, at most `horizon` and at most 1,000,000.
    good
        The arm with the higher mean, `Normal` or `Bernoulli`.
    bad
        The other arm, of the same family.
    horizon
        All pulls, at most 1e15. A run may typically need up to 1e8 of them to come down to one type.
    start
        Half the row has each type: in two "blocks", or in "random" order.
    runs
        At least 2.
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
    >>> from bdlib import Bernoulli
    >>> simulate(10, Bernoulli(0.6), Bernoulli(0.4), 10_000, runs=10_000, rng=1)
    Estimate(mean=1281.1, stderr=0.94)
    """
    size, horizon = checked_row(size, horizon)
    win = win_probability(good, bad)
    shuffle = _checks.one_of("start", start, "blocks", "random") == "random"
    pulls = min(horizon, size**2 / max(2 * win - 1, 2 / size))
    _checks.within_limit("the number of pulls in a typical run", pulls, MAX_PULLS, "use a smaller size")
    costs = np.arange(size + 1.0) if shuffle else _expected_worse(size, win)

    def play(rng: Generator, runs: int) -> Floats:
        blocks = np.repeat(np.array([1, 0], np.int8), size // 2)
        rows = np.tile(blocks, (runs, 1))
        return _evolve(rng, rng.permuted(rows, axis=1) if shuffle else rows, *laws(good, bad), costs, horizon)

    estimate = average_with_tail(chunks(play, runs, pulls / 4, rng, threads, progress))
    hidden = horizon * min(_takeover(size, win), 1 / float(runs)) if shuffle else 0
    return Estimate(estimate.mean, math.hypot(estimate.stderr, hidden))


def _takeover(size: int, win: float) -> float:
    """A generous guess at the chance that the worse type takes over a shuffled row.

    It must gain size / 2 places. Each two take two upsets, as from blocks, or one reward that wins two duels.
    """
    upset = math.exp(-duel_log_odds(win))
    return (upset**2 + DOUBLE_WIN * upset) ** (size / 4)


def _expected_worse(size: int, win: float) -> Floats:
    """For each count of the worse type, its expected count to someone who sees only where the border is."""
    worse = np.arange(size + 1)
    lead = size // 2 - worse
    mistaken = scipy.special.expit(-lead * duel_log_odds(win))  # the chance given to the types being swapped
    return (1 - mistaken) * worse + mistaken * (size - worse)


@kernel
def _evolve(rng: Generator, rows: np.ndarray, good: Law, bad: Law, costs: Floats, horizon: int) -> Floats:
    """The score of each row, if a generation with k of the worse type costs ``costs[k]``.

    An entry of a row is 1 for the better type and 0 for the worse.
    """
    runs, size = rows.shape
    scores = np.zeros(runs)
    fitness = np.empty(size)
    border = np.empty(size, np.int64)  # only a reward next to the other type can matter, so draw no others
    parents = np.empty(size, np.int8)
    for run, row in enumerate(rows):
        worse, pulls_left = size // 2, horizon
        while 0 < worse < size and pulls_left >= size:
            scores[run] += costs[worse]
            pulls_left -= size
            found = 0
            for i in range(size):
                parents[i] = row[i]
                if row[max(i - 1, 0)] != row[i] or row[min(i + 1, size - 1)] != row[i]:
                    border[found] = i
                    found += 1
            for i in border[:found]:
                fitness[i] = reward(good if row[i] else bad, rng.standard_normal())
                if not good.sd:  # Bernoulli rewards tie, and a fraction decides
                    fitness[i] += rng.random()
            for i in border[:found]:  # whoever looks off the end meets itself
                rival = max(i - 1, 0) if rng.random() < 0.5 else min(i + 1, size - 1)
                row[i] = parents[rival] if fitness[rival] > fitness[i] else parents[i]
                worse += parents[i] - row[i]
        scores[run] += costs[worse] * pulls_left / size
    return scores
