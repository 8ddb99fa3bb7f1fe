"""Which book is wanted, and the study that it is about."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from helpers import data
from helpers.book.plan import event_class
from helpers.data import Dataset
from helpers.reproduction.variants import departures, varied
from helpers.settings import FULL, QUICK, Settings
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
    changes: Sequence[str] = ()  # to the method, such as "variance=0.9"
    positive: str | None = None

    @property
    def settings(self) -> Settings:
        return replace(varied(QUICK if self.quick else FULL, self.changes), positive=self.positive)

    def open(self, jobs: int = -1, progress: bool = True) -> tuple[Study, str]:
        """Return the study, and a notice for the title page that may be empty."""
        notices, settings = [], self.settings
        if changed := departures(settings):
            notices.append(
                f"This is a variant of the method: {'; '.join(changed)}. It is not a reproduction, "
                "and is not judged against the original's claims."
            )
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
        study = Study(dataset, settings, jobs=jobs, progress=progress)
        event_class(study)  # A class that does not exist is refused before any work.
        return study, " ".join(notices)

    def shareable_options(self) -> dict[str, Any]:
        """Return the reading options, with any file named by its name alone."""
        return {
            name: Path(value).name if name == "labels" else value
            for name, value in self.columns.items()
        }

    def source_name(self, dataset: Dataset) -> str:
        return dataset.name if dataset.from_archive else Path(self.data or "").resolve().name

    def as_call(self, dataset: Dataset) -> str:
        """Return the call that opens the same study in a notebook, free of local paths."""
        more = {"quick": self.quick, "changes": list(self.changes), "positive": self.positive}
        options = self.shareable_options() | {name: value for name, value in more.items() if value}
        arguments = [
            repr(self.source_name(dataset)),
            *(f"{name}={value!r}" for name, value in options.items()),
        ]
        arguments.append(f"checksum={data.checksum(dataset)[:16]!r}")
        return f"open_study({', '.join(arguments)})"

    def for_notebooks(self, dataset: Dataset) -> dict[str, Any]:
        """Return that call, with the archive dataset or the files that it reads."""
        files = [] if dataset.from_archive else [self.source_name(dataset)]
        if labels := self.shareable_options().get("labels"):
            files.append(labels)
        archived = dataset.name if dataset.from_archive else None
        return {"call": self.as_call(dataset), "archived": archived, "files": files}
