"""A prior for options that share an experiment, and its fit to past experiments (Chapter 16).

Each experiment has a level m, whose log odds are normal. Given m, its options' rates are independent draws
from Beta(k / (1 - m), k / m), which has the mean m, and log odds whose variance is about 1 / k = spread^2.

Nobody sees a level, so we sum over a grid of them. Each experiment has its own grid, which zooms in on the
levels that its records leave likely. A posterior is then a weighted set of betas, with one for each level.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
import scipy

from bdlib import _checks
from bdlib._betas import Betas, log_chance, log_chance_slopes
from bdlib._fitting import CLEAR_GAIN, checked_past, climb
from bdlib._types import ArrayLike, Brief, Floats, Ints
from bdlib.distributions import Beta

SPREADS = (1e-3, 5.0)  # the limits of both spreads
LEAST_LEVEL, MOST_LOG_ODDS = 1e-15, 30  # the limits of a level that is stated, and of one that is fitted
LEVELS, LEAST_LIKELY_LEVELS = 17, 12  # a grid's points, and how many of them must be likely
UNLIKELY = 15  # a level whose log posterior is this far below the peak counts for nothing
MAX_ZOOMS = 12
MAX_EXTRA_BETAS = 50_000  # in all, that a finer grid may add to a posterior
WIDEST_STEP = 0.5  # between the log odds of that grid's levels
FIRST_SPREADS = (0.3, 1.0)  # where the fit starts
MISSING = ("nan", "None", "<NA>", "NaT")  # how Python, NumPy and pandas print an empty cell
INSTEAD = "state a prior with History(spread, level, level_spread), or collect more records"


class History(Brief):
    """What past experiments say about a new one, whose options share an unknown level (Chapter 16).

    Give it to ``allocation.choose`` or ``allocation.next_wave`` with the rows of one experiment: they learn
    its level from those rows. An option in use today belongs among them, since its rate elsewhere says little
    about this level. To plan, use `prior`.

    Parameters
    ----------
    spread
        How much the options of one experiment differ: about the sd of their log odds, from 0.001 to 5.
    level
        The median level, between 0 and 1. An experiment's level is the mean rate of its options.
    level_spread
        How much experiments differ: the sd of their levels' log odds, from 0.001 to 5.

    Examples
    --------
    >>> History(spread=0.25, level=0.01, level_spread=0.6).prior(0.02)
    Beta(a=16.327, b=800)
    """

    spread: float
    level: float
    level_spread: float

    def __post_init__(self) -> None:
        self._store(spread=_checks.real("spread", self.spread, *SPREADS))
        self._store(level=_checks.real("level", self.level, LEAST_LEVEL, 1, "[)"))
        self._store(level_spread=_checks.real("level_spread", self.level_spread, *SPREADS))

    @property
    def mean(self) -> float:
        """The mean level, which is the expected rate of an option in a new experiment."""
        return float(after_experiment(self, np.zeros(1, np.int64), np.zeros(1, np.int64)).mean()[0])

    def prior(self, rate: float | None = None) -> Beta:
        """The prior to plan with, for an experiment whose level is taken as known.

        Parameters
        ----------
        rate
            The level, between 0 and 1. None is the mean level.

        Returns
        -------
        Beta
            The distribution of that experiment's rates. Its mean is `rate`.
        """
        level = self.mean if rate is None else _checks.real("rate", rate, LEAST_LEVEL, 1, "[)")
        return Beta(*_a_and_b(self.spread, scipy.special.logit(level)))

    @classmethod
    def fit(cls, successes: ArrayLike, trials: ArrayLike, experiments: ArrayLike) -> "History":
        """The history under which past experiments are most likely, with their levels summed out (Chapter 16).

        The likelihood is multiplied by `level_spread`, so that a few similar experiments cannot make it zero.
        The same records always give the same fit. It takes a few seconds for 10,000 rows.

        Parameters
        ----------
        successes
            A count for each past option, at most 100,000 of them.
        trials
            The same options' numbers of trials. Rows with no trials change nothing, and a row with over 1e12
            counts as 1e12 at the same rate.
        experiments
            The experiment that each option was in: names, numbers, dates or any other labels, in any order.
            Columns of pandas are matched by their labels.

        Returns
        -------
        History
            The two spreads and the median level.

        Raises
        ------
        ValueError
            If an entry is not a count, a row has no experiment or is the total of the others, fewer than two
            experiments compare options, or the options of an experiment differ no more than chance could make
            them (at the 5% level).

        Examples
        --------
        >>> clicks = [12, 25, 18, 70, 41, 55, 30, 52, 33]
        >>> history = History.fit(clicks, [1000] * 9, ["a", "a", "a", "b", "b", "b", "c", "c", "c"])
        >>> round(history.spread, 2), round(history.level, 3)
        (0.26, 0.034)
        """
        wins, losses = (column[:, np.newaxis] for column in checked_past(successes, trials))
        groups = _numbered(experiments, successes, tried=_checks.records(successes, trials)[1] > 0)
        if (np.bincount(groups) > 1).sum() < 2:
            raise ValueError("fewer than 2 experiments have 2 rows with trials; use Mixture.fit instead")

        def unpack(point: Floats) -> "History":
            spread, level_spread = np.exp(point[:2]).clip(*SPREADS)
            return cls(spread, scipy.special.expit(point[2]), level_spread)

        def log_likelihood(point: Floats) -> tuple[float, Floats]:
            """Each derivative is the posterior mean of what it would be if the levels were known."""
            history = unpack(point)
            log_odds, log_joint = _likely_levels(history, wins, losses, groups)
            weights = scipy.special.softmax(log_joint, axis=1)
            a, b = _a_and_b(history.spread, log_odds[groups])
            z = (log_odds - point[2]) / history.level_spread
            in_spread = -2 * (weights[groups] * log_chance_slopes(a, b, wins, losses)).sum()
            in_level_spread = (weights * (z**2 - 1)).sum() + 1
            in_level = (weights * z).sum() / history.level_spread
            height = scipy.special.logsumexp(log_joint, axis=1).sum() + point[1]
            return height, np.array([in_spread, in_level_spread, in_level])

        least, most = np.log(SPREADS)
        level_bounds = [(least, most), (-MOST_LOG_ODDS, MOST_LOG_ODDS)]
        start = np.log([*FIRST_SPREADS, wins.mean() / losses.mean()])
        height, best = climb(log_likelihood, start, [(least, most), *level_bounds])
        height_if_alike, _ = climb(log_likelihood, best, [(least, least), *level_bounds])
        if height - height_if_alike < CLEAR_GAIN:
            raise ValueError(f"within experiments, rates vary no more than chance could make them; {INSTEAD}")
        return unpack(best)


def after_experiment(history: History, wins: Ints, losses: Ints) -> Betas:
    """The posteriors of the rows of one experiment. They have the same weights, which are the levels' chances.

    The number of levels is a multiple of LEVELS. They are at most one `spread` apart, if that is affordable, so
    that even an untried row's betas overlap, and add up to a smooth curve.
    """
    records = wins[:, np.newaxis], losses[:, np.newaxis]
    groups = np.zeros(len(wins), np.int64)
    coarse = _likely_levels(history, *records, groups)[0][0]
    wanted = int((coarse[1] - coarse[0]) / min(history.spread, WIDEST_STEP))
    affordable = MAX_EXTRA_BETAS // max(LEVELS * len(wins), 1)
    log_odds = np.linspace(coarse[:1], coarse[-1:], LEVELS * (1 + min(wanted, affordable)), axis=1)
    weights = scipy.special.softmax(_log_joint(history, log_odds, *records, groups))
    a, b = _a_and_b(history.spread, log_odds)
    return Betas(weights, a + records[0], b + records[1])


def _a_and_b(spread: float, log_odds: Any) -> tuple[Any, Any]:
    """k / (1 - m) and k / m, for levels m with these log odds."""
    return (1 + np.exp(log_odds)) / spread**2, (1 + np.exp(-log_odds)) / spread**2


def _log_joint(history: History, log_odds: Floats, wins: Any, losses: Any, groups: Ints) -> Floats:
    """The log of a level's prior chance times the chance of its experiment's records, plus a constant.

    `log_odds` and the result have the shape (experiments, levels), and `wins` and `losses` have (rows, 1).
    Row i is in the experiment ``groups[i]``.
    """
    z = (log_odds - scipy.special.logit(history.level)) / history.level_spread
    log_joint = np.log(z[:, 1:2] - z[:, :1]) - z**2 / 2  # the grid's step times the normal density
    a, b = _a_and_b(history.spread, log_odds[groups])
    np.add.at(log_joint, groups, log_chance(a, b, wins, losses))
    return log_joint


def _likely_levels(history: History, wins: Any, losses: Any, groups: Ints) -> tuple[Floats, Floats]:
    """A grid of log odds for each experiment, which spans its likely levels, and the `_log_joint` there."""
    high = np.full(groups.max(initial=0) + 1, MOST_LOG_ODDS)
    low = -high
    for _ in range(MAX_ZOOMS):
        log_odds, step = np.linspace(low, high, LEVELS, axis=1, retstep=True)
        log_joint = _log_joint(history, log_odds, wins, losses, groups)
        likely = log_joint >= log_joint.max(axis=1, keepdims=True) - UNLIKELY
        if likely.sum(axis=1).min() >= LEAST_LIKELY_LEVELS:
            break
        low = log_odds.min(axis=1, where=likely, initial=np.inf) - step
        high = log_odds.max(axis=1, where=likely, initial=-np.inf) + step
    return log_odds, log_joint


def _numbered(experiments: Any, successes: Any, tried: Any) -> Ints:
    """For each row of `successes` that was tried, the number of its experiment, counting from 0."""
    if not isinstance(experiments, list | tuple) and np.ndim(experiments) != 1:
        raise TypeError(f"experiments must be one list or column of labels, not {experiments!r:.80}")
    order = _checks.same_rows(successes=successes, experiments=experiments)
    for row, label in enumerate(experiments):
        if not isinstance(label, Hashable) or (str(label) in MISSING and not isinstance(label, str)):
            raise ValueError(f"experiments at {_checks.position(experiments, row)} is {label}, not a label")
    numbers = {label: number for number, label in enumerate(experiments)}
    groups = np.array([numbers[label] for label in experiments])
    return np.unique(groups[order][tried], return_inverse=True)[1]
