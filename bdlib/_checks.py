"""Checks of arguments. Each returns the clean value, or raises an error that names the argument."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from bdlib._types import Floats, Ints, T

LARGEST_COUNT = 10**15  # float64 holds every whole number up to here
ROUNDING = 1e-14  # numbers that differ by this share, as 0.07 * 100 and 7 do, were meant to be equal


def real(name: str, value: Any, low: float = -math.inf, high: float = math.inf, ends: str = "[]") -> float:
    """A finite number from `low` to `high`; a round bracket in `ends` excludes that end."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    number = _as_number(value)
    if not math.isfinite(number):
        rule = "a finite number"
    elif number <= 0 < low < ROUNDING:  # such a limit only guards the arithmetic
        rule = "positive"
    elif number <= low and ends[0] == "(":
        rule = f"above {low:g}"
    elif number < low:
        rule = f"at least {low:g}"
    elif number >= high and ends[1] == ")":
        rule = f"below {high:g}"
    elif number > high:
        rule = f"at most {high:g}"
    else:
        return number
    raise ValueError(f"{name} must be {rule}, not {value}")


def whole(name: str, value: Any, low: int = 1, limit: float = LARGEST_COUNT, instead: str = "") -> int:
    """A whole number (12.0 counts) from `low` to `limit`; `instead` says what to do beyond the limit."""
    number = real(name, value)
    nearest = round(number)
    if not math.isclose(number, nearest, rel_tol=ROUNDING) or nearest < low:
        raise ValueError(f"{name} must be a whole number, at least {low}, not {value}")
    within_limit(name, nearest, limit, instead)
    return nearest


def within_limit(name: str, size: float, limit: float, instead: str = "") -> None:
    """Refuse a problem that is too large, before any work is done on it."""
    if not size <= limit:
        advice = f"; {instead}" if instead else ""
        raise ValueError(f"{name} is {np.ceil(float(size)):,.12g}, beyond the limit of {limit:,.12g}{advice}")


def instance(name: str, value: T, *kinds: type) -> T:
    """An object of one of the given classes."""
    if not isinstance(value, kinds):
        raise TypeError(f"{name} must be a {' or '.join(kind.__name__ for kind in kinds)}, not {value!r}")
    return value


def flag(name: str, value: Any) -> bool:
    """True or False. The text "False" would otherwise count as true."""
    if not isinstance(value, Integral | np.bool_) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def one_of(name: str, value: Any, *allowed: str) -> str:
    """One of a few words."""
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
    return value


def column(name: str, values: Any, rule: str, obeys: Callable[[Floats], Any], start: int = 0) -> Floats:
    """A list, array or table column whose entries all obey a rule. Positions count from `start`."""
    entries = np.asanyarray(values) if hasattr(values, "dtype") else np.array(values, dtype=object)
    if entries.ndim != 1:
        raise TypeError(f"{name} must be one list or column of numbers, not {values!r:.80}")
    if np.ma.isMaskedArray(entries):
        entries = np.ma.filled(entries.astype(float), math.nan)
    is_numeric = entries.dtype.kind in "biuf"
    numbers = entries.astype(float) if is_numeric else np.array([_as_number(entry) for entry in entries])
    with np.errstate(invalid="ignore"):
        bad = ~(np.isfinite(numbers) & obeys(numbers))
    # One word in a column makes pandas keep all of it as text: blame the word before its neighbours.
    if not bad.any() and not is_numeric:
        bad = np.array([isinstance(entry, str | bytes) for entry in entries], dtype=bool)
    if bad.any():
        row = int(bad.argmax())
        where = position(values, start + row)
        raise ValueError(f"{name} at {where} is {_describe(entries[row])}; it must be {rule}")
    return numbers


def counts(name: str, values: Any, low: int = 0, limit: int = LARGEST_COUNT) -> Ints:
    """A column of whole numbers from `low` to `limit`."""

    def obeys(numbers: Floats) -> Any:
        nearest = np.rint(numbers)
        is_whole = abs(numbers - nearest) <= ROUNDING * abs(nearest)
        return is_whole & (low <= nearest) & (nearest <= limit)

    if isinstance(getattr(values, "dtype", None), np.dtypes.Int64DType) and not np.ma.isMaskedArray(values):
        clean = np.asarray(values)  # the usual case, which takes two passes and no copy
        if clean.ndim == 1 and low <= clean.min(initial=low) and clean.max(initial=limit) <= limit:
            return clean
    numbers = column(name, values, f"a whole number from {low} to {limit:,}", obeys)
    return np.rint(numbers).astype(np.int64)


def records(successes: Any, trials: Any, prefix: str = "") -> tuple[Ints, Ints]:
    """Two columns of counts, in the order of `successes`, with no more successes than trials in any row."""
    first, second = f"{prefix}successes", f"{prefix}trials"
    wins, tries = counts(first, successes), counts(second, trials)
    tries = tries[same_rows(**{first: successes, second: trials})]
    if (wins > tries).any():
        row = int((wins > tries).argmax())
        where = position(successes, row)
        raise ValueError(f"{first} at {where} is {wins[row]}, more than its {tries[row]} trials")
    return wins, tries


def same_rows(**two_columns: Any) -> Ints | slice:
    """Like `matching_rows`, for two named columns that must describe the same rows."""
    (name, first), (other_name, second) = two_columns.items()
    if _is_labelled(first) and _is_labelled(second) and not first.index.equals(second.index):
        unmatched = first.index.symmetric_difference(second.index, sort=False).tolist()
        if unmatched:
            raise ValueError(f"only one of {name} and {other_name} has a row labelled {unmatched[0]!r}")
    if len(first) != len(second):
        raise ValueError(f"{name} has {len(first)} rows but {other_name} has {len(second)}; they must match")
    return matching_rows(first, second)


def matching_rows(first: Any, second: Any) -> Ints | slice:
    """An index that puts `second` in the order of `first`, if both are pandas columns with the same labels."""
    if not (_has_index(first) and _has_index(second)) or first.index.equals(second.index):
        return slice(None)
    if set(first.index) != set(second.index):
        return slice(None)
    for labels in (first.index, second.index):
        if labels.has_duplicates:
            repeated = labels[labels.duplicated()].tolist()[0]
            raise ValueError(f"the two columns cannot be matched by label, since {repeated!r} is repeated")
    return second.index.get_indexer(first.index)


def position(values: Any, row: int) -> str:
    """How an error names a row: by its position, and by its label if it has one."""
    label = f" (label {values.index.tolist()[row]!r})" if _is_labelled(values) else ""
    return f"position {row}{label}"


def _has_index(values: Any) -> bool:
    return hasattr(getattr(values, "index", None), "get_indexer")


def _is_labelled(values: Any) -> bool:
    """Whether this is a pandas column whose labels are more than its positions."""
    return _has_index(values) and not np.array_equal(values.index, np.arange(len(values)))


def _as_number(entry: Any) -> float:
    try:
        return float(entry)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _describe(entry: Any) -> str:
    if isinstance(entry, str):
        return f"the text {str(entry)!r:.40}"
    return "missing" if str(entry) in ("nan", "None", "<NA>") else f"{entry!s:.40}"
