"""What can be checked in the site's files, without a browser."""

import functools
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup

import bdlib.book
from tests.site.pages import CHAPTERS, PAGES, SITE, built
from tools import notebooks

RELEASED = yaml.safe_load(Path(__file__).with_name("anchors.yml").read_text())
pytestmark = pytest.mark.usefixtures("site")


@functools.cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@functools.cache
def ids(path):
    return {tag["id"] for tag in soup(path).select("[id]")}


def targets(name, selector):
    for tag in soup(built(name)).select(selector):
        address = urlsplit(tag.get("href") or tag["src"])
        if not address.scheme:
            path = built(name).parent / unquote(address.path) if address.path else built(name)
            yield path.resolve(), unquote(address.fragment)


@pytest.mark.parametrize("name", PAGES)
def test_no_internal_link_is_broken(name):
    for path, fragment in targets(name, "[href], [src]"):
        assert path.exists()
        assert not fragment or fragment in ids(path), f"{path.name}#{fragment}"


def test_no_figure_hides_so_much_that_a_notebook_would_widen_its_axes():
    assert [str(mark) for name in PAGES for mark in soup(built(name)).select(".bd-cropped")] == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_with_all_that_it_loads_but_mathjax_is_at_most_2_mb(name):
    loaded = {path for path, _ in targets(name, "[src], link[rel=stylesheet], link[rel=preload]")}
    loaded |= set(SITE.glob("_static/vendor/fontawesome/webfonts/*.woff2"))
    assert sum(path.stat().st_size for path in loaded | {built(name)} if "mathjax" not in str(path)) <= 2e6


def test_each_chapters_download_is_the_readers_notebook():
    for_readers = notebooks.chapters()
    for name in CHAPTERS:
        [(download, _)] = targets(name, "a.btn-download-source-button")
        assert download.read_bytes() == for_readers[f"{name}.ipynb"], name


@pytest.mark.parametrize("label", [f"bd-{n}" for n in range(1, 15)] + [f"ru-{n}" for n in range(1, 21)])
def test_the_index_links_each_equation_to_its_derivation_and_its_function(label):
    [home] = [name for name in CHAPTERS if f"equation-{label}" in ids(built(name))]
    [link] = soup(built("equations")).select(f"tr a[href='{home}.html#equation-{label}']")
    row = link.find_parent("tr")
    assert row.td.text == label.upper().replace("-", " ")
    assert row.select("a[href^='api.html#bdlib.']")


def test_the_reference_has_every_public_name():
    modules = [bdlib, bdlib.allocation, bdlib.sequential, bdlib.bandit, bdlib.tournament, bdlib.book]
    names = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    assert {name for name in names if not {name, f"module-{name}"} & ids(built("api"))} == set()


def test_each_parameter_in_the_reference_has_a_text_of_its_own():
    lists = [term.find_next_sibling("dd") for term in soup(built("api")).select("dl.field-list > dt")]
    assert len(lists) > 30
    for entries in lists:
        texts = [
            entry.text.partition("\N{EN DASH}")[2].strip() for entry in entries.select(":scope > ul > li")
        ]
        assert len(set(texts)) == len(texts), entries.find_previous(class_="sig")["id"]


def test_every_dagger_in_the_index_links_to_a_correction():
    tables = soup(built("equations")).select("article table")
    links = [link["href"] for table in tables for link in table.select("a") if "†" in link.text]
    assert len(links) == sum(table.text.count("†") for table in tables) > 0
    assert all(link.startswith("corrections.html#") for link in links)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_index_links_each_of_rudolphs_figures_to_the_section_that_draws_it(number):
    row = soup(built("equations")).find("td", string=f"RU Figure {number}").parent
    address = urlsplit(row.a["href"])
    target = soup(built("equations").with_name(address.path)).find(id=address.fragment)
    section = target if target.name == "section" else target.find_parent("section")
    assert f"Figure {number}" in section.text and section.select(".bd-picture")


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_anchor_still_exists(name):
    assert set(RELEASED[name].split()) - ids(built(name)) == set()
