"""Build the site into _build/html, or build and check one page of it. Any warning is a failure."""

import argparse
import difflib
import gc
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
from jupyter_book.sphinx import build_sphinx

from tools.site import runs

OBJECTS_BETWEEN_COLLECTIONS = 100_000  # at Python's own setting, a rebuild spends a sixth of its time on them


def build(root: Path, page: Path | None = None) -> bool:
    """Whether the book in `root`, or the one `page` of it, built with no warning."""
    site = root / "_build" / "html"
    if not page:
        shutil.rmtree(site, ignore_errors=True)
    settings = {
        "external_toc_path": str(root / "_toc.yml"),
        "latex_individualpages": False,
        "nitpicky": True,
        "only_page": f"chapters/{page.stem}" if page else "",
    }
    status = build_sphinx(
        root,
        site,
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides=settings,
        filenames=[str(page)] if page else None,
        force_all=not page,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    if isinstance(status, KeyboardInterrupt):
        # A plain exit would wait for every notebook to run. The kernels end when their parent does.
        os._exit(128 + signal.SIGINT)
    return status == 0


def find_page(root: Path, start: str) -> Path:
    """The one page whose name begins with `start`."""
    pages = sorted(path for path in root.glob("chapters/*") if path.suffix in (".ipynb", ".md"))
    name = Path(start).name.zfill(2)
    found = [path for path in pages if path.name.startswith(name)]
    if len(found) != 1:
        names = ", ".join(path.stem for path in found or pages)
        sys.exit(
            f"CHAPTER must begin the name of one page, but {start!r} fits {len(found)}. Choose from {names}."
        )
    return found[0]


def has_its_stored_outputs(root: Path, page: Path) -> bool:
    """Compare the text of the stored outputs, as nbval does, with the run that the page was built from."""
    fresh = runs.outputs(page, root / "_build" / "runs", runs.surroundings(root))
    same = True
    for number, (cell, outputs) in enumerate(zip(runs.code_cells(nbformat.read(page, as_version=4)), fresh)):
        stored, now = ("\n".join(runs.texts(each)).splitlines() for each in (cell.outputs, outputs))
        if stored != now:
            same = False
            print(*difflib.unified_diff(stored, now, f"cell {number}, stored", "now", lineterm=""), sep="\n")
    if not same:
        print(f"If these changes are right, run: make outputs NOTEBOOKS=chapters/{page.name}")
    return same


def check(root: Path, page: Path) -> bool:
    """Build one page. If it is a notebook, lint it and hold it to its stored outputs."""
    if not build(root, page):
        return False
    print(f"Open {(root / '_build/html/chapters' / page.with_suffix('.html').name).as_uri()}", flush=True)
    if page.suffix != ".ipynb":
        return True
    tidy = subprocess.run([sys.executable, "-m", "ruff", "check", "--quiet", page]).returncode == 0
    return has_its_stored_outputs(root, page) and tidy


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("page", nargs="?", help="the start of a page's name, such as 03 or index")
    start, here = parser.parse_args().page, Path.cwd()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.exit(not (build(here) if start is None else check(here, find_page(here, start))))
