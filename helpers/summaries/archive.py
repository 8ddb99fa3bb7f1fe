"""The same models on other datasets of the archive."""

import pandas as pd

from helpers import experiments, published
from helpers.study import Study
from helpers.summaries.scores import bakeoff, mean_scores

RIVALS = ["Catch22", "TSFresh", "FreshPRINCE", "HC2"]


def small_datasets(study: Study) -> pd.DataFrame:
    """Return mean accuracy by dataset (rows), measured and published, on identical resamples."""
    rows = {
        other.dataset.name: pd.concat(
            [
                mean_scores(other, experiments.AUDITED)["accuracy"],
                bakeoff(other).loc[RIVALS].mean(axis=1),
            ]
        )
        for other in study.others
    }
    return pd.DataFrame(rows).T


def stored_run() -> pd.DataFrame:
    """Return the stored means beside the published ones, which some datasets lack."""
    return published.archive_means().join(published.bakeoff_means()[RIVALS])


def head_to_head(means: pd.DataFrame, model: str) -> pd.DataFrame:
    """Compare one column with each other, over the datasets that have both."""
    gaps = means.drop(columns=model).rsub(means[model], axis=0).round(5)
    return pd.DataFrame(
        {
            "datasets": gaps.count(),
            "ahead": (gaps > 0).sum(),
            "level": (gaps == 0).sum(),
            "behind": (gaps < 0).sum(),
            "median_gap": gaps.median(),
        }
    )
