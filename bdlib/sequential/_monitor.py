"""An A/B test that may be looked at after every period: a confidence sequence for the gap (Chapter 17).

The estimate of the gap is about normal, with some precision v, which is 1 over its variance. Average its
likelihood ratio over a normal prior on the gap with precision rho. That mixture is a martingale, so by Ville's
inequality it ever reaches 1 / alpha with a chance of at most alpha. In terms of the score S = v * gap,

    2 ln(mixture) = S^2 / (v + rho) - ln(1 + v / rho).
"""

import numpy as np

from bdlib import _checks
from bdlib._compile import kernel
from bdlib._types import ArrayLike, Brief, Floats, Ints
from bdlib.sequential._evidence import LEAST_ERROR

Log = tuple[Ints, Ints, Ints, Ints]  # x's successes and trials, and then y's

LEAST_DIFFERENCE = 1e-15
IMAGINED = 4  # successes, and as many failures, that the two arms share: two each, if the split is even
USUAL_ALPHA = 0.05  # a smaller one reaches further into the counts' skewed tails, and needs more imagined
FEW_ROWS = 20  # so many rows may have one arm only, however short the log is
INSTEAD = "group the log into periods, such as days, that each have both arms"


class Monitoring(Brief, eq=False):
    """What `monitor` found (Chapter 17).

    Attributes
    ----------
    verdict
        "x" or "y" if that arm is the better, "same" if the gap is under `difference`, and None to go on.
    looks
        How many rows were read to reach it. Each array has an entry for each of them.
    low : array
        The lower end of the interval for x's rate minus y's, averaged over the rows so far.
    high : array
        Its upper end.
    p_value : array
        For "no gap". It is below `alpha` just when that look's interval leaves out zero.
    """

    verdict: str | None
    looks: int
    low: Floats
    high: Floats
    p_value: Floats


def monitor(
    x_successes: ArrayLike,
    x_trials: ArrayLike,
    y_successes: ArrayLike,
    y_trials: ArrayLike,
    *,
    difference: float,
    alpha: float = 0.05,
) -> Monitoring:
    """Read an A/B test's log, a period at a time, until it gives a verdict (Chapter 17).

    A row holds the counts of one period, such as a day, within which the split between the arms did not
    change. The split and the rates may change between rows. A row with an empty arm has no weight. The
    variance is estimated from the counts, so the guarantee is approximate. Below an `alpha` of 0.05 that
    estimate grows more cautious, which also moves the p-value a little while the counts are small.

    Parameters
    ----------
    x_successes
        The successes of arm x in each period, earliest first: not running totals.
    x_trials
        Its trials. Here and below, pandas columns are matched to `x_successes` by their labels.
    y_successes
        The successes of arm y.
    y_trials
        Its trials.
    difference
        The smallest gap in rates that matters: 0.01 for 5% against 6%. An interval that lies within this
        distance of zero gives "same", even if it leaves out zero.
    alpha
        The chance that the interval misses the true gap at any look, however many there are.

    Returns
    -------
    Monitoring
        The verdict, with the interval and the p-value at each look up to it.

    Examples
    --------
    >>> result = monitor([70, 81, 77], [1000] * 3, [150, 139, 155], [3000] * 3, difference=0.02)
    >>> result.verdict, result.looks, result.low.round(4)
    ('x', 2, array([-0.0079,  0.0074]))
    """
    difference = _checks.real("difference", difference, LEAST_DIFFERENCE, 1, "[)")
    alpha = _checks.real("alpha", alpha, LEAST_ERROR, 1, "[)")
    x_wins, x_tries = _checks.records(x_successes, x_trials, "x_")
    y_wins, y_tries = _checks.records(y_successes, y_trials, "y_")
    rows = _checks.same_rows(x_successes=x_successes, y_successes=y_successes)
    y_wins, y_tries = y_wins[rows], y_tries[rows]
    one_arm = int(np.sum((x_tries > 0) != (y_tries > 0)))
    two_arms = int(np.sum((x_tries > 0) & (y_tries > 0)))
    if one_arm > max(two_arms, FEW_ROWS):
        raise ValueError(f"x_trials or y_trials is 0 in {one_arm:,} rows, which compare nothing; {INSTEAD}")

    low, high, p_value = np.empty((3, len(x_wins)))
    looks, verdict = _read((x_wins, x_tries, y_wins, y_tries), difference, alpha, low, high, p_value)
    return Monitoring(verdict or None, looks, low[:looks], high[:looks], p_value[:looks])


@kernel
def _read(log: Log, difference: float, alpha: float, low: Floats, high: Floats, p: Floats) -> tuple[int, str]:
    """Fill in `low`, `high` and `p` as far as the verdict. Return the number of looks, and any verdict."""
    x_wins, x_tries, y_wins, y_tries = log
    prior_precision = difference**-2
    padding = IMAGINED * max(np.log(alpha) / np.log(USUAL_ALPHA), 1)
    total = x_sum = y_sum = x_squares = y_squares = 0.0
    for row in range(len(low)):
        # Both arms give a row the same weight, so a change in the rates cannot pass for a gap between them.
        if x_tries[row] and y_tries[row]:
            x_share = x_tries[row] / (x_tries[row] + y_tries[row])
            y_share = y_tries[row] / (x_tries[row] + y_tries[row])
            weight = x_share * y_tries[row]
            total += weight
            x_sum += y_share * x_wins[row]  # the weight times x's rate
            y_sum += x_share * y_wins[row]
            x_squares += y_share * weight  # the weight squared, over x's trials
            y_squares += x_share * weight
        if total == 0:  # nothing has been compared yet
            low[row], high[row], p[row] = -1, 1, 1
            continue
        gap = (x_sum - y_sum) / total
        variance = _variance(x_sum, x_squares, total, padding) + _variance(y_sum, y_squares, total, padding)
        precision = 1 / variance

        both = precision + prior_precision
        penalty = np.log(both / prior_precision)
        margin = variance * np.sqrt(both * (penalty - 2 * np.log(alpha)))
        low[row] = max(gap - margin, -1)
        high[row] = min(gap + margin, 1)
        log_mixture = ((precision * gap) ** 2 / both - penalty) / 2
        p[row] = np.exp(-log_mixture) if log_mixture > 0 else 1

        if -difference < low[row] and high[row] < difference:
            return row + 1, "same"
        if low[row] > 0 or high[row] < 0:
            return row + 1, "x" if gap > 0 else "y"
    return len(low), ""


@kernel
def _variance(weighted_sum: float, squares: float, total: float, padding: float) -> float:
    """The variance of one arm's weighted mean rate.

    An arm with no successes yet would claim to have none, so its rate is padded with imagined outcomes. The
    smaller arm gets more of them, since its luck then decides the gap.
    """
    effective_size = total**2 / squares
    imagined = padding * squares / total
    padded_rate = (weighted_sum / total * effective_size + imagined) / (effective_size + 2 * imagined)
    return padded_rate * (1 - padded_rate) / effective_size
