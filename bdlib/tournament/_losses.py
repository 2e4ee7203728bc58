"""The loss of a pair and of a row, and the row's best size."""

import bisect

from bdlib import _checks
from bdlib.tournament._chains import Selection, converges_in_time, gamblers_ruin, within_horizon

MAX_SIZE = 10**6
MAX_MATRIX_SIZE = 1000
MAX_SEARCHED_SIZE = 400  # the search solves about twenty chains of this size
NEARLY_FAIR = 1e-3  # with (win - 1/2) * size below this, the best size is that of a fair duel


def pair(win: float, horizon: int, scheme: str, *, exact: bool = True) -> Selection:
    """The loss of a population of one individual of each type (Chapter 12; RU section 6).

    Parameters
    ----------
    win
        The chance that the better arm wins a duel, from 0.5 to 1.
    horizon
        All pulls, from 2 to 1e15.
    scheme
        How each of the two children gets its type. "without_replacement": from the winner of the one duel.
        "with_replacement": from the fitter of two parents drawn at random, who may be the same individual.
        "two_duels": from a duel of its own, evaluated afresh; the second evaluation is not charged.
    exact
        True counts only what happens within the horizon, and a last odd pull pro rata. False gives the
        formula n + alpha (N - 2n), which lets the pair go on until one type is left.

    Returns
    -------
    Selection
        The `loss`, the chance `alpha` that the worse type takes over, and the mean `generations` until one does.

    Examples
    --------
    >>> pair(0.75, 100, "two_duels")
    Selection(loss=11.28, alpha=0.1, generations=1.6)
    """
    win = _checks.real("win", win, 0.5, 1)
    horizon = _checks.whole("horizon", horizon, 2)
    chances = {
        "without_replacement": (win, 1 - win),
        "with_replacement": ((1 + 8 * win) / 16, (9 - 8 * win) / 16),
        "two_duels": (win**2, (1 - win) ** 2),
    }
    up, down = chances[_checks.one_of("scheme", scheme, *chances)]
    if _checks.flag("exact", exact):
        return within_horizon(2, up, down, horizon)
    alpha = down / (up + down)
    generations = 1 / (up + down)
    return Selection(generations + alpha * (horizon - 2 * generations), alpha, generations)


def local(size: int, win: float, horizon: int, *, exact: bool = True) -> Selection:
    """The loss of a row of individuals who duel their neighbours, from two blocks (Chapter 12; RU section 6).

    Parameters
    ----------
    size
        The even number of individuals, at most `horizon` and at most 1,000,000. If the horizon may come while
        both types are left, the true loss needs a size of at most 1,000.
    win
        The chance that the better arm wins a duel, from 0.5 to 1.
    horizon
        All pulls, at most 1e15.
    exact
        True counts only what happens within the horizon, and the pulls after the last whole generation pro
        rata. False gives the paper's formula, which lets the row go on until one type is left.

    Returns
    -------
    Selection
        The `loss`, the chance `alpha` that the worse type takes over, and the mean `generations` until one does.

    Examples
    --------
    >>> round(local(10, 0.6, 400).loss, 2)
    134.83
    >>> local(10, 0.6, 400, exact=False)
    Selection(loss=164.63, alpha=0.11636, generations=38.364)
    """
    win = _checks.real("win", win, 0.5, 1)
    size, horizon = checked_row(size, horizon)
    if not _checks.flag("exact", exact) or converges_in_time(size, win, horizon):
        return gamblers_ruin(size, win, horizon)
    _checks.whole("size", size, 2, MAX_MATRIX_SIZE, "use simulate, or exact=False for the formula")
    return within_horizon(size, win / 2, (1 - win) / 2, horizon)


def best_size(win: float, horizon: int, *, exact: bool = True) -> int:
    """The size at which `local` loses least (Chapter 12).

    Parameters
    ----------
    win
        The chance that the better arm wins a duel, from 0.5 to 1.
    horizon
        All pulls, from 2 to 1e15. Above 1e8, a nearly fair duel may need too long a row for the true loss,
        and is then refused.
    exact
        True minimises the true loss. False minimises the formula, and gives the dashed line of RU Figure 3.

    Returns
    -------
    int
        An even size. For this row in two blocks, it is at most about (0.6 horizon)^(1/3).

    Examples
    --------
    >>> best_size(0.50003, 10**6), best_size(0.50003, 10**6, exact=False)
    (88, 84)
    """
    win = _checks.real("win", win, 0.5, 1)
    horizon = _checks.whole("horizon", horizon, 2)
    largest = min(horizon, round(horizon ** (1 / 3)) + 4)
    sizes = range(2, largest + 1, 2)
    win = max(win, 0.5 + NEARLY_FAIR / sizes[-1])  # any nearer, rounding would hide the differences

    def is_enough(size: int, truly: bool = False) -> bool:
        return local(size + 2, win, horizon, exact=truly).loss >= local(size, win, horizon, exact=truly).loss

    size = sizes[bisect.bisect(sizes[:-1], False, key=is_enough)]
    if _checks.flag("exact", exact):  # the formula overcharges a long row, so the true best is no smaller
        if not converges_in_time(size + 2, win, horizon):
            _checks.within_limit("the formula's best size", size, MAX_SEARCHED_SIZE, "use exact=False")
        while size + 2 <= horizon and not is_enough(size, truly=True):
            size += 2
    return size


def checked_row(size: int, horizon: int) -> tuple[int, int]:
    """An even size, and a horizon that pays for at least one generation."""
    size = _checks.whole("size", size, 2, MAX_SIZE)
    if size % 2:
        raise ValueError(f"size must be even, so that each type starts with half, not {size}")
    return size, _checks.whole("horizon", horizon, size)
