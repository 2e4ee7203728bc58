"""Fit a beta prior to past records, by maximum likelihood (Chapter 15).

The records have the beta-binomial log likelihood

    sum over the rows of ln B(successes + a, failures + b) - ln B(a, b), plus a constant.

At a given strength a + b it has one peak, but along the strength it may have several. So we climb from starts
of many strengths, and take the highest peak.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from bdlib import _checks
from bdlib._betas import log_chance, log_chance_slopes
from bdlib._types import Floats

MAX_ROWS = 100_000
LONGEST_RECORD = 1e12  # rounding would blur the log likelihood of a longer one
CLEAR_GAIN = 1.35  # equal rates gain this much log likelihood from a prior in 5% of large tables
START_SPACING = 2  # between the logs of the strengths from which we climb
MOST_STRENGTH = 1000.0  # times the longest record: a stronger prior looks like one rate shared by all
LEAST_LOG = -60  # of a and of b
LEAST_PROGRESS = 1e-4  # a climb ends with a step that adds less than this to the log likelihood
INSTEAD = "state a prior with Beta(a, b), or collect more records"


def most_likely_beta(successes: Any, trials: Any) -> Floats:
    """The (a, b) that maximise the likelihood of the records."""
    (wins, losses), repeats = np.unique(checked_past(successes, trials), axis=1, return_counts=True)
    totals = np.array([wins, losses]) @ repeats
    log_shares = np.log(totals / totals.sum())

    def log_likelihood(logs: Floats) -> tuple[Any, Floats]:
        a, b = np.exp(logs)
        return log_chance(a, b, wins, losses) @ repeats, log_chance_slopes(a, b, wins, losses) @ repeats

    most_log = np.log(MOST_STRENGTH * (wins + losses).max())
    starts = [log_shares + log_strength for log_strength in np.arange(0, most_log, START_SPACING)]
    peaks = [climb(log_likelihood, start, [(LEAST_LOG, most_log)] * 2) for start in starts]
    height, logs = max(peaks, key=lambda peak: peak[0])

    one_shared_rate = totals @ log_shares
    rounding = _checks.ROUNDING * abs(scipy.special.gammaln(wins + losses + np.exp(logs).sum()) @ repeats)
    if height - one_shared_rate - rounding < CLEAR_GAIN:
        raise ValueError(f"the rates vary no more than chance could make them, so no prior fits; {INSTEAD}")
    # A peak is too flat for its height to place it well. The slopes give the last digits.
    return np.exp(scipy.optimize.root(lambda logs: log_likelihood(logs)[1], logs).x)


def climb(log_likelihood: Callable, start: Floats, bounds: list) -> tuple[float, Floats]:
    """The height and place of a peak of `log_likelihood`, which returns its value and its derivatives."""
    options = {"ftol": LEAST_PROGRESS / abs(log_likelihood(start)[0])}  # SciPy's tolerance is relative

    def downhill(point: Floats) -> tuple[float, Floats]:
        height, slopes = log_likelihood(point)
        return -height, -slopes

    peak = scipy.optimize.minimize(downhill, start, jac=True, bounds=bounds, options=options)
    return -peak.fun, peak.x


def checked_past(successes: Any, trials: Any) -> tuple[Any, Any]:
    """The successes and failures of the rows with trials, unless no prior could be fitted to them."""
    wins, tries = _checks.records(successes, trials)
    _checks.whole("the number of rows", len(tries), 0, MAX_ROWS, "fit a random sample of them")
    tried = tries > 0
    is_total = (2 * wins == wins.sum()) & (2 * tries == tries.sum())
    if tried.sum() > 2 and is_total.any():
        where = _checks.position(successes, int(is_total.argmax()))
        raise ValueError(f"the row at {where} is the total of all the other rows; leave it out")

    scale = np.minimum(LONGEST_RECORD / tries[tried], 1)
    wins, losses = scale * np.array([wins, tries - wins])[:, tried]
    if len(wins) < 2:
        raise ValueError(f"fitting needs at least 2 rows with trials, not {len(wins)}; {INSTEAD}")
    if not wins.any() or not losses.any():
        raise ValueError(f"the rates are all {'one' if wins.any() else 'zero'}, so no prior fits; {INSTEAD}")
    if not ((wins > 0) & (losses > 0)).any():
        raise ValueError(f"no row has both successes and failures, so no prior fits; {INSTEAD}")
    return wins, losses
