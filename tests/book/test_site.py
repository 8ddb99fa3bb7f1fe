"""The site in headless Chromium."""

import math
import re
import shlex
import shutil
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PAGES, ROOT

NAMES = [path.relative_to(ROOT).with_suffix(".html").as_posix() for path in PAGES]
COMPONENTS = next(name for name in NAMES if name.endswith("-components.html"))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
DRAWN = "window.Bokeh?.documents.filter(d => d.is_idle).length == 2"
MODEL = "Bokeh.documents.map(d => d.get_model_by_name('{}')).find(Boolean)"
# Where on the screen the marks of a Bokeh figure lie, and where they lie in its data.
MARKS = """model => {
    const view = Bokeh.index.find_one(model);
    view.el.scrollIntoView({block: "start", behavior: "instant"});
    const {x, y} = model.renderers[0].data_source.data;
    const box = view.el.getBoundingClientRect();
    return Array.from(x, (_, row) => ({
        row,
        screen: [
            box.x + view.frame.x_scale.compute(x[row]), box.y + view.frame.y_scale.compute(y[row])
        ],
        data: [x[row], y[row]],
    }));
}"""
# WCAG's ratio of an element's text to the nearest opaque ground behind it.
CONTRAST = """element => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const luminance = colour => channels(colour).slice(0, 3)
        .map(c => c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
    let ground = element;
    while (channels(getComputedStyle(ground).backgroundColor)[3] < 1) ground = ground.parentElement;
    const ratio = luminance(getComputedStyle(element).color)
        / luminance(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""
# What is wider than its box, unless it is a table or formula that follows a visible sign.
CUT_OFF = """() => [...document.querySelectorAll("main :is(div, pre, math):not(.explorer *)")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .filter(box => getComputedStyle(box).overflowX != "visible")
    .filter(box => !box.previousElementSibling?.matches(".scroll-sign:not([hidden])"))
    .map(box => box.textContent.slice(0, 80))"""


@pytest.fixture(scope="module")
def site(book):
    """The book, served by the command of `make serve` on a free port."""
    recipe = re.search(r"python (.* http\.server .*)", (ROOT / "Makefile").read_text())[1]
    arguments = shlex.split(recipe.replace("$(PORT)", "0").replace("$(BOOK)", str(book)))
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if path is None:
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)  # for a busy machine
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])


@pytest.fixture(scope="module")
def tabs():
    """A tab for each kind of device, kept so that the site's scripts are compiled once."""
    return {}


@pytest.fixture
def visit(browser, tabs, site):
    """Open a page that fails the test on an error, an alert or a request to another host."""
    faults, watched = [], []

    def visit(name, root=site, device=DESKTOP, **options):
        # A page may still be asking for its icon when the next opens, so roots share no tab.
        if (kind := repr((root, device | options))) not in tabs:
            tabs[kind] = browser.new_page(reduced_motion="reduce", **device, **options)
        page = tabs[kind]
        for event, listener in {
            "pageerror": lambda error: faults.append(error),
            "dialog": lambda alert: (faults.append(alert.message), alert.dismiss()),
            "console": lambda message: message.type == "error" and faults.append(message),
            "request": lambda request: request.url.startswith(root) or faults.append(request.url),
        }.items():
            page.on(event, listener)
            watched.append((page, event, listener))
        page.goto(root + name)
        return page

    yield visit
    for page, event, listener in watched:
        page.remove_listener(event, listener)
    assert [str(fault) for fault in faults] == []


def marks(page, name):
    return page.evaluate(f"() => ({MARKS})({MODEL.format(name)})")


def wait_for_choice(page, name, mark):
    chosen = MODEL.format(f"chosen in {name}")
    page.wait_for_function(
        f"([x, y]) => {chosen}.data.x[0] == x && {chosen}.data.y[0] == y", arg=mark["data"]
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_whole_small_and_fits_a_phone(visit, site, book, name):
    page = visit(name, device=PHONE)
    assert (book / name).stat().st_size < 3_000_000
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.evaluate(CUT_OFF) == []
    assert page.locator(".quarto-unresolved-ref").count() == 0
    for reference in page.locator("a.quarto-xref:not([href*='#'])").all_text_contents():
        assert re.fullmatch(r"((Chapters?|Appendix|Appendices)\s)?(\d+|[A-Z])", reference)
    images = page.evaluate("[...document.images].map(i => [i.alt, i.naturalWidth])")
    assert all(len(alt) > 20 and width for alt, width in images)
    links = page.evaluate(
        "[...document.links].filter(a => a.getAttribute('href')).map(a => a.href)"
    )
    for link in {urlsplit(link) for link in links if link.startswith(site)}:
        target = book / unquote(link.path[1:] or "index.html")
        assert target.is_file(), link
        if link.fragment:
            assert f'id="{link.fragment}"' in target.read_text(encoding="utf-8"), link
    assert {site + "paper.pdf", site + "source.zip"} <= set(links)
    assert not re.match(r"chapters/\d", name) or site + name[:-4] + "ipynb" in links


def test_a_wide_table_names_its_hidden_columns_and_keeps_its_row_names(visit):
    page = visit("chapters/09-archive.html", device=PHONE)
    table, sign = page.locator("main table").first, page.locator(".scroll-sign").first
    first, last = table.locator("th").first, table.locator("th").last
    expect(sign).to_be_visible()
    expect(sign).to_contain_text(last.text_content())
    left = first.bounding_box()["x"]
    last.scroll_into_view_if_needed()
    assert table.bounding_box()["x"] < left == first.bounding_box()["x"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_figure_opens_larger_and_fills_the_window(visit, device):
    page = visit(COMPONENTS, device=device)
    figures, enlarged = page.locator(".figure-img").all(), page.locator("dialog img")
    assert figures
    for figure in figures:
        figure.click()
        expect(enlarged).to_be_visible()
        box = enlarged.bounding_box()
        assert box["width"] > 1.15 * figure.bounding_box()["width"]
        assert max(box[side] / size for side, size in device["viewport"].items()) > 0.85
        page.keyboard.press("Escape")
        expect(enlarged).to_have_count(0)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_the_interactive_figures_show_the_nearest_mark(visit, device):
    page = visit(COMPONENTS, device=device)
    choose = page.touchscreen.tap if device is PHONE else page.mouse.move
    page.wait_for_function(DRAWN)

    cell = marks(page, "loadings")[20]
    choose(*cell["screen"])
    wait_for_choice(page, "loadings", cell)
    reading = page.locator(".reading:visible")
    expect(reading).to_contain_text(f"{cell['data'][1]} on PC1")
    expect(reading).to_be_in_viewport(ratio=0.95)

    dots = marks(page, "scatter")
    lowest = max(dots, key=lambda dot: dot["screen"][1])["screen"]
    rightmost = max(dots, key=lambda dot: dot["screen"][0])["screen"]
    series, points = MODEL.format("series"), MODEL.format("scatter") + ".renderers[0].data_source"
    for x, y in (lowest, rightmost):
        beside = round(x), round(y) - 15
        nearest = min(dots, key=lambda dot: math.dist(dot["screen"], beside))
        choose(*beside)
        wait_for_choice(page, "scatter", nearest)
        assert page.evaluate(f"{series}.title.text == {points}.data.caption[{nearest['row']}]")
    assert page.evaluate(f"{series}.renderers[0].data_source.data.y.length") == 150


@pytest.mark.parametrize("served", [True, False], ids=["served", "from disk"])
def test_the_contents_the_search_and_the_title_work(visit, site, book, served):
    page = visit(NAMES[1], root=site if served else book.as_uri() + "/")
    expect(page.locator("#TOC a").last).to_be_visible()
    expect(page.locator(".notebook")).to_contain_text("Download" if served else ".ipynb")
    page.locator(".sidebar-title > a").click()
    expect(page.locator("h1.title")).to_contain_text("Classifying time series")
    page.wait_for_load_state()
    page.locator("a.quarto-xref").first.hover()  # From disk, a preview would fail to fetch.
    page.locator("#quarto-search input").fill("flat_spots")
    page.locator(".search-result-link").last.click()
    expect(page.locator("main")).to_contain_text("flat_spots")


def test_the_keyboard_skips_to_the_text_shows_focus_and_closes_previews(visit):
    page = visit(NAMES[1])
    focused = page.locator(":focus")
    page.keyboard.press("Tab")
    expect(focused).to_have_text("Skip to the text")
    expect(focused).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)
    for control in ("#TOC a", ".sidebar-link", ".code-copy-button", ".enlarge", "a.quarto-xref"):
        page.locator(control).first.focus()
        expect(focused).to_have_css("outline", re.compile("solid 2px"))
    page.locator("a.quarto-xref[href*='#']").first.focus()
    expect(page.locator(".tippy-box").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".tippy-box")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_small_labels_can_be_read(visit, scheme):
    page = visit(NAMES[1], color_scheme=scheme)
    expect(page.locator(f"body.quarto-{scheme}")).to_be_attached()
    for label in (".code-fold > summary", ".worked > summary", "figcaption", ".nav-page-text"):
        assert page.locator(label).first.evaluate(CONTRAST) >= 4.5, label
    page.locator(".code-copy-button").first.click()
    # The label lasts a second, so it is measured as it is found.
    copied = f"""() => {{
        const label = document.querySelector(".tooltip-inner");
        return label?.textContent == "Copied!" && ({CONTRAST})(label);
    }}"""
    assert page.wait_for_function(copied).json_value() >= 4.5


def test_the_theme_switches_and_solutions_unfold(visit):
    page = visit(NAMES[1], color_scheme="no-preference")  # its own tab, which keeps the choice
    ground = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(ground)
    page.locator(".quarto-color-scheme-toggle").first.click()
    page.wait_for_function(f"{ground} != '{light}'")
    solution = page.locator("details.worked").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()
