"""Whether a figure's data can be seen, and wider axes for when a reader's values put it out of sight."""

import copy
from collections.abc import Iterable, Iterator, Set
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FixedLocator, PercentFormatter, StrMethodFormatter

from bdlib._types import Floats

CROPPED_ON_PURPOSE = 0.25  # axes may cut off this share of a curve's points, such as a pole or a tail
EDGE = 0.02  # a point counts as in view until it is this far outside, as a share of the axis
MARGIN = 0.05  # room around the data on a widened axis, as a share of the axis


def check_finite(figure: Figure, apart_from: Set[Artist] = frozenset()) -> None:
    """Refuse a panel whose data is all infinite or not a number, which matplotlib would leave blank."""
    for number, ax in enumerate(figure.axes, 1):
        points = _rows(_plotted(ax, apart_from))
        if len(points) and not np.isfinite(points).all(axis=1).any():
            raise ValueError(f"panel {number} has no finite value to plot")


def hides_data(figure: Figure) -> bool:
    """Whether any axis cuts off much of a curve, scatter, fill or set of bars."""
    return any(_wider_limits(ax, side) for ax in figure.axes for side in (0, 1))


def widened(figure: Figure) -> Figure | None:
    """A copy of the figure on axes that hold its data, or None if the data is in view already."""
    if not hides_data(figure):
        return None
    wide = copy.deepcopy(figure)
    for ax in wide.axes:
        for side, axis in enumerate([ax.xaxis, ax.yaxis]):
            if limits := _wider_limits(ax, side):
                ax.set(**{("xlim", "ylim")[side]: limits[::-1] if axis.get_inverted() else limits})
                _free_ticks(axis)
    return wide


def _plotted(ax: Any, apart_from: Set[Artist] = frozenset()) -> Iterator[Floats]:
    """The points of each curve, scatter, fill and set of bars, as an array of (x, y) rows."""
    shapes = []
    for artist in set(ax.get_children()) - apart_from:
        if isinstance(artist, Line2D) and artist.get_transform() is ax.transData:
            yield _rows([artist.get_xydata()])
        elif isinstance(artist, PathCollection) and artist.get_offset_transform() is ax.transData:
            yield _rows([artist.get_offsets()])
        elif isinstance(artist, LineCollection | PolyCollection) and artist.get_transform() is ax.transData:
            yield _rows([path.vertices for path in artist.get_paths()])
        elif isinstance(artist, Patch) and artist.get_data_transform() is ax.transData:
            shapes.append(artist.get_patch_transform().transform(artist.get_path().vertices))
    yield _rows(shapes)


def _rows(pieces: Iterable[Any]) -> Floats:
    return np.ma.concatenate([np.empty((0, 2)), *pieces]).filled(np.nan)


def _wider_limits(ax: Axes, side: int) -> tuple[float, float] | None:
    """New limits for the x axis (`side` 0) or the y axis (1), if it hides too much of anything."""
    if not ax.axison:  # a diagram
        return None
    axis = (ax.xaxis, ax.yaxis)[side]
    scale = axis.get_transform()  # distances are measured as they look, on a log axis too
    low, high = np.sort(scale.transform(axis.get_view_interval()))
    edge = EDGE * (high - low)
    hidden = []
    for points in _plotted(ax):
        values = points[np.isfinite(points).all(axis=1), side]
        values = scale.transform(values[values > 0] if axis.get_scale() == "log" else values)
        outside = (values < low - edge) | (values > high + edge)
        if outside.sum() > CROPPED_ON_PURPOSE * len(values):
            hidden += [values.min(), values.max()]
    if not hidden:
        return None
    margin = MARGIN * (max(high, *hidden) - min(low, *hidden))
    low = min(hidden) - margin if min(hidden) < low else low
    high = max(hidden) + margin if max(hidden) > high else high
    first, last = scale.inverted().transform(np.array([low, high]))
    return first, last


def _free_ticks(axis: Axis) -> None:
    """Ticks that were placed by hand would stop short of the new limits."""
    if not isinstance(axis.get_major_locator(), FixedLocator):
        return
    formatter = axis.get_major_formatter()
    set_scale = axis.axes.set_xscale if axis is axis.axes.xaxis else axis.axes.set_yscale
    set_scale(axis.get_scale())  # this restores the scale's own ticks, and their labels
    if isinstance(formatter, PercentFormatter | StrMethodFormatter):
        axis.set_major_formatter(formatter)
