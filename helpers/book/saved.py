"""Reading a results folder, of this version or an earlier one."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.book.paths import SOURCES
from helpers.book.score_files import DESCRIPTION, FORMAT
from helpers.errors import InputError
from helpers.reproduction.variants import QUICK_RESAMPLES, departures
from helpers.settings import FULL, QUICK, Method, Settings

SCORES = {"accuracy": float, "balanced_accuracy": float, "macro_f1": float}
COUNTS = {"errors": int, "n_test": int}
RUN = {"model": "str", "resample": int} | SCORES | COUNTS
COLUMNS: dict[str, dict[str, Any]] = {
    "scores": {"dataset": "str"} | RUN,
    "noise": RUN | {"condition": "str", "noise": float, "forest_library": "str"},
    "claims": dict.fromkeys(["claim", "reported", "measured", "tolerance"], "str")
    | {"reproduced": "boolean"},
}
FORMAT_1_MODELS = (
    *("published", "pca_forest", "feature_forest", "stump", "majority"),
    *("perceptron", "mlp", "fcn", "gru", "catch22_forest", "kats_forest", "shuffled"),
)


@dataclass(frozen=True)
class Saved:
    """A results folder, and how it was made."""

    folder: Path
    tables: dict[str, pd.DataFrame]
    settings: Settings
    options: dict[str, Any]  # for reading the data
    models: Sequence[str]
    # Format 1 has none of these.
    source: str = ""  # the name of the data's file or folder
    checksum: str = ""
    n_series: int = 0

    @property
    def dataset(self) -> str:
        return self.tables["scores"]["dataset"].iloc[0]

    @property
    def method(self) -> str:
        """Say in a few words which method made the results."""
        changed = departures(self.settings)
        method = f"a variant: {'; '.join(changed)}" if changed else "the standard method"
        return method + "; a quick draft" * (self.settings.counts == QUICK_RESAMPLES)

    def find_data(self) -> str:
        """Return the data file in or beside the book, or else the name that it had."""
        name = Path(self.source).name
        near = (folder / name for folder in self.folder.resolve().parents[:2] if name)
        return str(next((path for path in near if path.exists()), name or self.dataset))


def default_folder() -> Path:
    """Return ./results, or else the results that ship with the book."""
    return Path("results") if Path("results").is_dir() else SOURCES / "results"


def holds_results(folder: Path) -> bool:
    return (folder / "scores.csv").exists() or (folder / "results").is_dir()


def read_saved(folder: Path, names: Iterable[str] = COLUMNS) -> Saved:
    """Read some tables of a results folder, or of the one in a book."""
    if not (folder / "scores.csv").exists() and (folder / "results").is_dir():
        folder = folder / "results"
    try:
        tables = {}
        for name in names:
            path, types = folder / f"{name}.csv", COLUMNS[name]
            only_empty = {"keep_default_na": False, "na_values": [""]}  # A dataset may be "NA".
            tables[name] = pd.read_csv(path, usecols=list(types), dtype=types, **only_empty)
        if tables["scores"].empty:
            raise InputError(f"{folder / 'scores.csv'} has no scores.")
        if not (path := folder / DESCRIPTION).exists():
            return _format_1(folder, tables)
        made = json.loads(path.read_bytes())
        if made["format"] > FORMAT:
            raise InputError(f"{folder} was written by a newer featurebook. Upgrade to read it.")
        method: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in made["settings"]["method"].items()
        }
        settings = Settings(**made["settings"] | {"method": Method(**method)})
        facts = (made[name] for name in ("models", "data", "data_checksum", "series"))
        return Saved(folder, tables, settings, dict(made["options"]), *facts)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not as featurebook writes it: {error}") from None


def _format_1(folder: Path, tables: dict[str, pd.DataFrame]) -> Saved:
    """Describe a folder from before the ledgers, when data was grouped only if asked."""
    settings = QUICK if tables["scores"]["resample"].max() < QUICK.resamples else FULL
    return Saved(folder, tables, settings, {"group": "none"}, FORMAT_1_MODELS)
