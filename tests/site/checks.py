"""Checks of a page that is open in the browser."""

from axe_playwright_python.sync_playwright import Axe

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 800}
# Contrast is axe's slowest rule, and a chapter has thousands of pieces of text that look alike. So it gets two of
# each look: of the same kind and style, inside boxes of the same kinds and styles.
MARK_SAMPLES = r"""within => {
    const STYLES = ["color", "background", "opacity", "filter", "fontSize", "fontWeight", "position"];
    const numbers = new Map(), counts = new Map();
    const visit = (element, around) => {
        const style = getComputedStyle(element);
        const key = [around, element.tagName, element.getAttribute("class"), ...STYLES.map(name => style[name])].join();
        const look = numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
        const text = [...element.childNodes].map(node => node.nodeType === Node.TEXT_NODE ? node.data : "").join("");
        const isText = text.trim() !== "" || element.matches("input, select, textarea");
        const kind = `${look} ${/\w\w/.test(text)}`;  // axe passes no verdict on a lone letter or sign
        const isShown = isText && element.checkVisibility({visibilityProperty: true});
        if (isShown) counts.set(kind, (counts.get(kind) ?? 0) + 1);
        element.toggleAttribute("data-sample", isShown && counts.get(kind) <= 2);
        if (!element.matches("mjx-math")) for (const child of element.children) visit(child, look);
    };
    for (const root of document.querySelectorAll(within)) visit(root, "");
}"""
# Most of a chapter's elements are the insides of formulas and the words of code, and they slow every later step.
THIN_OUT = """() => {
    const formulas = [...document.querySelectorAll("mjx-container:not([display])")].slice(2);
    const boxes = formulas.map(formula => formula.getBoundingClientRect());
    formulas.forEach((formula, i) => {
        formula.replaceChildren();
        formula.style.cssText += `; display: inline-block; width: ${boxes[i].width}px`;
    });
    const words = document.querySelectorAll("pre span:not([data-sample], :has(*))");
    words.forEach(word => word.replaceWith(word.textContent));
    document.body.normalize();
}"""


def thin_out(page, within):
    """Empty all but two of the formulas in the text, and leave two coloured words of each look in the code."""
    page.evaluate(MARK_SAMPLES, within)
    page.evaluate(THIN_OUT)


def settle(page):
    """Wait until the formulas are set and fitted, and the page has been drawn since it last changed."""
    page.locator("html.bd-fitted").wait_for(state="attached")
    page.evaluate(
        "async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame) }"
    )


def is_in_view(locator):
    """Whether all of an element's height is in the window, and below the bar at its top."""
    return locator.evaluate(
        """element => {
            const {top, bottom, height} = element.getBoundingClientRect();
            const bar = document.querySelector(".bd-header-article").getBoundingClientRect().bottom;
            return element.checkVisibility() && height > 0 && top >= bar - 1 && bottom <= innerHeight + 1;
        }"""
    )


def check_accessibility(page, within="html", rules=None):
    """axe-core finds no serious or critical fault, under all its rules or only the named ones."""
    # A formula's insides are hidden from screen readers, and are thousands of elements.
    context = {"include": [[within]], "exclude": [["mjx-math"]]}
    options = {"resultTypes": ["violations"], "preload": False}  # axe may not fetch style sheets from a file
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(MARK_SAMPLES, within)
    page.evaluate("axe.configure({rules: [{id: 'color-contrast', selector: '[data-sample]'}]})")
    options |= {"runOnly": rules} if rules else {}
    found = page.evaluate("async given => (await axe.run(...given)).violations", [context, options])
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert not serious, {
        fault["id"]: [node["html"][:200] for node in fault["nodes"][:3]] for fault in serious
    }
