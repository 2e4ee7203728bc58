"""The prior of Part I, and the two families of rewards of Part II."""

from bdlib import _checks
from bdlib._fitting import most_likely_beta
from bdlib._types import ArrayLike, Brief

# Within these limits, the squares and ratios that the library forms can neither overflow nor vanish.
LEAST_COUNT, MOST_COUNT = 1e-100, 1e100
LEAST_SD, MOST_REWARD = 1e-50, 1e50


class Beta(Brief):
    """A belief about a success rate: the prior of Chapter 1. ``Beta(1, 1)`` is flat.

    Parameters
    ----------
    a
        How many imagined successes the belief is worth: positive, from 1e-100 to 1e100.
    b
        How many imagined failures it is worth, likewise.

    Examples
    --------
    >>> Beta(1, 3).mean
    0.25
    """

    a: float
    b: float

    def __post_init__(self) -> None:
        self._store(a=_checks.real("a", self.a, LEAST_COUNT, MOST_COUNT))
        self._store(b=_checks.real("b", self.b, LEAST_COUNT, MOST_COUNT))

    @property
    def mean(self) -> float:
        """The expected success rate, a / (a + b)."""
        return self.a / (self.a + self.b)

    @classmethod
    def fit(cls, successes: ArrayLike, trials: ArrayLike) -> "Beta":
        """The prior under which past records are most likely: empirical Bayes, as in Chapter 15.

        Parameters
        ----------
        successes
            A count for each past option, at most 100,000 of them.
        trials
            The same options' numbers of trials. Two pandas columns are matched by their labels. Rows with no
            trials change nothing, and a row with over 1e12 counts as 1e12 at the same rate.

        Returns
        -------
        Beta
            The prior that maximises the beta-binomial likelihood.

        Raises
        ------
        ValueError
            If an entry is not a count, a row is the total of the others, or the records support no prior:
            the rates are all zero, say, or vary no more than chance could make them (at the 5% level).

        Examples
        --------
        >>> Beta.fit([2, 9, 4, 15, 7, 1], [20, 20, 20, 20, 20, 20])
        Beta(a=1.3055, b=2.7764)
        """
        return cls(*most_likely_beta(successes, trials))


class Normal(Brief):
    """Normal observations or rewards, as in Chapter 7.

    Parameters
    ----------
    mean
        Their mean, within 1e50 of zero.
    sd
        Their standard deviation: positive, from 1e-50 to 1e50.

    Examples
    --------
    >>> Normal(0.2, 1)
    Normal(mean=0.2, sd=1)
    """

    mean: float
    sd: float

    def __post_init__(self) -> None:
        self._store(mean=_checks.real("mean", self.mean, -MOST_REWARD, MOST_REWARD))
        self._store(sd=_checks.real("sd", self.sd, LEAST_SD, MOST_REWARD))


class Bernoulli(Brief):
    """Observations or rewards that are 1 or 0, as in Chapter 7.

    Parameters
    ----------
    p
        The chance of a 1.

    Examples
    --------
    >>> Bernoulli(0.3).mean
    0.3
    """

    p: float

    def __post_init__(self) -> None:
        self._store(p=_checks.real("p", self.p, 0, 1))

    @property
    def mean(self) -> float:
        """The expected reward, p."""
        return self.p
