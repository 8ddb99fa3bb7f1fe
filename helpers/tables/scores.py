"""Tables of scores and comparisons."""

from collections.abc import Mapping

import pandas as pd

from helpers.prose import Markdown, model_title, number, percents
from helpers.tables.markdown import each, table

MOST_CLASSES = 10


def mean_scores(means: pd.DataFrame) -> Markdown:
    columns = {
        "Model": each(means.index, model_title),
        "Resamples": means["resamples"],
        "Accuracy": percents(means["accuracy"]),
        "SD (points)": each(100 * means["sd"], number, 2),
        "Balanced accuracy": percents(means["balanced_accuracy"]),
        "Errors a resample": each(means["errors"], number, 1),
    }
    return table(columns)


def class_scores(by_model: Mapping[str, pd.DataFrame]) -> Markdown:
    """With many classes, list those that the first model recalls least."""
    first = next(iter(by_model.values()))
    shown = first.index[first["recall"].rank(method="first") <= MOST_CLASSES]
    rows = pd.concat({model: scores.loc[shown] for model, scores in by_model.items()})
    models = rows.index.get_level_values(0)
    columns = {
        "Model": _once(each(models, model_title)),
        "Class": rows.index.get_level_values(1),
        "Precision": percents(rows["precision"]),
        "Recall": percents(rows["recall"]),
        "F1": percents(rows["f1"]),
    }
    return table(columns, left=2)


def paired(tests: pd.DataFrame) -> Markdown:
    columns = {
        "First − second": [" − ".join(map(model_title, pair)) for pair in tests.index],
        "Difference": each(100 * tests["difference"], number, 2),
        "95% interval": [
            f"{number(100 * low, 2)} to {number(100 * high, 2)}"
            for low, high in zip(tests["low"], tests["high"], strict=True)
        ],
        "Holm p": ["< 0.001" if p < 0.001 else number(p, 3) for p in tests["p_holm"]],
        "Won, tied, lost": _triples(tests[["wins", "ties", "losses"]]),
    }
    return table(columns)


def noise(scores: pd.DataFrame) -> Markdown:
    """Give mean accuracy by model and condition (rows) and noise level."""
    means = scores.pivot_table("accuracy", ["model", "condition"], "noise", sort=False)
    clean = means.pop(0.0).dropna().droplevel("condition")
    means = means.dropna(how="all")
    models = means.index.get_level_values("model")
    columns = {"Model": _once(each(models, model_title))}
    if models.has_duplicates:
        columns["Condition"] = list(means.index.get_level_values("condition"))
    words = len(columns)
    columns["Clean"] = percents(clean[models])
    columns |= {f"Noise {level:g}": percents(means[level]) for level in means}
    return table(columns, left=words)


def accuracy_by_dataset(means: pd.DataFrame) -> Markdown:
    columns = {model_title(model): each(100 * means[model], number, 1) for model in means}
    return table({"Dataset": means.index, **columns})


def head_to_head(record: pd.DataFrame) -> Markdown:
    columns = {
        "Feature forest against": each(record.index, model_title),
        "Datasets": record["datasets"],
        "Ahead, level, behind": _triples(record[["ahead", "level", "behind"]]),
        "Median gap (points)": each(100 * record["median_gap"], number, 1),
    }
    return table(columns)


def event_scores(scores: pd.DataFrame) -> Markdown:
    columns = {
        "Detector": _once(list(scores.index.get_level_values(0))),
        "Method": scores.index.get_level_values(1),
        **{name.upper(): each(scores[name], number) for name in ("tp", "fp", "fn", "tn")},
        **{
            name.capitalize(): each(scores[name], number, 2)
            for name in ("precision", "recall", "f1")
        },
    }
    return table(columns, left=2)


def _triples(counts: pd.DataFrame) -> list[str]:
    return [", ".join(map(str, row)) for row in counts.to_numpy()]


def _once(names: list[str]) -> list[str]:
    """Blank each name that repeats the one above it."""
    return [name * (name != above) for name, above in zip(names, ["", *names], strict=False)]
