"""Reading a results folder, of this version or an earlier one."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.book.paths import SOURCES
from helpers.book.score_files import DESCRIPTION, FORMAT
from helpers.errors import InputError
from helpers.settings import FULL, QUICK, Settings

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
    quick: bool
    options: dict[str, Any]  # for reading the data
    models: list[str]

    @property
    def dataset(self) -> str:
        return self.tables["scores"]["dataset"].iloc[0]

    @property
    def settings(self) -> Settings:
        return QUICK if self.quick else FULL


def read_saved(folder: Path | None) -> Saved:
    """Read `folder`; by default ./results, or else the results that ship with the book."""
    folder = folder or (Path("results") if Path("results").is_dir() else SOURCES / "results")
    try:
        tables = {}
        for name, types in COLUMNS.items():
            path = folder / f"{name}.csv"
            only_empty = {"keep_default_na": False, "na_values": [""]}  # A dataset may be "NA".
            tables[name] = pd.read_csv(path, usecols=list(types), dtype=types, **only_empty)
        if tables["scores"].empty:
            raise InputError(f"{folder / 'scores.csv'} has no scores.")
        path = folder / DESCRIPTION
        made = json.loads(path.read_bytes()) if path.exists() else _format_1(tables["scores"])
        if made["format"] > FORMAT:
            raise InputError(f"{folder} was written by a newer featurebook. Upgrade to verify it.")
        return Saved(folder, tables, made["quick"], dict(made["options"]), list(made["models"]))
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not as `featurebook render` writes it: {error}") from None


def _format_1(scores: pd.DataFrame) -> dict[str, Any]:
    """Describe a folder from before the ledgers, when data was grouped only if asked."""
    quick = scores["resample"].max() < QUICK.resamples
    return {"format": 1, "quick": quick, "options": {"group": "none"}, "models": FORMAT_1_MODELS}
