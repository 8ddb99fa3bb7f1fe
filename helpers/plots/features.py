"""Figures of the feature table."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.plots.style import (
    INK,
    SEQUENTIAL,
    SHOWN_CLASSES,
    class_colour,
    feature_title,
    jitter,
    name_rows,
    panels,
    short,
)

MOST_POINTS = 400


def correlations(by_family: pd.DataFrame) -> Figure:
    """Draw how alike the features of each two families are, the most alike first."""
    import seaborn as sns

    order = by_family.mean().sort_values(ascending=False).index
    figure, axes = panels(height=0.8 + 0.2 * len(order))
    sns.heatmap(
        by_family.loc[order, order],
        ax=axes,
        mask=np.triu(np.ones((len(order),) * 2, dtype=bool), k=1),
        cmap=SEQUENTIAL,
        vmin=0,
        vmax=1,
        annot=True,
        fmt=".2f",
        linewidths=0.5,
        cbar=False,
        xticklabels=[textwrap.fill(name, 10, break_long_words=False) for name in order],
    )
    axes.set(xlabel="", ylabel="")
    axes.tick_params(length=0, rotation=0, labelsize=7)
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
