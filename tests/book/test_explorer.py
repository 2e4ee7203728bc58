import base64
import json
import os
import subprocess
import sys
import zlib

import ipywidgets
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bdlib.book import _live, explore, show
from bdlib.book._explorer import SITE_BUILD, WIDENED

WIDGET = "application/vnd.jupyter.widget-view+json"
MARKUP = '</script><b>1 < 2 & "3"</b>'


def lines(controls=None, **options):
    fig = Figure()
    ax = fig.subplots()
    ax.set(xlim=(0, 1), ylim=(-3, 3))

    def draw(slope, sign):
        ax.plot([0, 1], [0, sign * slope])
        return f"ends at {sign * slope} {MARKUP}"

    controls = controls or {"slope": [1, 2, 3], "sign": {"up": 1, MARKUP: -1}}
    return explore(fig, draw, controls, **{"alt": MARKUP} | options)


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setattr(_live, "has_reader", lambda: True)


def site_form(explorer, monkeypatch):
    monkeypatch.setenv(SITE_BUILD, "1")
    return BeautifulSoup(explorer._repr_mimebundle_()[0]["text/html"], "html.parser")


def states(soup):
    return json.loads(zlib.decompress(base64.b64decode(soup.script.string)))


def live_form(explorer, monkeypatch):
    made = []
    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", made.append)
    assert set(explorer._repr_mimebundle_()[0]) == {WIDGET, "image/png", "text/plain"}
    return next(widget for widget in made if isinstance(widget, ipywidgets.VBox)).children


def test_the_site_holds_every_state_in_order(monkeypatch):
    layers, captions = zip(*states(site_form(lines(), monkeypatch)))
    assert [caption.split()[2] for caption in captions] == ["1", "-1", "2", "-2", "3", "-3"]
    assert len(set(layers)) == 6
    assert all(layer.count("stroke: #1f77b4") == 1 for layer in layers)  # one line, in the first colour


def test_the_site_starts_where_it_is_told_and_keeps_text_as_text(monkeypatch):
    soup = site_form(lines(start={"slope": 2, "sign": MARKUP}, labels={"slope": MARKUP}), monkeypatch)
    assert soup.select_one(".bd-caption").text == f"ends at -2 {MARKUP}"
    assert soup.select_one("[checked]").parent.text == soup.label.text == soup.img["alt"] == MARKUP
    assert len(soup.select("script")) == 1


def test_live_controls_redraw_and_keep_text_as_text(monkeypatch):
    slope, _, picture, caption = live_form(lines(), monkeypatch)
    before = picture.value
    slope.index = 2
    assert BeautifulSoup(caption.value, "html.parser").text == f"ends at 3 {MARKUP}"
    assert picture.value != before
    slope.index = 0
    assert picture.value == before


@pytest.mark.parametrize(("ahead", "expected"), [(False, [3, 2]), (True, [])])
def test_a_live_state_is_drawn_once_and_may_be_drawn_ahead(monkeypatch, reader, ahead, expected):
    fig, drawn = Figure(), []
    fig.subplots()

    def draw(slope):
        drawn.append(slope)
        return f"slope {slope}"

    slider, _, caption = live_form(
        explore(fig, draw, {"slope": [1, 2, 3]}, alt="-", ahead=ahead), monkeypatch
    )
    drawn.clear()
    for index in (2, 0, 1, 2):
        slider.index = index
        assert f"slope {index + 1}" in caption.value
    assert drawn == expected


def test_a_broken_corner_fails_the_site_and_shows_in_the_live_caption(monkeypatch):
    explorer = lines({"slope": [1, 2], "sign": {"up": 1, "broken": None}})
    _, sign, _, caption = live_form(explorer, monkeypatch)
    sign.index = 1
    assert "cannot be drawn with these values (TypeError" in caption.value
    with pytest.raises(TypeError):
        site_form(explorer, monkeypatch)


def scaled(plot, factors, **limits):
    fig = Figure(layout="constrained")
    ax = fig.subplots()
    ax.set(**{"xlim": (0, 4), "ylim": (0.5, 4), "yticks": [1, 2, 3]} | limits)

    def draw(factor):
        plot(ax, np.array([1.0, 2, 3]), np.array([1.0, 2, 3]) * factor)
        return "Drawn."

    return explore(fig, draw, {"factor": factors}, alt="Three values.")


@pytest.mark.parametrize("scale", ["linear", "log"])
@pytest.mark.parametrize("plot", [Axes.plot, Axes.scatter, Axes.bar, Axes.fill_between])
def test_live_axes_widen_to_hold_the_data_and_then_return(monkeypatch, plot, scale):
    explorer = scaled(plot, [1, 100], yscale=scale, ylim=(0.5 if scale == "log" else 0, 4))
    slider, picture, caption = live_form(explorer, monkeypatch)
    before = repr(explorer), picture.value
    assert WIDENED not in caption.value
    slider.index = 1
    assert WIDENED in caption.value
    with explorer._stage.scene(lambda: explorer._caption([1])):
        [ax] = explorer._stage.widened().axes
    assert 300 < ax.get_ylim()[1] < 500 and ax.get_yticks().max() >= 100 and ax.get_xlim() == (0, 4)
    slider.index = 0
    assert (repr(explorer), picture.value) == before


def test_the_site_marks_each_state_that_a_notebook_would_widen(monkeypatch):
    monkeypatch.setenv(SITE_BUILD, "1")
    explorer = scaled(Axes.plot, [1, 100, 200], ylim=(0, 4))
    assert explorer._repr_mimebundle_()[0]["text/html"].count("bd-cropped") == 2


def test_a_pole_that_the_axes_cut_off_does_not_widen_them(monkeypatch):
    x = np.linspace(0.001, 4, 100)
    explorer = scaled(lambda ax, _, y: ax.plot(x, y[0] / x), [1, 2], ylim=(0, 4))
    assert WIDENED not in live_form(explorer, monkeypatch)[-1].value


def test_only_a_reader_gets_a_still_figure_widened(monkeypatch):
    def picture(top):
        fig = Figure()
        fig.subplots().set(ylim=(0, 1))
        fig.axes[0].plot([top / 2, top])
        return show(fig, alt="A line.")._repr_mimebundle_()[0]["image/png"]

    assert picture(50) == picture(90)  # two empty panels
    monkeypatch.setattr(_live, "has_reader", lambda: True)
    assert picture(50) != picture(90)


@pytest.mark.parametrize(("factor", "cause"), [(np.nan, "no finite value"), (None, "unsupported operand")])
def test_a_first_state_that_cannot_be_drawn_is_an_error_except_for_a_reader(monkeypatch, factor, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        scaled(Axes.plot, {"bad": factor, "good": 1})
    monkeypatch.setattr(_live, "has_reader", lambda: True)
    words = scaled(Axes.plot, {"bad": factor, "good": 1})._repr_mimebundle_()[0]["text/html"]
    assert "cannot be drawn" in words and cause in words


def test_a_later_state_with_nothing_finite_fails_the_site_and_is_explained_live(monkeypatch):
    explorer = scaled(Axes.plot, {"good": 1, "bad": np.inf})
    choice, _, caption = live_form(explorer, monkeypatch)
    choice.index = 1
    assert "no finite value" in caption.value
    with pytest.raises(ValueError, match="no finite value"):
        site_form(explorer, monkeypatch)


def test_a_readers_matplotlibrc_changes_nothing(tmp_path):
    program = """
import matplotlib.pyplot as plt
from bdlib.book import show, use_style
use_style()
fig, ax = plt.subplots()
ax.plot([0, 1])
ax.set(xlabel="options, $M$", title="A line")
figure = show(fig, alt="A line.")
print(figure._repr_mimebundle_(), figure._site_form())
"""
    own = "text.color: white\naxes.labelcolor: white\nfont.family: Missing\ntext.usetex: True\nsavefig.bbox: tight"
    results = []
    for settings in ("", own):
        (tmp_path / "matplotlibrc").write_text(settings)
        variables = os.environ | {"MATPLOTLIBRC": str(tmp_path)}
        run = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True, check=True)
        results.append((run.stdout, run.stderr))
    assert results[0] == results[1]


def test_draw_keeps_its_axes_when_a_later_cell_reuses_the_name():
    notebook = {"fig": Figure()}
    cell = "ax = fig.subplots()\ndef line(y): ax.plot([y, y])\ndef draw(y): line(y); return 'drawn'"
    exec(cell, notebook)
    explorer = explore(notebook["fig"], notebook["draw"], {"y": [1, 2]}, alt="A line.")
    notebook["ax"] = Figure().subplots()
    assert "line: 2 points" in repr(explorer)
    assert not notebook["ax"].lines


def test_draw_may_not_move_the_axes(monkeypatch):
    fig = Figure()
    ax = fig.subplots()
    explorer = explore(fig, lambda top: str(ax.set_ylim(0, top)), {"top": [1, 2]}, alt="Axes.")
    with pytest.raises(ValueError, match="may only add"):
        site_form(explorer, monkeypatch)


def test_a_root_sign_is_saved_as_outlines(monkeypatch):
    fig = Figure()
    fig.subplots().set(xlabel=r"$\sqrt{C}$", ylabel="utility")
    picture = site_form(show(fig, alt="Axes."), monkeypatch).img["src"]
    assert "utility" in picture and "%E2%88%9A" not in picture


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"alt": " "}, "alt must say"),
        ({"start": {"slope": 9}}, "start for 'slope' is 9"),
        ({"start": {"slop": 1}}, "start names 'slop'"),
        ({"labels": {"slop": "x"}}, "labels names 'slop'"),
        ({"controls": {"slope": [], "sign": [1, 2]}}, "two or more values"),
        ({"controls": {"slope": "12", "sign": [1, 2]}}, "must be a list"),
        ({"controls": {"slope": range(40), "sign": range(40)}}, "limit of 1,000"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lines(**arguments)
