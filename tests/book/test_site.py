"""The site in headless Chromium."""

import functools
import http.server
import shutil
import threading
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PAGES, ROOT

NAMES = [path.relative_to(ROOT).with_suffix(".html").as_posix() for path in PAGES]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Where on the screen a point of a named Bokeh figure lies.
LOCATE = """name => {
    const model = Bokeh.documents.map(d => d.get_model_by_name(name)).find(Boolean);
    const view = Bokeh.index.find_one(model);
    view.el.scrollIntoView({block: "start", behavior: "instant"});
    const {glyph, data_source} = model.renderers[0];
    const [x, y] = [glyph.x, glyph.y].map(spec => data_source.data[spec.field][20]);
    const box = view.el.getBoundingClientRect();
    return [box.x + view.frame.x_scale.compute(x), box.y + view.frame.y_scale.compute(y)];
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(book):
    handler = functools.partial(QuietHandler, directory=book)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if path is None:
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, site):
    """A page that fails the test on a console error or a request to another host."""
    faults = []
    page = browser.new_page(base_url=site)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message))
    page.route(
        lambda url: not url.startswith(site),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert [str(fault) for fault in faults] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_whole_small_and_fits_a_phone(page, site, book, name):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(name)
    assert (book / name).stat().st_size < 3_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator(".quarto-unresolved-ref").count() == 0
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
    assert site + "paper.pdf" in links
    assert not name.startswith(("chapters/0", "chapters/1")) or site + name[:-4] + "ipynb" in links


def test_search_finds_a_feature_by_its_library_name(page):
    page.goto("index.html")
    page.locator("#quarto-search input").fill("flat_spots")
    expect(page.locator(".search-result-doc").first).to_be_visible()
    expect(page.locator(".aa-Panel")).to_contain_text("The 64 features")


def test_the_theme_switches_and_solutions_unfold(page):
    page.goto("chapters/01-data.html")
    ground = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(ground)
    page.locator(".quarto-color-scheme-toggle").first.click()
    page.wait_for_function(f"{ground} != '{light}'")
    solution = page.locator("details.worked").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()


def test_the_interactive_figures_respond(page):
    page.goto("chapters/03-components.html")
    page.wait_for_function("window.Bokeh?.documents.filter(d => d.is_idle).length == 2")
    page.mouse.move(*page.evaluate(LOCATE, "loadings"), steps=3)
    expect(page.locator(".bk-tooltip-content").first).to_contain_text("on PC1")
    page.mouse.move(*page.evaluate(LOCATE, "scatter"), steps=3)
    shown = "Bokeh.documents.map(d => d.get_model_by_name('series')).find(Boolean)"
    page.wait_for_function(f"{shown}.title.text.startsWith('Series ')")
    assert page.evaluate(f"{shown}.renderers[0].data_source.data.y.length") == 150
