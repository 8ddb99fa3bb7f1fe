"""The code that made a copy of the book, as one file for its readers to download."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from helpers.book.paths import SOURCES

PACKAGE = Path(__file__).parents[1]
# Named narrowly, because a clone may also hold its owner's data. A wheel carries the same files.
BESIDE_THE_PACKAGE = (
    *("_quarto.yml", "index.qmd", "chapters/*.qmd", "chapters/assets/*.*", "docs/*.*"),
    *("environment.yml", "pyproject.toml", "Makefile"),
    *("README.md", "CHANGELOG.md", "LICENSE", "CITATION.cff"),
    *("results/claims.csv", "results/noise.csv", "results/scores.csv", "results/run.json"),
    "results/paper.pdf",
)


def write_source_archive(path: Path) -> None:
    """Write a zip file that unpacks to a folder in which `make` renders the book."""
    files = {
        file.relative_to(SOURCES): file
        for pattern in BESIDE_THE_PACKAGE
        for file in SOURCES.glob(pattern)
    }
    for file in PACKAGE.rglob("[!.]*.*"):
        name = file.relative_to(PACKAGE.parent)
        # Compiled files hold local paths.
        if "__pycache__" not in name.parts and not name.is_relative_to("helpers/book/sources"):
            files[name] = file
    with ZipFile(path, "w") as archive:
        for name, file in sorted(files.items()):
            entry = ZipInfo(f"featurebook/{name.as_posix()}")  # undated, so renders give one file
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.read_bytes(), ZIP_DEFLATED)
