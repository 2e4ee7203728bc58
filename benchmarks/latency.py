"""How long a reader waits. It needs the built site and Chromium."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from benchmarks._timing import duration, median_seconds
from tools.browser import MISSING, find_chromium

COLUMNS = ("Wait", "Median", "Slowest", "Target")
ROOT = Path(__file__).parents[1]
CHAPTERS = sorted((ROOT / "chapters").glob("[0-9]*.ipynb"))
FIRST_RESULTS = {
    "utility": "allocation.utility([2, 1])",
    "optimize": "allocation.optimize(100)",
    "SPRT.exact": "sequential.SPRT(Normal(0, 1), Normal(1, 1)).exact(Normal(0, 1))",
    "bandit.sprt": "bandit.sprt(0.04, 1000)",
    "tournament.local": "tournament.local(16, 0.6, 10_000)",
}

# Run in a chapter's kernel: the slowest redraw of each explorer, as each control goes to each of its ends.
MOVE_WIDGETS = """
import gc, time, ipywidgets
def move(control):
    start = control.index
    for index in (0, len(control.options) - 1, start):
        began = time.perf_counter()
        control.index = index
        yield time.perf_counter() - began
for box in [box for box in gc.get_objects() if type(box) is ipywidgets.VBox]:
    print(max(seconds for control in box.children[:-2] for seconds in move(control)))
"""
# The same in a page, until the new picture is decoded and the next frame begins.
MOVE_INPUTS = """async (explorer) => {
    let slowest = 0;
    for (const input of explorer.querySelectorAll("input")) {
        for (const value of input.type === "range" ? [input.min, input.max] : [input.value]) {
            const began = performance.now();
            Object.assign(input, {value, checked: true}).dispatchEvent(new Event("input", {bubbles: true}));
            await explorer.querySelector(".bd-layer").decode();
            await new Promise(requestAnimationFrame);
            slowest = Math.max(slowest, performance.now() - began);
        }
    }
    return slowest / 1000;
}"""


def rows() -> Iterator[tuple[str, ...]]:
    yield _row("Start Python, import `bdlib`, get a first result", list(_first_results()), 2)
    runs, redraws = [], []
    for chapter in CHAPTERS:
        seconds, explorers = _run(chapter)
        runs.append((seconds, _name(chapter)))
        redraws += [(redraw, _name(chapter)) for redraw in explorers]
    yield _row("Run a chapter", runs, 30)
    yield _row("Redraw a live explorer", redraws, 0.2)
    yield _row("Move a control on the site", list(_controls()), 0.05)


def _row(wait: str, times: list[tuple[float, str]], target: float) -> tuple[str, ...]:
    slowest, where = max(times)
    over = sum(seconds > target for seconds, _ in times)
    median = statistics.median(seconds for seconds, _ in times)
    missed = f", missed by {over} of {len(times)}" if over else ""
    return wait, duration(median), f"{duration(slowest)} ({where})", duration(target) + missed


def _name(chapter: Path) -> str:
    return f"Chapter {int(chapter.name[:2])}"


def _first_results() -> Iterator[tuple[float, str]]:
    for name, call in FIRST_RESULTS.items():
        start = partial(subprocess.run, [sys.executable, "-c", f"from bdlib import *; {call}"], check=True)
        yield median_seconds(start)[0], f"`{name}`"


def _run(chapter: Path) -> tuple[float, list[float]]:
    notebook = nbformat.read(chapter, as_version=4)
    manager = AsyncKernelManager(transport_encryption="auto")  # an unencrypted kernel prints a warning
    client = NotebookClient(notebook, km=manager, store_widget_state=False, coalesce_streams=True)
    began = time.perf_counter()
    with client.setup_kernel(cwd=chapter.parent, cleanup_kc=True):
        assert client.kc
        # JupyterLab allows input, which is how an explorer knows that it has a reader.
        client.kc.allow_stdin = True
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        seconds = time.perf_counter() - began
        moved = client.execute_cell(nbformat.v4.new_code_cell(MOVE_WIDGETS), 0)
    return seconds, [float(line) for line in moved.outputs[0].text.split()]


def _controls() -> Iterator[tuple[float, str]]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium() or sys.exit(MISSING)).new_page()
        for chapter in CHAPTERS:
            page.goto((ROOT / "_build" / "html" / "chapters" / f"{chapter.stem}.html").as_uri())
            page.evaluate("MathJax.startup.promise")
            for explorer in page.locator(".bd-explorer").all():
                explorer.scroll_into_view_if_needed()
                page.wait_for_timeout(1000)  # a reader looks before moving anything
                yield explorer.evaluate(MOVE_INPUTS), _name(chapter)
