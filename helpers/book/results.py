"""The tables that are published beside the book, and that `verify` checks."""

from collections.abc import Sequence

import pandas as pd

from helpers import experiments
from helpers.study import Study
from helpers.summaries import audit
from helpers.summaries.claims import claims

EVERYTHING = (*experiments.MODELS, *experiments.CONTROLS)


def result_tables(study: Study, models: Sequence[str] = EVERYTHING) -> dict[str, pd.DataFrame]:
    """Return, by file name, each table that has something to say about these models."""
    tables = {"scores": study.scores(models)}
    if tested := [m for m in (*experiments.AUDITED, *experiments.NETWORKS) if m in models]:
        tables["noise"] = audit.noise_scores(study, tested)
    if "published" in models:
        tables["claims"] = claims(study)
    return tables
