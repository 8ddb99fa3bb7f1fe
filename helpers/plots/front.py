"""The figure on the front page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.plots.archive import draw_standings
from helpers.plots.style import (
    INK,
    PALE,
    class_colour,
    jitter,
    name_rows,
    panels,
    percent_ticks,
    share_limits,
)
from helpers.prose import model_title


def three_results(
    accuracy: pd.Series,
    reported: tuple[float, float],
    repeats: np.ndarray,
    codes: np.ndarray,
    classes: Sequence[str],
    standings: pd.Series,
) -> Figure:
    """Draw the reproduction, Wafer's shortcut and the standings on the archive."""
    figure, (again, shortcut, field) = panels(1, 3, height=2.05, width_ratios=(4, 5, 5))
    mean, sd = np.divide(reported, 100)
    again.axhspan(mean - sd, mean + sd, color=PALE, linewidth=0)
    again.plot(accuracy.to_numpy(), "o", color=INK, markersize=2.5)
    again.set(title="It reproduces", xlabel="Resample", ylabel="Accuracy on Wafer")
    percent_ticks(again.yaxis)
    edges = np.r_[-4, np.linspace(0.5, repeats.max() + 0.5, 30)]
    for code, name in enumerate(classes):
        own = repeats[codes == code]
        counts, _, _ = shortcut.hist(own, edges, color=class_colour(code))
        place = edges[counts.argmax() + 1], counts.max()
        align = "left" if place[0] < edges[-1] / 2 else "right"
        shortcut.text(*place, f" {name} ", color=class_colour(code), va="bottom", ha=align)
    shortcut.set(title="Wafer has a shortcut", xlabel="Exact repeats in a series", ylabel="Series")
    shortcut.margins(y=0.15)
    draw_standings(field, standings)
    field.set(title="Named features", xlabel="Mean archive accuracy")
    return figure


def two_results(scores: pd.DataFrame, n_classes: int, standings: pd.Series) -> Figure:
    """Draw each model's scores on this dataset, and the standings on the archive."""
    figure, (here, field) = panels(1, 2, height=2.05)
    by_model = scores.groupby("model", sort=False)["balanced_accuracy"]
    for row, (_, own) in enumerate(by_model):
        here.plot(own, row + jitter(len(own)), ".", color=INK, alpha=0.3, markersize=3)
        here.plot(own.mean(), row, "D", color=INK)
    name_rows(here, [model_title(model) for model, _ in by_model])
    here.axvline(1 / n_classes, color=INK, linestyle=":", linewidth=0.8)
    here.set(title="On this dataset", xlabel="Balanced accuracy")
    share_limits(here, "x")
    draw_standings(field, standings)
    field.set(title="On the archive", xlabel="Mean accuracy")
    return figure
