"""Which book is wanted, and the study that it is about."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers import data
from helpers.data import Dataset
from helpers.settings import FULL, QUICK
from helpers.study import Study

HOW_TO_SUPPLY_WAFER = (
    "To get the Wafer paper, render again with a network connection, or put Wafer_TRAIN.tsv and "
    "Wafer_TEST.tsv from the UCR archive in a folder named Wafer and set FEATUREBOOK_DATA to the "
    "folder above it."
)


@dataclass(frozen=True)
class Request:
    """With no `data`, the book is about Wafer, or GunPoint if Wafer cannot be had."""

    data: str | None = None
    quick: bool = False
    columns: Mapping[str, Any] = field(default_factory=dict)

    def open(self, jobs: int = -1, progress: bool = True) -> tuple[Study, str]:
        """Return the study, and a notice for the title page that may be empty."""
        notices = []
        if self.data is None:
            dataset, reason = data.load_default()
            if reason:
                notices += [f"This copy was computed on {dataset.name}, not Wafer.", reason]
                notices.append(HOW_TO_SUPPLY_WAFER)
        else:
            dataset = data.load(self.data, **self.columns)
        if self.quick:
            notices.append(
                f"This is a quick draft: it uses {QUICK.resamples} resamples in place of "
                f"{FULL.resamples}, so its numbers are rough."
            )
        for notice in notices:
            print(notice, file=sys.stderr)
        print(*data.summary(dataset), sep="\n", file=sys.stderr)
        study = Study(dataset, QUICK if self.quick else FULL, jobs=jobs, progress=progress)
        return study, " ".join(notices)

    def shareable_options(self) -> dict[str, Any]:
        """Return the reading options, with any file named by its name alone."""
        return {
            name: Path(value).name if name == "labels" else value
            for name, value in self.columns.items()
        }

    def as_call(self, dataset: Dataset) -> str:
        """Return the call that opens the same study in a notebook, free of local paths."""
        source = self._source(dataset)
        options = {**self.shareable_options(), **({"quick": True} if self.quick else {})}
        arguments = [repr(source), *(f"{name}={value!r}" for name, value in options.items())]
        arguments.append(f"checksum={data.checksum(dataset)[:16]!r}")
        return f"open_study({', '.join(arguments)})"

    def for_notebooks(self, dataset: Dataset) -> dict[str, Any]:
        """Return that call, with the archive dataset or the files that it reads."""
        files = [] if dataset.from_archive else [self._source(dataset)]
        if labels := self.shareable_options().get("labels"):
            files.append(labels)
        archived = dataset.name if dataset.from_archive else None
        return {"call": self.as_call(dataset), "archived": archived, "files": files}

    def _source(self, dataset: Dataset) -> str:
        return dataset.name if dataset.from_archive else Path(self.data or "").resolve().name
