"""Making Quarto's site work when it is opened from disk.

There a browser runs no module, fetches no file, and shows a folder in place of its index page.
"""

import re
from pathlib import Path

SCRIPTS = Path("site_libs/quarto-html")
MODULE = re.compile(r'<script src="([^"]*/quarto)\.js" type="module">')
ITS_IMPORT = re.compile(r'<script src="[^"]*/tabsets\.js" type="module"></script>\n')
FOLDER_LINK = re.compile(r'(<a href="(?:\.\.?/)+)"')


def write_scripts(site: Path) -> None:
    """Write Quarto's module, and the search index that site.js asks for, as plain scripts."""
    # The module's one import is for tabs, which the book does not use.
    module = (site / SCRIPTS / "quarto.js").read_text(encoding="utf-8")
    plain = re.sub(r"^(import .* tabsets |tabsets\.init).*", "", module, flags=re.MULTILINE)
    (site / SCRIPTS / "quarto-plain.js").write_text(f"(() => {{{plain}}})();", encoding="utf-8")
    index = (site / "search.json").read_text(encoding="utf-8")
    search = f"fuseIndex = new Fuse({index}, kFuseIndexOptions);"
    (site / "search.js").write_text(search, encoding="utf-8")


def mended(page: str) -> str:
    """Return a page's HTML, using the plain script and naming the index page in its links."""
    page = MODULE.sub(r'<script src="\1-plain.js">', ITS_IMPORT.sub("", page))
    return FOLDER_LINK.sub(r'\1index.html"', page)
