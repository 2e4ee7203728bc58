"""One widget in three forms: live with a kernel, drawn ahead on the site, and still in a stored notebook."""

import base64
import itertools
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from html import escape
from types import FunctionType
from typing import Any

from matplotlib.figure import Figure

from bdlib import _checks
from bdlib.book import _html, _live
from bdlib.book._controls import Control, make_controls
from bdlib.book._stage import Stage, png, svg
from bdlib.book._summary import summarise
from bdlib.book._view import hides_data

SITE_BUILD = "BDLIB_SITE_BUILD"  # the environment variable by which the Sphinx extension tells its kernels
MAX_STATES = 1000
WIDENED = "The axes have been widened to fit these values."


def explore(
    fig: Figure,
    draw: Callable[..., str],
    controls: Mapping[str, Any],
    *,
    alt: str,
    start: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    ahead: bool = False,
) -> "Explorer":
    """A figure with controls. Make it the last expression of a cell.

    For a reader at a notebook, the axes widen if they hide much of the data, and a state that cannot be drawn
    says why. In a build or a test, the axes stay as they were set, and such a state is an error.

    Parameters
    ----------
    fig
        A figure with its axes set up. Whatever is on it already stays in every state.
    draw
        Takes one keyword for each control, adds artists to the axes, and returns the caption as plain text.
        It keeps seeing the notebook's variables as they are now, even if later cells reuse their names.
    controls
        A list is a slider and a dict is a set of named choices. At most 1,000 combinations.
    alt
        What the picture shows, for readers who cannot see it.
    start
        Where each control starts: a slider's value or a choice's name. By default, the first.
    labels
        What to call each control, if not by its keyword.
    ahead
        Draw every state when the cell runs, so that the controls never wait for a slow `draw`.

    Examples
    --------
    >>> fig = Figure()
    >>> ax = fig.subplots()
    >>> def draw(slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The line ends at {slope}."
    >>> explore(fig, draw, {"slope": [1, 2, 3]}, alt="A rising line.", start={"slope": 3})
    Figure: A rising line.
    slope: 3 (one of 1; 2; 3)
    The line ends at 3.
    Panel 1: '' against ''
      line: 2 points, x 0 to 1 (sums 1, 0), y 0 to 3 (sums 3, 0)
    """
    if not callable(draw):
        raise TypeError(f"draw must be a function, not {draw!r}")
    checked = make_controls(_checks.instance("controls", controls, Mapping), labels or {}, start or {})
    states = math.prod(len(control.values) for control in checked)
    _checks.whole("the number of states of the controls", states, 1, MAX_STATES, "offer fewer values")
    return Explorer(fig, _with_present_globals(draw), checked, alt, ahead)


def show(fig: Figure, *, alt: str) -> "Explorer":
    """A still figure, with `alt` saying what it shows. Make it the last expression of a cell.

    Examples
    --------
    >>> fig = Figure()
    >>> bars = fig.subplots().bar([1, 2], [3, 4], width=1)
    >>> show(fig, alt="Two bars.")
    Figure: Two bars.
    Panel 1: '' against ''
      2 bars or shapes: 10 points, x 0.5 to 2.5 (sums 14, 5.833), y 0 to 4 (sums 14, 5.667)
    """
    return Explorer(fig, lambda: "", [], alt)


class Explorer:
    """What `explore` and `show` return. A notebook displays it; its repr summarises the first state."""

    def __init__(
        self, fig: Figure, draw: Callable[..., str], controls: list[Control], alt: str, ahead: bool = False
    ) -> None:
        if not _checks.instance("alt", alt, str).strip():
            raise ValueError("alt must say what the figure shows, but it is empty")
        self._draw, self._controls, self._alt, self._ahead = draw, controls, alt, ahead
        self._start = [control.start for control in controls]
        self._failure = ""
        _checks.instance("fig", fig, Figure)
        try:
            self._stage = Stage(fig, partial(self._caption, self._start))
        except Exception as error:
            if not _live.has_reader():
                raise
            self._failure = _live.cannot_draw(error)

    def __repr__(self) -> str:
        if self._failure:
            return self._failure
        settings = [f"{c.label}: {c.texts[c.start]} (one of {'; '.join(c.texts)})" for c in self._controls]
        with self._stage.scene(partial(self._caption, self._start)) as caption:
            lines = [f"Figure: {self._alt}", *settings, caption, summarise(self._stage.figure)]
        return "\n".join(filter(None, lines))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        forms: dict[str, Any] = {"text/plain": repr(self)}
        if self._failure:
            return forms | {"text/html": _live.caption(self._failure)}, {}
        if os.environ.get(SITE_BUILD):
            return forms | {"text/html": self._site_form()}, {}
        with self._stage.scene(partial(self._caption, self._start)):
            wide = self._stage.widened() if _live.has_reader() else None
            forms["image/png"] = base64.b64encode(png(wide or self._stage.figure)).decode()
        if self._controls:
            remembered = cache(self._live_state)  # readers slide back and forth
            for positions in self._all_positions() if self._ahead and _live.has_reader() else []:
                remembered(positions)
            forms |= _live.widget_form(self._controls, remembered)
        return forms, {"image/png": {"alt": self._alt}}

    def _site_form(self) -> str:
        picture = partial(self._picture, self._stage.backdrop)
        states, marks = [], ""
        for positions in self._all_positions():
            with self._stage.scene(partial(self._caption, positions)) as caption:
                states.append((self._stage.layer() if self._controls else "", caption))
                # A notebook would widen such axes, and so differ from the site.
                if hides_data(self._stage.figure):
                    marks += f'<template class="bd-cropped">{escape(caption or self._alt)}</template>'
        if not self._controls:
            return f'<div class="bd-figure">{picture()}</div>{marks}'
        return _html.explorer(self._controls, states, picture) + marks

    def _live_state(self, positions: Sequence[int]) -> tuple[str, str]:
        """The picture as HTML, and the caption, with each control at the given position."""
        try:
            with self._stage.scene(partial(self._caption, positions)) as caption:
                if wide := self._stage.widened():
                    return self._picture(svg(wide)), f"{caption} {WIDENED}"
                return self._picture(self._stage.backdrop, self._stage.layer()), caption
        except Exception as error:  # a callback's traceback would go to a log that readers never open
            return self._picture(self._stage.backdrop), _live.cannot_draw(error)

    def _picture(self, backdrop: str, layer: str = "") -> str:
        return _html.picture(self._alt, self._stage.figure.get_size_inches(), backdrop, layer)

    def _all_positions(self) -> Iterator[tuple[int, ...]]:
        return itertools.product(*(range(len(control.values)) for control in self._controls))

    def _caption(self, positions: Sequence[int]) -> str:
        caption = self._draw(**{c.name: c.values[i] for c, i in zip(self._controls, positions)})
        return _checks.instance("the caption that draw returns", caption, str)


def _with_present_globals(draw: Callable[..., str]) -> Callable[..., str]:
    """Bind `draw`, and the notebook's other functions, to a copy of the notebook's variables.

    Every figure calls its axes `ax`. Without the copy, a slider moved after "Run All" would draw on the last.
    """
    if not isinstance(draw, FunctionType):
        return draw
    present = dict(draw.__globals__)

    def rebound(function: FunctionType) -> FunctionType:
        twin = FunctionType(function.__code__, present, None, function.__defaults__, function.__closure__)
        twin.__kwdefaults__ = function.__kwdefaults__
        return twin

    for name, value in present.items():
        if isinstance(value, FunctionType) and value.__globals__ is draw.__globals__:
            present[name] = rebound(value)
    return rebound(draw)
