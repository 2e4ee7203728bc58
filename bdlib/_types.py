"""The types that pass through the library: arrays, seeds, and results that print rounded."""

from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike as ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Seed = int | Generator
T = TypeVar("T")

LONGEST_IN_FULL = 16


def brief(value: Any) -> str:
    """A number to five digits, a short sequence in full, and a long one by its length and its ends."""
    if isinstance(value, float):
        steady = float(f"{value:.11g}")  # so that 0.703125 prints alike whatever its last bit
        return f"{steady + 0.0:.5g}"  # adding 0 turns -0 into 0
    if not isinstance(value, tuple | np.ndarray):
        return str(value) if isinstance(value, np.generic) else repr(value)
    if len(value) > LONGEST_IN_FULL:
        return f"<{len(value)} values: {brief(value[0])}, ..., {brief(value[-1])}>"
    inside = ", ".join(map(brief, value))
    if isinstance(value, np.ndarray):
        return f"[{inside}]"
    return f"({inside},)" if len(value) == 1 else f"({inside})"


@dataclass_transform(frozen_default=True)
class Brief:
    """A subclass is a frozen dataclass that prints rounded. One that holds arrays says ``eq=False``."""

    def __init_subclass__(cls, eq: bool = True) -> None:
        if cls.__module__.startswith("bdlib."):  # a reader's own subclass is left as it was written
            dataclass(frozen=True, repr=False, eq=eq)(cls)

    def __repr__(self) -> str:
        shown = (f"{name}={brief(value)}" for name, value in vars(self).items() if not name.startswith("_"))
        return f"{type(self).__name__}({', '.join(shown)})"

    def _store(self, **clean: Any) -> None:
        """Replace fields of a frozen dataclass by their checked values."""
        vars(self).update(clean)


class Estimate(Brief):
    """What a simulation found, as in Chapter 5.

    Attributes
    ----------
    mean
        The estimate.
    stderr
        Its standard error. The truth lies within two of these about 19 times in 20, or more often: where a
        rare outcome could matter, the bar allows for it even if no run met it.

    Examples
    --------
    >>> Estimate(0.6527811, 0.0007312)
    Estimate(mean=0.65278, stderr=0.00073)
    """

    mean: float
    stderr: float

    def __repr__(self) -> str:
        return f"Estimate(mean={brief(self.mean)}, stderr={brief(float(f'{self.stderr:.2g}'))})"
