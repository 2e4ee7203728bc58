"""Allocations that give every sampled option the same number of samples, or as nearly as they can."""

from typing import Any

import numpy as np

from bdlib import _checks
from bdlib._types import ArrayLike, Floats, Ints
from bdlib.allocation._exact import merged_steps, utilities
from bdlib.allocation._plan import MAX_CAPACITY, TIE, Plan, most_options, near_even
from bdlib.allocation._prior import FLAT, Model, Prior, checked_model

MAX_TOTAL_SIZE = 10**9


def even_utility(
    options: ArrayLike, samples_each: ArrayLike, prior: Prior = FLAT, *, default: float | None = None
) -> Any:
    """The utility of an even split (BD 7, 9 and 10), as in Chapter 3.

    Parameters
    ----------
    options
        How many options are sampled: a number, or an array that broadcasts against `samples_each`.
    samples_each
        How many samples each of them gets, at most 1,000,000. An array may add up to at most 1e9.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.

    Returns
    -------
    float or array
        A float for two plain numbers, and otherwise an array of their broadcast shape. Two pandas columns with
        the same labels are matched by label, in the order of `options`.

    Examples
    --------
    >>> even_utility([1, 2, 4], [4, 2, 1]).round(4)
    array([0.5   , 0.6111, 0.6458])
    """
    model = checked_model(prior, default)
    counts = _array_of_counts("options", options, _checks.LARGEST_COUNT)
    sizes = _array_of_counts("samples_each", samples_each, MAX_CAPACITY)
    if sizes.ndim == 1:
        sizes = sizes[_checks.matching_rows(options, samples_each)]
    try:
        counts, sizes = np.broadcast_arrays(counts, sizes)
    except ValueError:
        shapes = f"{counts.shape} and {sizes.shape}"
        raise ValueError(f"options and samples_each have shapes {shapes}, which do not broadcast") from None
    _checks.within_limit("the sum of samples_each", sizes.sum(), MAX_TOTAL_SIZE, "ask for fewer at once")

    result = np.empty(sizes.shape)
    for size in np.unique(sizes):
        steps = merged_steps(prior, np.array([size]))
        plans = counts[sizes == size].reshape(-1, 1, 1)  # one at a time, so that Ctrl-C is heard
        result[sizes == size] = [utilities(steps, plan, model.floor)[0] for plan in plans]
    return result if result.ndim else float(result)


def best_even(capacity: int, prior: Prior = FLAT, *, default: float | None = None) -> Plan:
    """The best exactly even split (BD 4 and 8 to 10), as in Chapter 3.

    Only divisors of the capacity compete, as in the paper, so a prime leaves just pure depth and pure
    breadth. `best_near_even` has no such accidents.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 1,000,000.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.

    Returns
    -------
    Plan
        The split and its utility. It has no bound, since uneven plans were not tried.

    Examples
    --------
    >>> best_even(20)
    Plan(samples=(4, 4, 4, 4, 4), utility=0.764, upper_bound=None, certified=False)
    """
    capacity = _checks.whole("capacity", capacity, 1, MAX_CAPACITY)
    options = np.arange(1, capacity + 1)
    divisors = options[capacity % options == 0]
    return _best_split(capacity, divisors, checked_model(prior, default))


def best_near_even(
    capacity: int, prior: Prior = FLAT, *, default: float | None = None, max_options: int | None = None
) -> Plan:
    """The best allocation whose sizes differ by at most one, as in Chapter 3.

    It tries every number of options, and scores each split by BD 1.

    Parameters
    ----------
    capacity
        The number of samples to spend, at most 1,000,000.
    prior
        The distribution of the options' success rates.
    default
        The known value, from 0 to 1, of an option that needs no samples. None if there is no such option.
    max_options
        Sample at most this many options. None sets no limit.

    Returns
    -------
    Plan
        The split and its utility. It has no bound, since more uneven plans were not tried.

    Examples
    --------
    >>> best_near_even(7).samples
    (2, 2, 1, 1, 1)
    """
    capacity = _checks.whole("capacity", capacity, 1, MAX_CAPACITY)
    options = np.arange(1, most_options(capacity, max_options) + 1)
    return _best_split(capacity, options, checked_model(prior, default))


def _array_of_counts(name: str, values: ArrayLike, limit: int) -> Ints:
    """Whole numbers from 1 to `limit`, in any shape."""
    entries = np.asarray(values, dtype=object)
    return _checks.counts(name, entries.ravel(), 1, limit).reshape(entries.shape)


def _best_split(capacity: int, options: Ints, model: Model) -> Plan:
    """The best near-even split over the given numbers of options, which must ascend."""
    size_changes = np.flatnonzero(np.diff(capacity // options)) + 1
    groups = np.split(options, size_changes)
    scores = np.concatenate([_split_utilities(capacity, group, model) for group in groups])
    best = np.argmax(scores >= scores.max() - TIE)  # of tied splits, the one with the fewest options
    samples = near_even(capacity, options[best])
    return Plan(tuple(samples.tolist()), float(scores[best]))


def _split_utilities(capacity: int, options: Ints, model: Model) -> Floats:
    """Score splits that have the same smaller size, and so share their two staircases."""
    size = capacity // options[0]
    steps = merged_steps(model.prior, np.array([size + 1, size]))
    larger = capacity - options * size
    return utilities(steps, np.column_stack([larger, options - larger]), model.floor)
