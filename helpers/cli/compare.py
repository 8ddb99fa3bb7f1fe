"""Give the paired differences between two folders of results."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

EXAMPLES = ["compare book variant-book"]
READS_DATA = False


def add_arguments(command: ArgumentParser) -> None:
    for name in "AB":
        command.add_argument(name, type=Path, help="a book, its results folder, or evaluate's")


def run(options: Namespace) -> int:
    from helpers.book.comparison import differences
    from helpers.book.saved import read_saved

    runs = {name: read_saved(getattr(options, name), ["scores"]) for name in "AB"}
    table = differences(*runs.values())
    for name, saved in runs.items():
        print(f"{name}: {saved.folder} ({saved.method})")
    print("Accuracies are in percent, over the resamples that both have.")
    if "low" in table:
        print("low and high bound the corrected 95% interval of B - A.")
    print(table.to_string(index=False, float_format="{:.2f}".format, na_rep=""))
    return 0
