"""The networks' training, and their cost beside the forests'."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.models.registry import NETWORKS, model_named
from helpers.study import Study
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise
from helpers.summaries.scores import accuracies, mean_scores


def learning_curves(study: Study) -> dict[str, pd.DataFrame]:
    """Return each network's losses by epoch, fitted on part of the first training set."""
    return {
        model: study.runs(Experiment(model, learning_curve=True))[0].details["history"]
        for model in NETWORKS
    }


def final_losses(study: Study) -> pd.DataFrame:
    """Return each network's last losses. Without rows to hold out, both are of the fitted rows."""
    last = pd.DataFrame(
        {model: curve.iloc[-1] for model, curve in learning_curves(study).items()}
    ).T
    return pd.DataFrame(
        {"fitted": last["train_loss"], "held_out": last.get("held_out_loss", last["train_loss"])}
    )


def sizes(study: Study) -> pd.DataFrame:
    """Return each network's weights, and the epochs that it ran, on resample 0."""
    details = {model: study.runs(model)[0].details for model in NETWORKS}
    found = {model: (one["parameters"], len(one["history"])) for model, one in details.items()}
    return pd.DataFrame.from_dict(found, orient="index", columns=["parameters", "epochs"])


def comparison(study: Study, models: Sequence[str], extraction_seconds: float) -> pd.DataFrame:
    """Score models on the resamples that all networks share, with their median training time.

    The time of a model on features includes `extraction_seconds`, for the training series.
    """
    shared = study.settings.slow_resamples
    seconds = [
        np.median([run.fit_seconds for run in study.runs(model)[:shared]])
        + (0 if model_named(model).reads == "series" else extraction_seconds)
        for model in models
    ]
    return mean_scores(study, models, shared).assign(seconds=seconds)


def forest_without_shortcut(study: Study) -> float:
    """Return the accuracy, on the same resamples, of the feature forest fitted on noisy series."""
    settings = study.settings
    faintest = Experiment("feature_forest", trained_on=Noise(settings.method.noise_levels[0]))
    return accuracies(study.runs(faintest)[: settings.slow_resamples]).mean()
