"""A page of nothing but some questions or games, which is much quicker than a chapter."""

from importlib.util import find_spec
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

DESK = {"viewport": {"width": 760, "height": 900}, "reduced_motion": "reduce"}
PHONE = DESK | {"viewport": {"width": 390, "height": 800}, "has_touch": True}
THEMES = {"light": "color:#222832;background:#fff", "dark": "color:#ced6dd;background:#121212"}  # the site's
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Denied'); }})"


def small_page(folder, *things, theme="light", mathjax=False):
    """Write the page, over the last one in this folder, and return its address."""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Play</title>'
    if mathjax:
        script = next(Path(find_spec("sphinx-mathjax-offline").origin).parent.rglob("tex-chtml.js"))
        head += f'<script defer src="{script.as_uri()}"></script>'
    main = f"<main><h1>Play</h1>{''.join(thing._repr_html_() for thing in things)}</main>"
    body = f'<body style="margin:16px;font-family:sans-serif;{THEMES[theme]}">{main}</body>'
    path = folder / "page.html"
    path.write_text(f'<!doctype html><html lang="en" data-theme="{theme}">{head}{body}</html>', "utf-8")
    return path.as_uri()


def check_usable(page):
    """axe-core finds nothing at all, and the page does not scroll sideways."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert not found, {fault["id"]: [node["html"][:200] for node in fault["nodes"]] for fault in found}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, *keys):
    """After each key, the focus is on something that can be seen in a question or a game."""
    for key in keys:
        page.keyboard.press(key)
        assert page.locator(".bd-play :focus").is_visible(), key
