"""Figures of the series themselves."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.plots.style import SHOWN_CLASSES, class_colour, feature_title, panels, short


def examples(by_class: Mapping[str, Sequence[np.ndarray]]) -> Figure:
    """Draw a row of series for each class."""
    shown = list(by_class.items())[:SHOWN_CLASSES]
    height = 0.4 + len(shown) * (1.15 if len(shown) < 5 else 0.75)
    figure, grid = panels(len(shown), 3, height=height, sharex=True, sharey="row")
    for code, (name, series) in enumerate(shown):
        grid[code, 0].set(title=short(name), ylabel="Value")
        for axes, values in zip(grid[code], series, strict=False):
            axes.plot(values, color=class_colour(code))
    grid[-1, 1].set_xlabel("Time step")
    return figure


def extremes(ends: pd.DataFrame, feature: str, classes: Sequence[str]) -> Figure:
    """Draw the series with the lowest values of a feature above those with the highest."""
    figure, grid = panels(2, 3, height=2.9, sharex=True)
    for row, (end, members) in zip(grid, ends.groupby("end", sort=False), strict=True):
        row[0].set_ylabel(end)
        for axes, one in zip(row, members.itertuples(), strict=False):
            axes.plot(one.series, color=class_colour(one.code))
            axes.set_title(f"{short(classes[one.code], 14)} (value {one.value:.3g})")
    figure.suptitle(f"Ordered by {feature_title(feature)}", fontsize=9)
    grid[-1, 1].set_xlabel("Time step")
    return figure
