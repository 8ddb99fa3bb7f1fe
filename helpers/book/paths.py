"""Where the book's sources are, and the files through which the steps of a render talk."""

from pathlib import Path

_PACKAGED = Path(__file__).with_name("sources")  # in a wheel
SOURCES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]

# Relative to the Quarto project.
GENERATED = Path("_generated")
HANDOVER = GENERATED / "study.pickle"
METADATA = GENERATED / "metadata.yml"
OPENING = GENERATED / "opening.json"
STRANGERS = GENERATED / "strangers.json"  # what the user had put in Quarto's output folder
