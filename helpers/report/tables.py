"""The report's tables, for the page and as CSV."""

import pandas as pd

from helpers import prose
from helpers.prose import Markdown, number, percent
from helpers.report import limits
from helpers.report.choice import FULL, SHORT
from helpers.report.findings import HEADLINE, Findings
from helpers.report.words import clipped, interval, n_groups, share
from helpers.tables.markdown import each, table

DECIMALS = 6


def files(found: Findings) -> dict[str, pd.DataFrame]:
    """Return each file of `results/` by name. Values in the data's own units are not rounded."""
    shares = {
        "scores": found.scores,
        "predictions": found.predictions,
        "classes": found.classes,
        "confusions": found.confusions,
        "worth_checking": found.errors[["id", "label", "predicted", "probability"]],
        "learning_curve": found.learning_curve,
    }
    facts = _facts(found)
    return {name: rows.round(DECIMALS) for name, rows in shares.items()} | {
        "data": pd.DataFrame({"fact": list(facts), "value": list(facts.values())}),
        "channels": found.channels,
        "features": found.features,
        "audit": found.audit.table(),
    }


def row_titles(found: Findings) -> dict[str, str]:
    """Name the rows of `scores` that are shown. The headline usually repeats a ledger's."""
    titles = {HEADLINE: "Ledger chosen without the fold"} if found.is_mixed else {}
    titles |= {SHORT: "Short ledger", FULL: "Full ledger"}
    return titles | {name: prose.model_title(name) for name in found.scores["model"][3:]}


def scores(found: Findings) -> Markdown:
    titles = row_titles(found)
    rows = found.scores.set_index("model").loc[list(titles)]
    columns = {
        "Model": list(titles.values()),
        "Balanced accuracy": each(rows["balanced_accuracy"], share),
        "95% interval": _intervals(rows),
        "Accuracy": each(rows["accuracy"], share),
        "Errors": each(rows["errors"], number),
    }
    return table(columns)


def facts(found: Findings) -> Markdown:
    rows = _facts(found)
    rows["Channels"] = prose.listing(map(clipped, found.dataset.channels), limits.NAMED_CHANNELS)
    return table({"What": list(rows), "As read": list(rows.values())}, left=2)


def _facts(found: Findings) -> dict[str, str]:
    dataset, windows = found.dataset, found.dataset.windows
    lengths = prose.span([one.shape[1] for one in dataset.series])
    cut = f", cut from a running log every {number(windows.step)}" if windows else ""
    return {
        "Name": dataset.name,
        "Series": f"{number(len(dataset.series))}, of {lengths} points{cut}",
        "Channels": ", ".join(dataset.channels),
        "Classes": f"{len(found.classes)}, from {dataset.label_source or 'the data'}",
        "Groups": f"{number(n_groups(found))}, from {dataset.group_source or 'the data'}"
        if found.is_grouped
        else "none",
    }


def classes(found: Findings) -> Markdown:
    rows = found.classes.nsmallest(limits.LISTED_CLASSES, "recall").sort_index()
    columns = {
        "Class": [clipped(found.name(label)) for label in rows["label"]],
        "Series": each(rows["series"], number),
        **({"Groups": each(rows["groups"], number)} if found.is_grouped else {}),
        "Recall": each(rows["recall"], share),
        "95% interval": _intervals(rows),
        "Precision": each(rows["precision"], share),
    }
    return table(columns)


def features(found: Findings) -> Markdown:
    rows = found.features.head(limits.LISTED_FEATURES)
    columns = {
        "Feature": [meaning[0].upper() + meaning[1:] for meaning in rows["meaning"]],
        "Weight": each(rows["importance"], percent, 1 if rows["importance"].min() > 0.01 else 2),
    }
    return table(columns)


def errors(found: Findings) -> Markdown:
    rows = found.errors.head(limits.LISTED_ERRORS)
    columns = {
        "Series": each(rows["id"], clipped),
        **({"Group": each(rows["group"], clipped)} if found.is_grouped else {}),
        "Labelled": [clipped(found.name(label)) for label in rows["label"]],
        "Predicted": [clipped(found.name(label)) for label in rows["predicted"]],
        "Probability": ["over 99.9%" if p > 0.999 else share(p) for p in rows["probability"]],
    }
    return table(columns, left=len(columns) - 1)


def _intervals(rows: pd.DataFrame) -> list[str]:
    return [interval(row) for row in rows.itertuples()]
