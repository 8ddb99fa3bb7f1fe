"""Figures of what the forests rely on."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.counts import count_grid
from helpers.plots.style import GREY, INK, feature_title, jitter, name_rows, panels, percent_ticks

MOST_ROWS = 12
MEASURES = {
    "gini": "Gini importance\n(share of total)",
    "permutation": "Permutation importance\n(balanced accuracy lost)",
    "through_components": "Gini importance\nthrough the components",
}


def rank_counts(counts: pd.DataFrame) -> Figure:
    """Draw how often each component takes each rank, best on average first."""
    order = (counts @ counts.columns).nsmallest(MOST_ROWS).index
    shown = counts.loc[order].iloc[:, :MOST_ROWS]
    figure, axes = panels(height=0.55 + 0.17 * len(shown))
    labels = shown.map(lambda times: str(times or "")).to_numpy()
    count_grid(
        axes,
        shown.to_numpy() / counts.iloc[0].sum(),
        labels,
        list(shown.index),
        list(shown.columns),
    )
    axes.set_xlabel("Rank by Gini importance (1 is the most important)")
    return figure


def mean_importance(gini: pd.DataFrame) -> Figure:
    """Draw each component's mean importance, with one standard deviation either side."""
    shown = gini.loc[:, gini.mean().rank(ascending=False, method="first") <= MOST_ROWS]
    figure, axes = panels(height=1.6)
    axes.bar(shown.columns, shown.mean(), yerr=shown.std(), color=GREY, ecolor=INK, capsize=3)
    axes.set_ylabel("Share of Gini importance")
    percent_ticks(axes.yaxis)
    return figure


def matched_components(matched: pd.DataFrame) -> Figure:
    """Draw both importances of the refitted components, under their pooled counterparts' names."""
    names = sorted(matched["name"].dropna().unique(), key=lambda name: int(name[2:]))[:MOST_ROWS]
    groups = {f"like {name}": matched[matched["name"] == name] for name in names}
    if matched["name"].isna().any():
        groups["no match"] = matched[matched["name"].isna()]
    figure, pair = panels(1, 2, height=0.8 + 0.17 * len(groups), sharey=True)
    for axes, measure in zip(pair, MEASURES, strict=False):
        for row, members in enumerate(groups.values()):
            axes.plot(
                members[measure],
                row + jitter(len(members)),
                "o",
                color=INK,
                alpha=0.5,
                markersize=3,
            )
        name_rows(axes, list(groups))
        axes.set_xlabel(MEASURES[measure])
        axes.locator_params(axis="x", nbins=5)
        _note_if_empty(axes, matched[measure])
        percent_ticks(axes.xaxis)
    return figure


def feature_importances(table: pd.DataFrame) -> Figure:
    """Draw the leading features under each measure of importance."""
    best = table.head(MOST_ROWS)
    figure, row = panels(1, 3, height=2.5, sharey=True)
    for axes, (measure, title) in zip(row, MEASURES.items(), strict=True):
        axes.barh(np.arange(len(best)), best[measure], color=GREY)
        name_rows(axes, [feature_title(column) for column in best.index])
        axes.set_xlabel(title)
        axes.locator_params(axis="x", nbins=3)
        _note_if_empty(axes, best[measure])
        percent_ticks(axes.xaxis)
    return figure


def _note_if_empty(axes: Axes, values: pd.Series) -> None:
    if not values.any():
        axes.set(xlim=(-0.001, 0.01), xticks=[0])
        axes.text(0.55, 0.5, "Zero for every one", ha="center", transform=axes.transAxes)
