"""What the experiments read off each fitted model."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.inspection import permutation_importance

from helpers.evaluation.metrics import overall_scores
from helpers.models.loadings import component_names


def tuning(model: Any, inputs: pd.DataFrame, truth: np.ndarray) -> dict[str, Any]:
    if not hasattr(model, "forest_"):  # A variant has put another classifier in its place.
        return {}
    gini = pd.Series(model.forest_.feature_importances_, index=inputs.columns)
    return {"max_features": model.max_features_, "gini": gini}


def loadings(model: Any, inputs: pd.DataFrame, truth: np.ndarray) -> dict[str, Any]:
    axes = model["pca"].components_
    features = model["screen"].get_feature_names_out()
    return {"loadings": pd.DataFrame(axes.T, features, component_names(len(axes)))}


def importances(
    model: Any, inputs: pd.DataFrame, truth: np.ndarray, *, most_rows: int, seed: int
) -> dict[str, Any]:
    """Rate each column that the forest sees: by Gini, and by shuffling it in the test rows."""
    details = loadings(model, inputs, truth) if "pca" in model.named_steps else {}
    names = details["loadings"].columns if details else model["screen"].get_feature_names_out()
    rows = np.random.default_rng(seed).permutation(len(truth))[:most_rows]
    shuffled = permutation_importance(
        model["forest"],
        model[:-1].transform(inputs.take(rows)),
        truth[rows],
        scoring=lambda forest, X, y: overall_scores(y, forest.predict(X))["balanced_accuracy"],
        n_repeats=1,  # The resamples are the repeats.
        random_state=seed,
    )
    table = {
        "gini": model["forest"].feature_importances_,
        "permutation": shuffled.importances_mean,
    }
    return details | {"importance": pd.DataFrame(table, index=names)}


def single_features(model: Any, inputs: pd.DataFrame, truth: np.ndarray) -> dict[str, Any]:
    """Score every feature alone, and name the one that the training rows chose."""
    names = model["screen"].get_feature_names_out()
    each = model["stump"].predict_with_each(model[:-1].transform(inputs))
    alone = [overall_scores(truth, predicted)["balanced_accuracy"] for predicted in each]
    return {"alone": pd.Series(alone, index=names), "chosen": names[model["stump"].best_]}
