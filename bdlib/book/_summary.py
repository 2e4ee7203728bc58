"""A figure's data as a few lines of text. nbval skips pictures, but it compares these."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from bdlib._types import Floats


def summarise(figure: Figure) -> str:
    """One line for each thing that is plotted."""
    lines = []
    for number, ax in enumerate(figure.axes, 1):
        lines.append(f"Panel {number}: {ax.get_ylabel()!r} against {ax.get_xlabel()!r}")
        lines += [f"  {line}" for line in _contents(ax)]
        lines += [f"  {line}" for inset in ax.child_axes for line in _contents(inset)]
    return "\n".join(lines)


def _contents(ax: Any) -> Iterator[str]:
    for line in ax.lines:
        yield f"line: {_points(ax, [line.get_xydata()])}"
    if ax.patches:
        corners = [patch.get_patch_transform().transform(patch.get_path().vertices) for patch in ax.patches]
        yield f"{len(corners)} bars or shapes: {_points(ax, corners)}"
    for collection in ax.collections:
        if isinstance(collection, PathCollection):
            sizes = _values(collection.get_sizes())
            yield f"scatter: {_points(ax, [collection.get_offsets()])}; sizes {sizes}"
        elif isinstance(collection, QuadMesh):
            yield f"mesh: {_points(ax, [collection.get_coordinates()])}"
        else:
            yield f"fill or strokes: {_points(ax, [path.vertices for path in collection.get_paths()])}"
    for coloured in [*ax.collections, *ax.images]:
        if coloured.get_array() is not None:
            yield f"colours: {_values(coloured.get_array())}"
    for text in ax.texts:
        anchor = text.xy if isinstance(text, Annotation) else text.get_position()
        x, y = ax.convert_xunits(anchor[0]), ax.convert_yunits(anchor[1])
        yield f"text {text.get_text()!r} at {_rounded(x, abs(x))}, {_rounded(y, abs(y))}"


def _points(ax: Axes, pieces: list[Any]) -> str:
    x, y = np.ma.concatenate([np.empty((0, 2))] + [np.reshape(piece, (-1, 2)) for piece in pieces]).T
    log_x = ax.get_xlim() if ax.get_xscale() == "log" else None
    log_y = ax.get_ylim() if ax.get_yscale() == "log" else None
    return f"{len(x)} points, x {_values(x, log_x)}, y {_values(y, log_y)}"


def _values(data: Any, log_limits: tuple[float, float] | None = None) -> str:
    """The range, the sum, and a sum weighted by position, which notices a change of order."""
    values: Floats = np.ma.masked_invalid(np.ma.asarray(data, float)).compressed()
    if not len(values):
        return "none"
    if log_limits:  # on a log axis, a small value matters as much as a large one
        values = np.clip(values, min(log_limits), max(log_limits))
        low, high = (_rounded(end, end) for end in (values.min(), values.max()))
        values = np.log(values)
    else:
        low, high = (_rounded(end, abs(values).max()) for end in (values.min(), values.max()))
    sums = values.sum(), float(values @ np.linspace(1, 0, len(values)))
    return f"{low} to {high} (sums {', '.join(_rounded(total, abs(values).sum()) for total in sums)})"


def _rounded(value: float, scale: float) -> str:
    """Five digits of `scale`, so that noise around zero vanishes.

    Rounding to ten digits first keeps the last bit of a value such as 0.703125 from deciding the fifth digit.
    """
    if not 1e-200 < scale < math.inf:
        return "0"
    places = 4 - math.floor(math.log10(scale * (1 + 1e-9)))
    return f"{round(round(float(value), places + 5), places) + 0.0:.5g}"
