"""Tables about the ledger."""

import pandas as pd

from helpers.prose import Markdown, model_title, number, percent, percents
from helpers.summaries.ledger import Decision
from helpers.tables.markdown import each, table


def itemised(decision: Decision, most: int = 4) -> Markdown:
    """Set out one decision as a sum."""
    why = decision.explanation
    top, rest = why.entries.head(most), why.entries.iloc[most:]
    rows = [
        ("Starting point, for a series of average scores", why.baseline),
        *(
            (text[0].upper() + text[1:], part)
            for text, part in top[["meaning", "contribution"]].values
        ),
        (f"The other {len(rest)} features", rest["contribution"].sum()),
    ]
    entries, parts = zip(*rows, strict=True)
    total = Markdown(f"**{number(why.margin, 2)}**")
    return table(
        {"Entry": [*entries, Markdown("**Total**")], "Log odds": [*each(parts, number, 2), total]}
    )


def reliability(bins: pd.DataFrame) -> Markdown:
    return table(
        {
            "Stated probability": [
                f"{percent(one.left, 0)} to {percent(one.right, 0)}" for one in bins.index
            ],
            "Answers": each(bins["answers"], number),
            "Mean stated": percents(bins["stated"]),
            "Share right": percents(bins["right"]),
        }
    )


def with_noise(means: pd.DataFrame) -> Markdown:
    return table(
        {
            "Model": each(means.index, model_title),
            "Accuracy": percents(means["accuracy"]),
            "Errors a resample": each(means["errors"], number, 1),
            "Balanced accuracy": percents(means["balanced_accuracy"]),
            "Under the faintest noise": percents(means["faintest"]),
            "Under the strongest noise": percents(means["strongest"]),
        }
    )
