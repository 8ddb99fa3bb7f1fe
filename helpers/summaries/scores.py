"""Scores of the models, and comparisons between them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers import inference, published
from helpers.evaluation import metrics
from helpers.evaluation.run import Run
from helpers.study import Study
from helpers.study.experiments import Experiment
from helpers.summaries.description import is_wafer

SIGNIFICANCE = 0.05


def averaged(scores: pd.DataFrame, by: str | list[str] = "model") -> pd.DataFrame:
    """Average rows such as those of `Study.scores` over their resamples."""
    return scores.groupby(by, sort=False).agg(
        resamples=("accuracy", "size"),
        accuracy=("accuracy", "mean"),
        sd=("accuracy", "std"),
        balanced_accuracy=("balanced_accuracy", "mean"),
        errors=("errors", "mean"),
    )


def mean_scores(study: Study, models: Sequence[str], resamples: int | None = None) -> pd.DataFrame:
    """Average each model's scores over its resamples, or over the first few."""
    scores = study.scores(models)
    return averaged(scores[scores["resample"] < (resamples or np.inf)])


def confusion(study: Study, model: str) -> pd.DataFrame:
    """Return the mean confusion matrix: true classes down, predicted across."""
    names = study.classes
    matrices = [
        metrics.confusion_matrix(run.truth, run.predicted, len(names)) for run in study.runs(model)
    ]
    return pd.DataFrame(np.mean(matrices, axis=0), index=names, columns=names)


def class_scores(study: Study, model: str) -> pd.DataFrame:
    """Return each class's precision, recall and F1, over the predictions of all resamples."""
    return pd.DataFrame(metrics.class_scores(confusion(study, model).to_numpy()), study.classes)


def accuracies(runs: Sequence[Run]) -> np.ndarray:
    return np.array([np.mean(run.truth == run.predicted) for run in runs])


def paired(study: Study, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Test each first model's accuracy minus the second's, as one family of tests."""
    n_train, n_test = map(len, study.split(0))
    tests = {}
    for pair in pairs:
        first, second = (accuracies(study.runs(model)) for model in pair)
        shared = min(len(first), len(second))
        differences = first[:shared] - second[:shared]
        tests[pair] = inference.corrected_test(
            differences, n_train=n_train, n_test=n_test
        )._asdict()
    table = pd.DataFrame.from_dict(tests, orient="index")
    table[["low", "high"]] = table[["low", "high"]].clip(-1, 1)  # No accuracies differ by more.
    return with_holm(table)


def on_first_split(study: Study, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Test each pair of fitted models on the test rows of resample 0, as one family of tests."""
    groups = study.dataset.groups
    tested = None if groups is None else groups[study.split(0).test]
    tests = {}
    for pair in pairs:
        first, second = (study.runs(model)[0] for model in pair)
        right = first.predicted == first.truth, second.predicted == second.truth
        tests[pair] = inference.exact_test(*right, tested)._asdict()
    return with_holm(pd.DataFrame.from_dict(tests, orient="index"))


def with_holm(tests: pd.DataFrame) -> pd.DataFrame:
    adjusted = inference.holm(tests["p"].to_numpy())
    return tests.assign(p_holm=adjusted, significant=adjusted < SIGNIFICANCE)


HYPOTHESIS_TESTS = (
    ("pca_forest", "feature_forest"),
    ("pca_nearest", "feature_nearest"),
    ("pca_svm", "feature_svm"),
    ("pca_forest", "published"),
    ("catch22_forest", "kats_forest"),
)


def kept_components(study: Study) -> pd.Series:
    """Return how many components the corrected pipeline kept on each resample."""
    return pd.Series([run.details["loadings"].shape[1] for run in study.runs("pca_forest")])


def component_curve(study: Study) -> pd.DataFrame:
    """Return the error rate on each resample (rows) for each number of components."""
    curve = {}
    for count in study.settings.method.component_counts:
        runs = study.runs(Experiment("pca_forest", components=count))
        curve[max(run.details["loadings"].shape[1] for run in runs)] = 1 - accuracies(runs)
    return pd.DataFrame(curve)


def bakeoff(study: Study) -> pd.DataFrame:
    """Return published accuracy on the study's own resamples; no rows if there is none."""
    name = study.dataset.name if study.dataset.from_archive else ""
    rounded = published.bakeoff(name).iloc[:, : study.settings.resamples]
    return published.unrounded(rounded, len(study.split(0).test))


def against_bakeoff(study: Study, models: Sequence[str]) -> pd.DataFrame:
    """Count the published classifiers that each model is ahead of, level with and behind."""
    theirs = bakeoff(study)
    n_train, n_test = map(len, study.split(0))
    rows = {}
    for model in models:
        ours = accuracies(study.runs(model))
        gaps = ours - theirs.to_numpy()[:, : len(ours)]
        tests = [inference.corrected_test(gap, n_train=n_train, n_test=n_test) for gap in gaps]
        significant = inference.holm(np.array([test.p for test in tests])) < SIGNIFICANCE
        rows[model] = (*inference.wins_ties_losses(gaps.mean(axis=1)), int(significant.sum()))
    columns = ["ahead", "level", "behind", "significant"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


def field(study: Study, models: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """Return the accuracy of these models, the 2024 bake-off and the original's benchmarks."""
    measured = pd.DataFrame([accuracies(study.runs(model)) for model in models], index=models)
    older = {
        one.name: one.bakeoff / 100 for one in published.ORIGINAL_BENCHMARKS if is_wafer(study)
    }
    return measured, bakeoff(study), pd.Series(older, dtype=float)
