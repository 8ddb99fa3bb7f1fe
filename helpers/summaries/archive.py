"""The stored run on the archive, beside published classifiers."""

import numpy as np
import pandas as pd

from helpers import inference, published
from helpers.models.registry import MODELS
from helpers.summaries.scores import with_holm

RIVALS = ["HC2", "H-InceptionTime", "MR-Hydra", "RDST", "QUANT", "FreshPRINCE", "Catch22"]
LAST_FOR_DESIGN = "GesturePebbleZ2"  # The ledger was designed on this and those before it.


def stored_run(rivals: list[str] = RIVALS) -> pd.DataFrame:
    """Return mean accuracy by dataset (rows) of our models, and of rivals where published."""
    means = published.archive_means()
    return means[[*(model for model in MODELS if model in means), *rivals]]


def standings(means: pd.DataFrame) -> pd.DataFrame:
    """Average over the design set, the confirmation set and both; the best on both first."""
    for_design = means.index <= LAST_FOR_DESIGN
    sets = {"Design": means[for_design], "Confirmation": means[~for_design], "Both": means}
    table = pd.DataFrame({name: part.mean() for name, part in sets.items()})
    return table.sort_values("Both", ascending=False)


def published_count() -> int:
    return len(published.bakeoff("Wafer"))


def signed_rank_tests(means: pd.DataFrame, model: str) -> pd.DataFrame:
    """Add Wilcoxon's test, under Holm's adjustment, to `head_to_head`."""
    from scipy.stats import wilcoxon

    record = head_to_head(means, model)
    gaps = ((means[model] - means[rival]).dropna().round(9) for rival in record.index)
    return with_holm(record.assign(p=[wilcoxon(gap).pvalue if gap.any() else 1 for gap in gaps]))


def calibration(model: str) -> pd.DataFrame:
    """Return a model's mean confidence, accuracy and calibration error on each dataset."""
    scores = published.archive_scores().query("model == @model").groupby("dataset")
    return scores[["confidence", "accuracy", "calibration_error"]].mean()


def relative_costs() -> pd.Series:
    """Return processor time as a multiple of the ledger's: a geometric mean over datasets."""
    seconds = published.costs().pivot(index="dataset", columns="model", values="seconds")
    return np.exp(np.log(seconds.div(seconds["ledger"], axis=0)).mean())


def head_to_head(means: pd.DataFrame, model: str) -> pd.DataFrame:
    """Compare one column with each other, over the datasets that have both."""
    rows = {}
    for rival in means.columns.drop(model):
        gaps = (means[model] - means[rival]).dropna()
        rows[rival] = (len(gaps), *inference.wins_ties_losses(gaps.to_numpy()), gaps.median())
    columns = ["datasets", "ahead", "level", "behind", "median_gap"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)
