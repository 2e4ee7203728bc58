"""The second stage: which option to take once the samples are in, how sure that is, and where to look next."""

from functools import cached_property

import numpy as np

from bdlib import _checks
from bdlib._betas import Betas
from bdlib._history import History, after_experiment
from bdlib._mixture import Mixture, as_betas
from bdlib._types import ArrayLike, Brief, Floats, Ints
from bdlib.allocation._best import chances_and_regret
from bdlib.allocation._prior import FLAT, Prior, checked_floor, posterior_mean
from bdlib.distributions import Beta

RELATIVE_TIE = 1e-15  # equal fractions may round this differently
MAX_ROWS = 10_000
TOO_MANY = "leave out the hopeless ones"
MAX_STRENGTH = 1e12  # beyond it, SciPy's beta CDF loses its digits
FINE_CELLS, COARSE_CELLS = 10_000, 300  # for the figures that a user reads, and for sharing out a wave
MAX_WAVE = 10**12
REMAINDER_DIGITS = 6  # equal rows' shares of a wave may differ beyond these, by rounding
SETTLED = 1e-6  # once p(1 - p) is this small for every row, the two leading rows share the wave


class Choice(Brief, eq=False):
    """Which row `choose` took, and why (Chapters 1 and 2), and how sure that is (Chapter 18).

    Rows are in the order of `successes`. `interval`, `p_best` and `regret` are computed when asked for, by
    quadrature, in a second or two for 1,000 rows. They take at most 10,000 rows, each with at most 1e12 trials,
    counting the prior's strength. Like the choice itself, they are only as good as the prior.

    Attributes
    ----------
    index : int or None
        The position of the chosen row, counting from 0, or None for the default. It is never a label: if
        `successes` is a pandas column, the label is ``successes.index[choice.index]``.
    means : array
        The posterior mean of every row.

    Examples
    --------
    >>> choice = choose([1, 8], [1, 10])
    >>> print(choice.index, choice.means[choice.index])
    1 0.75
    >>> choice.p_best.round(3), round(choice.regret, 4)
    (array([0.423, 0.577]), 0.0678)
    """

    index: int | None
    means: Floats
    _prior: Prior | History
    _wins: Ints
    _losses: Ints
    _floor: float

    def interval(self, probability: float = 0.95) -> tuple[Floats, Floats]:
        """A credible interval for every row's rate, with equal chances below it and above it (Chapter 18).

        If the rates come from the prior, the winner's interval holds its rate as often as any other row's.

        Parameters
        ----------
        probability
            The chance that a row's rate is inside, between 0 and 1.

        Returns
        -------
        low, high : array
            The two ends, for every row.

        Examples
        --------
        >>> low, high = choose([1, 8], [1, 10]).interval(0.95)
        >>> low.round(3), high.round(3)
        (array([0.158, 0.482]), array([0.987, 0.94 ]))
        """
        tail = (1 - _checks.real("probability", probability, 0, 1, "()")) / 2
        return self._posterior.quantile(tail), self._posterior.quantile(1 - tail)

    @property
    def p_best(self) -> Floats:
        """Every row's chance of having the best rate, tried or not. The rest of 1 is the default's chance."""
        return self._chances_and_regret[:-1].clip(0, 1)

    @property
    def regret(self) -> float:
        """The expected gap between the best rate, of any row or the default, and the rate of the choice."""
        return float(self._chances_and_regret[-1])

    @cached_property
    def _posterior(self) -> Betas:
        _checks.whole("the number of rows", len(self._wins), 1, MAX_ROWS, TOO_MANY)
        if isinstance(self._prior, History):
            betas = after_experiment(self._prior, self._wins, self._losses)
        else:
            betas = as_betas(self._prior).after(self._wins, self._losses)
        strengths = (betas.weights * (betas.a + betas.b)).sum(axis=1)
        _checks.real("a row's trials plus the strength of the prior", strengths.max(), 0, MAX_STRENGTH)
        return betas

    @cached_property
    def _chances_and_regret(self) -> Floats:
        shared = isinstance(self._prior, History)
        return chances_and_regret(self._posterior, shared, self._floor, self.index, FINE_CELLS)


def choose(
    successes: ArrayLike, trials: ArrayLike, prior: Prior | History = FLAT, *, default: float | None = None
) -> Choice:
    """Take the option with the best posterior mean: the rule that maximises BD 14 (Chapters 1 and 2).

    A row without trials is never chosen; ``default=prior.mean`` stands for untried options. Ties go to the
    default, then to the first row.

    Parameters
    ----------
    successes
        The number of successes of each option. Its order is the order of the result.
    trials
        The number of trials of each option. If both columns are from pandas and have the same labels, rows
        are matched by label. Lists and arrays are matched by position.
    prior
        The distribution of the options' success rates: a `Beta`, a `Mixture`, or a `History` if the rows are
        the options of one experiment (Chapter 16).
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.

    Returns
    -------
    Choice
        The position of the chosen row in `successes`, and every row's posterior mean, and how sure the choice is.

    Examples
    --------
    >>> choose([1, 8], [1, 10])
    Choice(index=1, means=[0.66667, 0.75])
    """
    wins, tries = _checks.records(successes, trials)
    _checks.instance("prior", prior, Beta, Mixture, History)
    floor = checked_floor(default)
    tried = tries > 0
    if default is None and not tried.any():
        raise ValueError("trials has no row above zero and there is no default: there is nothing to choose")
    if isinstance(prior, History):
        means = after_experiment(prior, wins, tries - wins).mean()
    else:
        means = posterior_mean(prior, wins, tries)
    good_enough = means[tried].max(initial=0) * (1 - RELATIVE_TIE)
    takes_default = default is not None and floor >= good_enough
    index = None if takes_default else int(np.argmax(tried & (means >= good_enough)))
    return Choice(index, means, prior, wins.copy(), tries - wins, floor)  # `wins` may be the caller's array


def next_wave(
    successes: ArrayLike, trials: ArrayLike, prior: Prior | History = FLAT, *, samples: int
) -> Ints:
    """Share out the next wave of samples by exploration sampling (Kasy and Sautmann, 2021), as in Chapter 18.

    A row whose chance of being the best is p gets a share in proportion to p(1 - p), so the leader gets at most
    half. Samples that rounding leaves over go to the largest remainders, and to the first of equal rows. The aim
    is a good choice at the end, not many successes on the way. It keeps no state: add the wave's results to
    your table, and call it again.

    Parameters
    ----------
    successes
        The number of successes so far of each option, at most 10,000 of them. Its order is the result's.
    trials
        The number of trials so far of each option, from 0 to 1e12. Rows are matched as in `choose`.
    prior
        The distribution of the options' success rates: a `Beta`, a `Mixture` or a `History`.
    samples
        How many samples the wave has, from 1 to 1e12.

    Returns
    -------
    array of int
        How many samples each row gets. They add up to `samples`.

    Examples
    --------
    >>> next_wave([14, 22, 19, 5], [400, 500, 380, 90], Beta(3, 70), samples=100)
    array([ 7, 22, 35, 36])
    """
    samples = _checks.whole("samples", samples, 1, MAX_WAVE)
    _checks.whole("the number of rows", len(_checks.counts("successes", successes)), 0, MAX_ROWS, TOO_MANY)
    # A default of 0 is never the best, but allows a table with no trials yet.
    choice = choose(successes, trials, prior, default=0)
    p = chances_and_regret(choice._posterior, isinstance(prior, History), 0, None, COARSE_CELLS)[:-1]
    weights = (p * (1 - p)).clip(0)
    weights[np.argsort(-choice.means, kind="stable")[:2]] += max(SETTLED - weights.max(), 0)
    wave, remainders = np.divmod(samples * weights / weights.sum(), 1)
    by_remainder = np.argsort(-remainders.round(REMAINDER_DIGITS), kind="stable")
    left_over = samples - int(wave.sum())
    wave[by_remainder[:left_over]] += 1
    return wave.astype(np.int64)
