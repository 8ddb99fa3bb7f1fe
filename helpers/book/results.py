"""The tables that are published beside the book, and that `verify` checks."""

from collections.abc import Sequence

import pandas as pd

from helpers import experiments
from helpers.cache import library_versions
from helpers.study import Study
from helpers.summaries import audit
from helpers.summaries.claims import claims

INTEL = "scikit-learn-intelex"
EVERYTHING = (*experiments.MODELS, *experiments.CONTROLS)


def forest_library() -> str:
    return INTEL if INTEL in library_versions() else "scikit-learn"


def result_tables(study: Study, models: Sequence[str] = EVERYTHING) -> dict[str, pd.DataFrame]:
    """Return, by file name, each table that has something to say about these models."""
    tables = {"scores": study.scores(models)}
    if tested := [m for m in (*experiments.AUDITED, *experiments.NETWORKS) if m in models]:
        tables["noise"] = audit.noise_scores(study, tested).assign(forest_library=forest_library())
    if "published" in models:
        tables["claims"] = claims(study)
    return tables
