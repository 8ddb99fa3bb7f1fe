"""The audit of a study: its checks, each feature alone, and the models under faint noise."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from helpers.audit import SHORTCUT, Audit
from helpers.audit.findings import NEARLY_SOLVED
from helpers.evaluation.metrics import overall_scores
from helpers.study import Study
from helpers.study.cache import Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise

AUDITED = ("feature_forest", "pca_forest", "stump")
CLEAN, TESTED_NOISY, TRAINED_NOISY = "clean", "tested noisy", "trained and tested noisy"


@dataclass(frozen=True)
class Verdict:
    """What the audit found. Scores are mean balanced accuracies on test rows."""

    feature: str  # the one that the training rows chose most often
    times_chosen: int
    single_feature_score: float
    loss: float  # the largest of any audited model, at the faintest noise
    shortcut: bool  # whether a check found that the classes were stored differently

    @property
    def one_feature_suffices(self) -> bool:
        return self.single_feature_score >= NEARLY_SOLVED


def checked(study: Study) -> Audit:
    """Return the outcome of every check on the study's dataset."""
    return stored_checks(study).value


def stored_checks(study: Study) -> Entry:
    dataset, seed = study.dataset, study.settings.method.seed

    def compute() -> Audit:
        from helpers.audit.running import run_audit

        return run_audit(dataset, seed=seed, jobs=study.jobs)

    # The dataset's own checksum leaves out what only the audit reads.
    arrays = [dataset.ids, dataset.filled, *dataset.attributes.values()]
    digest = hashlib.sha256(repr([a if a is None else a.tolist() for a in arrays]).encode())
    names = dataset.name, dict(dataset.class_names), list(dataset.attributes), dataset.group_column
    key = Key(("audit", seed, names, digest.hexdigest()), ("helpers.audit.running",))
    return study.stored(key, compute)


def screen(study: Study) -> pd.DataFrame:
    """Return the balanced accuracy of each feature alone (columns, best first) by resample."""
    alone = pd.DataFrame([run.details["alone"] for run in study.runs("stump")])
    return alone[alone.mean().sort_values(ascending=False, kind="stable").index]


def noise_experiments(study: Study, model: str) -> dict[tuple[str, float], Experiment]:
    """Return a model's experiments by condition and level. Only `AUDITED` ones are retrained."""
    levels = study.settings.method.noise_levels
    cases = {(CLEAN, 0.0): Experiment(model)}
    cases |= {(TESTED_NOISY, level): Experiment(model, tested_on=Noise(level)) for level in levels}
    if model in AUDITED:
        cases |= {(TRAINED_NOISY, x): Experiment(model, trained_on=Noise(x)) for x in levels}
    return cases


def noise_scores(study: Study, models: Sequence[str] = AUDITED) -> pd.DataFrame:
    """Return a row for each model, condition, noise level and resample."""
    rows = []
    for model in models:
        cases = noise_experiments(study, model)
        study.compute(cases.values())
        shared = min(experiment.resamples(study.settings) for experiment in cases.values())
        rows += [
            {"model": model, "condition": condition, "noise": level, "resample": number}
            | overall_scores(run.truth, run.predicted)
            for (condition, level), experiment in cases.items()
            for number, run in enumerate(study.runs(experiment)[:shared])
        ]
    return pd.DataFrame(rows)


def at_faintest(scores: pd.DataFrame, metric: str = "balanced_accuracy") -> pd.DataFrame:
    """Average a score by model (rows) and condition, clean and at the faintest noise."""
    faint = scores[scores["noise"] <= scores.loc[scores["noise"] > 0, "noise"].min()]
    return faint.pivot_table(metric, "model", "condition", sort=False)


def verdict(study: Study) -> Verdict:
    chosen = pd.Series([run.details["chosen"] for run in study.runs("stump")]).value_counts()
    faint = at_faintest(noise_scores(study))
    return Verdict(
        feature=chosen.index[0],
        times_chosen=int(chosen.iloc[0]),
        single_feature_score=study.scores(["stump"])["balanced_accuracy"].mean(),
        loss=(faint[CLEAN] - faint[TESTED_NOISY]).max(),
        shortcut=checked(study).verdict == SHORTCUT,
    )
