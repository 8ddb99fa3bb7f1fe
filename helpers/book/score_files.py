"""The tables that are published beside the book, and that `verify` checks."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from helpers import data
from helpers.book.plan import NOISE_TESTED
from helpers.models.registry import MODELS
from helpers.reproduction.claims import claims
from helpers.study import Study
from helpers.study.cache import library_versions
from helpers.summaries import audit

DESCRIPTION = "run.json"
FORMAT = 2  # Format 1 had no such file.
INTEL = "scikit-learn-intelex"
EVERYTHING = tuple(MODELS)


def forest_library() -> str:
    return INTEL if INTEL in library_versions() else "scikit-learn"


def result_tables(study: Study, models: Sequence[str] = EVERYTHING) -> dict[str, pd.DataFrame]:
    """Return, by file name, each table that has something to say about these models."""
    tables = {"scores": study.scores(models)}
    if tested := [model for model in NOISE_TESTED if model in models]:
        tables["noise"] = audit.noise_scores(study, tested).assign(forest_library=forest_library())
    if "published" in models:
        tables["claims"] = claims(study)
    return tables


def write_description(folder: Path, study: Study, source: str, options: Mapping[str, Any]) -> None:
    """Say how the tables were made, so that `verify` can make them again."""
    description = {
        "format": FORMAT,
        "data": source,
        "data_checksum": data.checksum(study.dataset),
        "series": len(study.codes),
        "options": options,
        "settings": asdict(study.requested),
        "models": EVERYTHING,
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n")
