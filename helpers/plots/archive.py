"""Figures of the stored run on the archive."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.models.registry import MODELS
from helpers.plots.style import GREY, INK, name_rows, panels, percent_ticks
from helpers.prose import model_title
from helpers.summaries.archive import LAST_FOR_DESIGN


def against_rivals(means: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> Figure:
    """Draw one model's accuracy on each dataset against another's, a panel a pair."""
    figure, row = panels(1, len(pairs), height=2.45)
    for axes, (model, rival) in zip(row, pairs, strict=True):
        _diagonal(axes, means[rival], means[model])
        axes.set(xlabel=model_title(rival), ylabel=model_title(model))
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def cost_and_calibration(accuracy: pd.Series, costs: pd.Series, stated: pd.DataFrame) -> Figure:
    """Draw accuracy against processor time, and the ledger's confidence against its accuracy."""
    figure, (cost, calibration) = panels(1, 2, height=2.5, width_ratios=(3, 2))
    for model in costs.index.intersection(accuracy.index):
        place = costs[model], accuracy[model]
        cost.plot(*place, "D" if model in MODELS else "o", color=INK if model in MODELS else GREY)
        side = -1 if costs[model] > costs.max() / 2 else 1  # towards the middle
        align: dict[str, Any] = {"ha": "left" if side > 0 else "right", "va": "center"}
        cost.annotate(model_title(model), place, (5 * side, 0), textcoords="offset points", **align)
    cost.axhline(accuracy["HC2"], color=GREY, linestyle="--", linewidth=0.8)
    options = {
        "color": GREY,
        "ha": "right",
        "va": "bottom",
        "transform": cost.get_yaxis_transform(),
    }
    cost.text(1, accuracy["HC2"], "HIVE-COTE 2 (not timed)", **options)
    cost.set(xscale="log", xlabel="Processor time, as a multiple of the ledger's")
    cost.set_ylabel("Mean accuracy")
    cost.margins(0.08, 0.12)
    cost.xaxis.set_major_formatter(lambda times, _: f"{times:g}")
    percent_ticks(cost.yaxis)
    _diagonal(calibration, stated["confidence"], stated["accuracy"])
    calibration.set(xlabel="Mean stated probability", ylabel="Accuracy")
    return figure


def draw_standings(axes: Axes, accuracy: pd.Series) -> None:
    """Rank mean accuracies, with this book's models in black."""
    name_rows(axes, [model_title(model) for model in accuracy.index])
    for row, (model, label) in enumerate(zip(accuracy.index, axes.get_yticklabels(), strict=True)):
        ours = model in MODELS
        axes.plot(accuracy[model], row, "D" if ours else "o", color=INK if ours else GREY)
        label.set(fontsize=7, fontweight="bold" if ours else "normal")
    axes.margins(x=0.1)
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5])
    percent_ticks(axes.xaxis)


def _diagonal(axes: Axes, x: pd.Series, y: pd.Series) -> None:
    axes.axline((1, 1), slope=1, color=GREY, linewidth=0.7)
    for_design = x.index <= LAST_FOR_DESIGN
    for name, rows, fill in (("Design", for_design, "none"), ("Confirmation", ~for_design, INK)):
        look: dict[str, Any] = {
            "markerfacecolor": fill,
            "markeredgewidth": 0.5,
            "markersize": 3,
            "alpha": 0.7,
        }
        axes.plot(x[rows], y[rows], "o", color=INK, label=f"{name} set", **look)
    limits = (min(x.min(), y.min()) - 0.04, 1.03)
    axes.set(aspect="equal", xlim=limits, ylim=limits)
    for axis in (axes.xaxis, axes.yaxis):
        percent_ticks(axis)
