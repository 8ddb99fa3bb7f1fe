"""Figures that compare models."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from helpers.plots.style import (
    GREY,
    INK,
    PALE,
    error_scale,
    name_rows,
    panels,
    percent_ticks,
)
from helpers.prose import model_title


def accuracy_by_resample(
    accuracy: pd.Series, reported: tuple[float, float] | None = None
) -> Figure:
    """Draw each resample's accuracy, and a reported mean and SD in percent if there is one."""
    figure, axes = panels(height=2.1)
    if reported:
        mean, sd = np.divide(reported, 100)
        axes.axhspan(
            mean - sd, mean + sd, color=PALE, alpha=0.6, linewidth=0, label="Reported mean ± SD"
        )
    axes.axhline(accuracy.mean(), color=INK, linewidth=0.8, label="Measured mean")
    axes.plot(accuracy.to_numpy(), "o", color=INK)
    axes.set(xlabel="Resample", ylabel="Test accuracy")
    axes.locator_params(axis="x", integer=True)
    percent_ticks(axes.yaxis)
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def component_curve(errors: pd.DataFrame, without_pca: float, n_test: int) -> Figure:
    """Draw error against the number of components, and the error with no PCA at all."""
    figure, axes = panels(height=2.6)
    axes.fill_between(
        errors.columns,
        errors.min(),
        errors.max(),
        color=PALE,
        linewidth=0,
        label="Range over resamples",
    )
    axes.plot(errors.mean(), "o-", color=INK, label="Forest on components")
    axes.axhline(
        without_pca, color=INK, linestyle="--", linewidth=0.8, label="Forest on all features"
    )
    axes.set(xscale="log", xlabel="Number of components")
    axes.set_xticks(errors.columns, map(str, errors.columns))
    axes.set_xticks([], minor=True)
    error_scale(axes, "y", n_test, [*errors.min(), *errors.max(), without_pca])
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def benchmarks(
    measured: pd.DataFrame, bakeoff: pd.DataFrame, older: pd.Series, n_test: int
) -> Figure:
    """Rank classifiers by mean error. The frames hold accuracy by classifier and resample."""
    kinds: dict[str, tuple[pd.DataFrame, dict[str, Any]]] = {
        "Measured here": (measured.rename(index=model_title), {"marker": "D", "color": INK}),
        "Published 2024, same resamples": (bakeoff, {"marker": "o", "color": GREY}),
        "Published 2017, other resamples": (
            older.to_frame().rename(index="{} (2017)".format),
            {"marker": "s", "color": GREY, "markerfacecolor": "white"},
        ),
    }
    rows = [
        (name, 1 - own, kind)
        for kind, (table, _) in kinds.items()
        for name, own in table.iterrows()
    ]
    rows.sort(key=lambda row: round(row[1].mean(), 8))
    figure, axes = panels(height=0.9 + 0.122 * len(rows))
    name_rows(axes, [name for name, _, _ in rows])
    for position, ((_, errors, kind), label) in enumerate(
        zip(rows, axes.get_yticklabels(), strict=True)
    ):
        look = kinds[kind][1]
        axes.hlines(position, *errors.quantile([0.1, 0.9]), color=look["color"], linewidth=0.8)
        axes.plot(errors.mean(), position, **look)
        label.set(fontsize=7, fontweight="bold" if kind == "Measured here" else "normal")
        if kind == "Measured here":
            axes.axhspan(
                position - 0.5, position + 0.5, color=PALE, alpha=0.5, linewidth=0, zorder=0
            )
    error_scale(axes, "x", n_test, [0, *(errors.max() for _, errors, _ in rows)])
    handles = [
        Line2D([], [], linestyle="", label=kind, **look)
        for kind, (table, look) in kinds.items()
        if len(table)
    ]
    figure.legend(
        handles=handles, loc="outside upper center", ncols=3, columnspacing=1, handletextpad=0.1
    )
    return figure


def against_rivals(means: pd.DataFrame, model: str, rivals: list[str]) -> Figure:
    """Draw one model's accuracy on each dataset against each rival's."""
    figure, row = panels(1, len(rivals), height=2.45, sharex=True, sharey=True)
    limits = (means[[model, *rivals]].min().min() - 0.04, 1.03)
    for axes, rival in zip(row, rivals, strict=True):
        axes.axline((1, 1), slope=1, color=GREY, linewidth=0.7)
        axes.plot(
            means[rival], means[model], "o", color=INK, alpha=0.6, markersize=3, markeredgewidth=0
        )
        axes.set(xlabel=model_title(rival), aspect="equal", xlim=limits, ylim=limits)
        percent_ticks(axes.xaxis)
    row[0].set_ylabel(model_title(model))
    percent_ticks(row[0].yaxis)
    return figure
