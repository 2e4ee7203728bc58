"""An A/B test for unknown rates: Wald's test on the pairs whose outcomes differ (Chapter 11)."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from bdlib import _checks
from bdlib._types import ArrayLike, Brief, Floats
from bdlib.sequential._evidence import LEAST_ERROR, outcomes, until_outside

TIE = 1e-10  # a lead within this share of the one needed is enough, since only rounding parts them


class Comparison(Brief, eq=False):
    """What `compare` decided (Chapter 11).

    Attributes
    ----------
    better
        "x" or "y", or None if the test must go on.
    pairs
        How many pairs it read.
    path : array
        The log odds that x is the better, after each of them.
    """

    better: str | None
    pairs: int
    path: Floats


def compare(
    x: ArrayLike | Iterable[float], y: ArrayLike | Iterable[float], *, odds_ratio: float, alpha: float = 0.05
) -> Comparison:
    """Read pairs of outcomes until one arm leads by enough successes: the rank test of Chapter 11 and RU 20.

    The lead needed is ln((1 - alpha) / alpha) / ln(odds_ratio), rounded up. The test chooses between two
    arms; it does not show that they differ, since with equal rates it also ends, naming either.

    Parameters
    ----------
    x
        One arm's outcomes in the order in which they came, 1 or True for a success.
    y
        The other's; one row is one pair. Two pandas columns with the same labels are paired by label. Two
        generators are asked for one pair at a time, and for none after the test has stopped.
    odds_ratio
        The smallest difference that matters, as a ratio of odds p / (1 - p), above 1. For rates of 10% and
        12% it is (12/88) / (10/90) = 1.23.
    alpha
        If the odds differ by at least that ratio, the worse arm is named with at most this chance.

    Returns
    -------
    Comparison
        The better arm, if the outcomes were enough, and the evidence on the way.

    Examples
    --------
    >>> compare([1, 0, 1, 1, 0], [0, 0, 1, 0, 1], odds_ratio=3, alpha=0.1)
    Comparison(better='x', pairs=4, path=[1.0986, 1.0986, 1.0986, 2.1972])
    """
    evidence_per_win = math.log(_checks.real("odds_ratio", odds_ratio, 1, ends="(]"))
    alpha = _checks.real("alpha", alpha, LEAST_ERROR, 0.5, "[)")
    needed = math.log((1 - alpha) / alpha) / evidence_per_win * (1 - TIE)
    leads, crossed = until_outside(_differences(x, y), -needed, needed)
    path = leads * evidence_per_win
    if not crossed:
        return Comparison(None, len(path), path)
    return Comparison("x" if leads[-1] > 0 else "y", len(path), path)


def _differences(x: Any, y: Any) -> Floats | Iterator[float]:
    """For each pair, 1 if only x succeeded, -1 if only y did, and otherwise 0."""
    if isinstance(x, Iterator) and isinstance(y, Iterator):
        pairs = enumerate(zip(x, y))
        return (outcomes("x", [one], row)[0] - outcomes("y", [other], row)[0] for row, (one, other) in pairs)
    first = outcomes("x", x)
    second = outcomes("y", y)[_checks.matching_rows(x, y)]
    if len(first) != len(second):
        raise ValueError(f"x has {len(first)} outcomes but y has {len(second)}, and they are read in pairs")
    return first - second
