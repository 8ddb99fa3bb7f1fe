"""Which components and features the forests rely on."""

import numpy as np
import pandas as pd

from helpers.evaluation.run import Run
from helpers.study import Study
from helpers.study.experiments import Experiment

# Above this, a unit vector can resemble only one of a set of perpendicular ones.
SAME_DIRECTION = np.sqrt(0.5)


def published_gini(study: Study) -> pd.DataFrame:
    """Return each pooled component's share of the Gini importance on each resample (rows)."""
    runs = study.varied(classifier="forest").runs("published")  # Only trees have this measure.
    return pd.DataFrame([run.details["gini"] for run in runs])


def rank_counts(gini: pd.DataFrame) -> pd.DataFrame:
    """Count how often each column (rows of the result) takes each rank."""
    ranks = gini.rank(axis=1, ascending=False, method="first")
    return pd.DataFrame({rank: (ranks == rank).sum() for rank in range(1, gini.shape[1] + 1)})


def lead_ratio(gini: pd.DataFrame, component: str) -> float:
    """Return a component's mean importance over that of the strongest other one."""
    means = gini.mean()
    return float(means[component] / means.drop(component).max())


def match_components(loadings: pd.DataFrame, reference: pd.DataFrame) -> pd.Series:
    """Name, for each component, the reference component that points the same way, if one does.

    Order and sign are ignored. Components without a counterpart are left out.
    """
    aligned = reference.reindex(loadings.index, fill_value=0.0)
    cosines = (loadings.T @ aligned).abs()
    return cosines.idxmax(axis=1)[cosines.max(axis=1) > SAME_DIRECTION]


def matched_components(study: Study) -> pd.DataFrame:
    """Return the corrected pipeline's importances, a row for each resample and component.

    `name` is the pooled component that it matches, and is missing where none does.
    """
    reference = study.components().loadings
    tables = [
        run.details["importance"].assign(
            name=match_components(run.details["loadings"], reference), resample=number
        )
        for number, run in enumerate(_runs(study, "pca_forest"))
    ]
    return pd.concat(tables).rename_axis("position").reset_index()


def feature_importances(study: Study) -> pd.DataFrame:
    """Return mean importances by feature, in falling order of the feature forest's Gini.

    `through_components` shares each component's Gini importance among the features by
    their squared loadings, which depend on neither the order nor the sign of components.
    """
    direct = [run.details["importance"] for run in _runs(study, "feature_forest")]
    shared = [
        run.details["loadings"] ** 2 @ run.details["importance"]["gini"]
        for run in _runs(study, "pca_forest")
    ]
    table = pd.concat(direct).groupby(level=0).sum()
    table["through_components"] = pd.concat(shared).groupby(level=0).sum()
    return (table / len(direct)).sort_values("gini", ascending=False)


def _runs(study: Study, model: str) -> list[Run]:
    return study.runs(Experiment(model, importances=True))
