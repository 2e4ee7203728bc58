"""Every page in Chromium, opened once from its file with the network blocked."""

import pytest
from playwright.sync_api import expect

from tests.site.checks import DESK, PHONE, check_accessibility, is_in_view, settle, thin_out
from tests.site.pages import CHAPTERS, PAGES, built

STATE = "e => [e.querySelector('.bd-layer').src, e.querySelector('.bd-caption').textContent]"
UNFOLD = "document.querySelectorAll('details:is(.dropdown, .hide)').forEach(fold => fold.open = true)"
SCROLLING = """() => [...document.querySelectorAll(".bd-article :not(mjx-container *, .sig *, pre *)")]
    .filter(box => /auto|scroll/.test(getComputedStyle(box).overflowX) && box.scrollWidth > box.clientWidth + 1)
    .filter(box => box.tabIndex < 0 || !getComputedStyle(box, "::before").content.includes("scrolls"))
    .map(box => box.outerHTML.slice(0, 200))"""
IDLE_STOPS = """() => [...document.querySelectorAll(".bd-article [tabindex='0']:not(.bd-game *)")]
    .filter(stop => stop.scrollWidth <= stop.clientWidth && stop.scrollHeight <= stop.clientHeight)
    .map(stop => stop.outerHTML.slice(0, 200))"""
RULES_OF_COLOUR_AND_WIDTH = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]


def check_maths(page):
    assert page.locator(".bd-article .math:not(:has(mjx-container))").count() == 0
    # MathJax marks a syntax error as an merror, and an unknown command in red.
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents() == []


def check_scrolling(page):
    """The page never scrolls sideways. A box that does says so, and only such a box is a tab stop."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(SCROLLING) == []
    assert page.evaluate(IDLE_STOPS) == []


def check_controls(page, move):
    """Each control, at each of its ends, gives another picture and caption, and all three are in view."""
    # These are handles, because a locator searches the whole of a long page each time that it is used.
    for explorer in page.query_selector_all(".bd-explorer"):
        for control in explorer.query_selector_all(".bd-control"):
            inputs = control.query_selector_all("input")
            inputs[0].wait_for_element_state("enabled")
            states = [explorer.evaluate(STATE) for _ in move(page, inputs)]
            pictures, captions = zip(*states)
            assert len(set(pictures)) == len(set(captions)) == len(states) >= 2, captions
            assert explorer.query_selector(".bd-layer").evaluate("e => e.decode().then(() => e.width)")
        assert is_in_view(explorer) and is_in_view(explorer.query_selector(".bd-caption")), captions


def by_keyboard(page, inputs):
    match inputs:
        case [slider]:
            start = slider.input_value()
            for key in ("Home", "End"):
                yield slider.press(key)
            slider.fill(start)
        case radios:
            next(radio for radio in radios if radio.is_checked()).focus()
            for _ in radios:  # all the way round
                yield page.keyboard.press("ArrowRight")


def by_pointer(page, inputs):
    match inputs:
        case [slider]:
            start, box = slider.input_value(), slider.bounding_box()
            for x in (2, box["width"] - 2):
                yield slider.click(position={"x": x, "y": box["height"] / 2})
            slider.fill(start)
        case radios:
            for radio in sorted(radios, key=lambda radio: radio.is_checked()):  # ending where it began
                yield radio.click()


def turn_to(page, viewport, scheme):
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=scheme)
    page.locator(f"html[data-theme={scheme}]").wait_for(state="attached")
    settle(page)


@pytest.mark.parametrize("name", PAGES)
def test_on_a_dark_phone_by_pointer_and_at_a_desk_by_keyboard(site, tab, name):
    page, faults = tab
    page.goto("about:blank")
    faults.clear()
    page.set_viewport_size(DESK)
    page.emulate_media(color_scheme="dark")
    page.goto(built(name).as_uri())
    page.evaluate(UNFOLD)
    settle(page)
    check_maths(page)
    check_scrolling(page)
    turn_to(page, PHONE, "dark")
    check_scrolling(page)

    thin_out(page, ".bd-main")
    check_controls(page, by_pointer)
    check_accessibility(page, ".bd-article", RULES_OF_COLOUR_AND_WIDTH)
    turn_to(page, DESK, "light")
    check_controls(page, by_keyboard)
    check_accessibility(page, ".bd-main")
    assert not faults


@pytest.mark.parametrize("scheme, viewport", [("light", DESK), ("dark", PHONE)])
def test_the_frame_that_all_pages_share_from_a_server(served, visit, scheme, viewport):
    with visit("about:blank", color_scheme=scheme, viewport=viewport) as page:
        page.goto(f"{served}/index.html", wait_until="commit")
        page.wait_for_url("**/chapters/index.html")
        settle(page)
        assert page.get_attribute("html", "data-theme") == scheme
        check_maths(page)
        check_controls(page, by_pointer)
        check_accessibility(page)


def test_without_javascript_explorers_show_their_first_picture_and_solutions_open(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(built(CHAPTERS[2]).as_uri())
        layers = page.locator(".bd-explorer .bd-layer:not(details *)").all()
        assert len(layers) >= 2
        for layer in layers:
            expect(layer).to_be_visible()
            assert layer.evaluate("image => image.naturalWidth") > 300
        page.locator(".solution > summary").first.press("Enter")
        expect(page.locator(".solution p").first).to_be_visible()


def test_one_faint_word_among_a_thousand_fails_the_check(visit, tmp_path):
    words = ["<span>word </span>"] * 1000
    words[700] = '<span style="color:#bbb">faint </span>'
    (tmp_path / "page.html").write_text(
        f"<main><pre style='white-space: pre-wrap'>{''.join(words)}</pre></main>"
    )
    with visit((tmp_path / "page.html").as_uri()) as page:
        thin_out(page, "main")
        with pytest.raises(AssertionError, match="faint"):
            check_accessibility(page, "main")


def test_a_script_error_a_missing_file_and_an_outside_request_are_each_noticed(served, tab, tmp_path):
    page, faults = tab
    outside = served.replace("127.0.0.1", "localhost")  # our own server, by a name that is not allowed
    path = tmp_path / "page.html"
    path.write_text(f'<img src="{outside}/a.png"><img src="missing.png"><script>nonsense()</script>')
    page.goto(path.as_uri())
    for fault in (f"outside request: {outside}", "ERR_FILE_NOT_FOUND", "nonsense is not defined"):
        assert fault in " ".join(faults)
