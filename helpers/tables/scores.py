"""Tables of scores and comparisons."""

from collections.abc import Mapping

import pandas as pd

from helpers.prose import Markdown, model_title, number, p_value, percents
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


def paired(tests: pd.DataFrame, exact: pd.DataFrame) -> Markdown:
    """Set the tests over resamples beside those on the first split."""
    columns = {
        "First − second": [" − ".join(map(model_title, pair)) for pair in tests.index],
        "Difference (95% interval)": [
            f"{number(100 * row.difference, 2)} ({number(100 * row.low, 1)} to "
            f"{number(100 * row.high, 1)})"
            for row in tests.itertuples()
        ],
        "Won, tied, lost": _triples(tests[["wins", "ties", "losses"]]),
        "Corrected p": each(tests["p_holm"], p_value),
        "Split 0: ahead, behind": _triples(exact[["first", "second"]]),
        "Exact p": each(exact["p_holm"], p_value),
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


def standings(means: pd.DataFrame, record: pd.DataFrame) -> Markdown:
    """Give mean accuracy on each set of datasets, and one model's record against the others."""
    triples = pd.Series(_triples(record[["ahead", "level", "behind"]]), record.index)
    columns = {
        "Classifier": each(means.index, model_title),
        **{name: each(100 * means[name], number, 2) for name in means},
        "Ledger ahead, level, behind": triples.reindex(means.index, fill_value=""),
        "Wilcoxon p": record["p_holm"].map(p_value).reindex(means.index, fill_value=""),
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
