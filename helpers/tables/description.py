"""Tables about the data, the features and the reproduction."""

import pandas as pd

from helpers import published
from helpers.features.glossary import GLOSSARY, describe
from helpers.models.loadings import Components
from helpers.prose import Markdown, number, percent, text
from helpers.tables.markdown import each, table

VERDICTS = {True: "reproduced", False: Markdown("**not reproduced**")}


def claims(rows: pd.DataFrame) -> Markdown:
    return table(
        {
            "Claim": rows["claim"],
            "Reported": rows["reported"],
            "Measured": rows["measured"],
            "Tolerance": rows["tolerance"],
            "Verdict": ["untested" if pd.isna(v) else VERDICTS[v] for v in rows["reproduced"]],
        }
    )


def class_counts(counts: pd.DataFrame) -> Markdown:
    return table(
        {
            "Class": counts.index,
            "Training series": each(counts["train"], number),
            "Test series": each(counts["test"], number),
            "Share of all": each(counts["share"], percent, 1),
        }
    )


def redundancy(summary: pd.DataFrame) -> Markdown:
    return table(
        {
            "Pairs of features": summary.index,
            "Number": each(summary["pairs"], number),
            "Median size of correlation": each(summary["median"], number, 2),
            "Near-duplicates": each(summary["near_duplicates"], number),
        }
    )


def component_leaders(pca: Components, most: int = 9) -> Markdown:
    kept = pca.kept[:most]
    leaders = [
        ", ".join(
            f"{describe(column).title} ({number(pca.loadings.loc[column, name], 2)})"
            for column in pca.leaders(name, 3)
        )
        for name in kept
    ]
    shares = each(pca.shares[kept], percent, 1)
    return table({"Component": kept, "Variance": shares, "Largest loadings": leaders}, left=3)


def original_benchmarks(accuracy: float) -> Markdown:
    """Set the nine benchmarks beside the original's accuracy and the one measured here."""
    cited = Markdown("@bagnall2017")
    rows: list[tuple[str, ...]] = [
        (one.name, one.kind, cited, f"{one.quoted:.1f}", f"{one.bakeoff:.2f}")
        for one in published.ORIGINAL_BENCHMARKS
    ]
    method = "forest on components"
    original = f"{published.ORIGINAL_ACCURACY:.2f}"
    rows.append(("Original", method, Markdown("@henderson2022"), original, original))
    rows.append(("This book", method, "measured", "", f"{100 * accuracy:.2f}"))
    headers = ("Classifier", "Kind", "Source", "As quoted", "Unrounded")
    return table(dict(zip(headers, zip(*rows, strict=True), strict=True)), left=3)


def glossary(source: str) -> Markdown:
    entries = [one for one in GLOSSARY.values() if one.source == source]
    return Markdown(
        "\n".join(f"- **{text(one.title)}** (`{one.name}`). {text(one.meaning)}" for one in entries)
    )


def facts(rows: dict[str, str], headers: tuple[str, str]) -> Markdown:
    return table({headers[0]: list(rows), headers[1]: list(rows.values())}, left=2)
