"""The stored run on the archive, beside published classifiers."""

import pandas as pd

from helpers import inference, published
from helpers.models.registry import MODELS

RIVALS = ["Catch22", "TSFresh", "FreshPRINCE", "HC2"]


def stored_run(rivals: list[str] = RIVALS) -> pd.DataFrame:
    """Return mean accuracy by dataset (rows) of our models, and of rivals where published."""
    means = published.archive_means()
    return means[[*(model for model in MODELS if model in means), *rivals]]


def head_to_head(means: pd.DataFrame, model: str) -> pd.DataFrame:
    """Compare one column with each other, over the datasets that have both."""
    rows = {}
    for rival in means.columns.drop(model):
        gaps = (means[model] - means[rival]).dropna()
        rows[rival] = (len(gaps), *inference.wins_ties_losses(gaps.to_numpy()), gaps.median())
    columns = ["datasets", "ahead", "level", "behind", "median_gap"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)
