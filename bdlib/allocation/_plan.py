"""Plans: their limits, how a user's is checked, and how a search returns one."""

import numpy as np

from bdlib import _checks
from bdlib._types import ArrayLike, Brief, Ints

MAX_CAPACITY = 10**6
TIE = 1e-12  # plans whose utilities are this close count as equally good


class Plan(Brief):
    """An allocation, and what is known about it (Chapters 1, 3 and 6).

    Of plans that tie, a search returns the lexicographically largest: (3, 1) before (2, 2).

    Attributes
    ----------
    samples : tuple of int
        How many samples each option gets: descending, without zeros, and adding up to the capacity.
    utility : float
        The expected success rate of the option chosen afterwards (BD 1).
    upper_bound : float or None
        No allocation with at most `max_options` options is worth more. None if no bound was computed.
    certified : bool
        Whether the plan is proved to be the best of those, to within 1e-12.

    Examples
    --------
    >>> from bdlib import allocation
    >>> plan = allocation.exhaustive(4)
    >>> plan.samples, round(plan.utility, 4), plan.certified
    ((2, 1, 1), 0.6528, True)
    """

    samples: tuple[int, ...]
    utility: float
    upper_bound: float | None = None
    certified: bool = False


def checked_samples(samples: ArrayLike) -> Ints:
    """The sizes of the options that are sampled."""
    sizes = _checks.counts("samples", samples, 0, MAX_CAPACITY)
    _checks.whole("the sum of samples", int(sizes.sum()), 1, MAX_CAPACITY)
    return sizes[sizes > 0]


def most_options(capacity: int, max_options: int | None) -> int:
    """How many options a plan may sample."""
    return capacity if max_options is None else min(capacity, _checks.whole("max_options", max_options))


def near_even(total: int, parts: int) -> Ints:
    """Split `total` into parts that differ by at most one, with the larger first."""
    each, extra = divmod(total, parts)
    return each + (np.arange(parts) < extra)
