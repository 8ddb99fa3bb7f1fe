"""The options that say how to read DATA, which every command shares."""

from argparse import ArgumentParser, Namespace
from typing import Any

# Keyword of `data.load` -> placeholder, type and help.
OPTIONS = {
    "label": ("COLUMN", str, "the column that holds the class, or none"),
    "id": ("COLUMN", str, "the column that names each series"),
    "time": ("COLUMN", str, "the column that orders the rows of a series, or none"),
    "group": (
        "COLUMN",
        str,
        "the column whose values stay on one side of every split, or none "
        "(default: one named like subject, patient or machine)",
    ),
    "labels": ("FILE", str, "a file of labels, joined by id or else by position"),
    "missing": ("VALUE", str, "a value that means missing, such as -9999, or none; may repeat"),
    "window": ("N", int, "cut a running log into series of N time points"),
    "step": ("M", int, "start a window every M time points (default: N)"),
    "sheet": ("NAME", str, "the sheet to read, where a workbook has several"),
}


def add_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how to read DATA")
    for name, (placeholder, kind, meaning) in OPTIONS.items():
        action = "append" if name == "missing" else "store"
        group.add_argument(f"--{name}", action=action, metavar=placeholder, type=kind, help=meaning)


def options_from(namespace: Namespace) -> dict[str, Any]:
    """Return the options that were given, as keywords for `data.load`."""
    return {name: value for name in OPTIONS if (value := getattr(namespace, name)) is not None}
