"""Figures of the feature table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.features.glossary import describe
from helpers.plots.style import (
    DIVERGING,
    INK,
    SHOWN_CLASSES,
    class_colour,
    feature_title,
    jitter,
    name_rows,
    panels,
    short,
)

MOST_POINTS = 400


def correlations(correlation: pd.DataFrame) -> Figure:
    """Draw the correlation matrix with each set in a block, and similar features adjacent."""
    import seaborn as sns
    from scipy.cluster.hierarchy import leaves_list, linkage

    order = correlation.columns[leaves_list(linkage(correlation.abs(), "average"))]
    order = sorted(order, key=lambda column: describe(column).source != "catch22")
    titles = [describe(column).title for column in order]
    n_first = sum(describe(column).source == "catch22" for column in order)
    figure, axes = panels(height=6.6)
    sns.heatmap(
        correlation.loc[order, order].to_numpy(),
        ax=axes,
        cmap=DIVERGING,
        vmin=-1,
        vmax=1,
        xticklabels=False,
        yticklabels=False,
        rasterized=True,
        cbar_kws={"label": "Rank correlation", "shrink": 0.4, "pad": 0.02},
    )
    middles = np.arange(len(order)) + 0.5
    axes.set_yticks(middles, titles, fontsize=6)
    axes.set_xticks(middles, titles, fontsize=5.5, rotation=90)
    axes.tick_params(length=0)
    axes.axhline(n_first, color=INK, linewidth=0.8)
    axes.axvline(n_first, color=INK, linewidth=0.8)
    for name, middle in (("catch22", n_first / 2), ("Kats", (n_first + len(order)) / 2)):
        axes.text(middle, -0.6, name, ha="center")
    return figure


def by_class(
    values: pd.DataFrame,
    codes: np.ndarray,
    classes: Sequence[str],
    titles: Sequence[str] | None = None,
) -> Figure:
    """Draw each column's distribution in each class: a box, over a sample of its series."""
    shown = classes[:SHOWN_CLASSES]
    rows = (values.shape[1] + 1) // 2
    figure, grid = panels(rows, 2, height=rows * (0.85 + 0.2 * len(shown)), sharey=True)
    titles = titles or [feature_title(column) for column in values]
    for axes, column, title in zip(grid.flat, values, titles, strict=False):
        for code in range(len(shown)):
            own = values.loc[codes == code, column].dropna().to_numpy()
            sample = np.random.default_rng(0).permutation(own)[:MOST_POINTS]
            axes.scatter(
                sample,
                code + jitter(len(sample), 0.3),
                6,
                class_colour(code),
                alpha=0.4,
                linewidths=0,
                rasterized=True,
            )
            if len(own):
                low, first, median, third, high = np.quantile(own, [0, 0.25, 0.5, 0.75, 1])
                box = {"whislo": low, "q1": first, "med": median, "q3": third, "whishi": high}
                axes.bxp(
                    [box],
                    [code],
                    widths=0.4,
                    orientation="horizontal",
                    showfliers=False,
                    manage_ticks=False,
                    medianprops={"color": INK},
                )
        name_rows(axes, [short(name) for name in shown])
        axes.set_title(title)
    return figure
