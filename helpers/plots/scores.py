"""Figures that compare models."""

from collections.abc import Mapping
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
    share_limits,
)
from helpers.prose import model_title


def accuracy_by_resample(
    accuracy: pd.Series, reported: tuple[float, float] | None = None
) -> Figure:
    """Draw each resample's accuracy, and a reported mean and SD in percent if there is one."""
    figure, axes = panels(height=1.8)
    if reported:
        mean, sd = np.divide(reported, 100)
        axes.axhspan(
            mean - sd, mean + sd, color=PALE, alpha=0.6, linewidth=0, label="Reported mean ± SD"
        )
    axes.axhline(accuracy.mean(), color=INK, linewidth=0.8, label="Measured mean")
    axes.plot(accuracy.to_numpy(), "o", color=INK)
    axes.set(xlabel="Resample", ylabel="Test accuracy")
    axes.locator_params(axis="x", integer=True)
    share_limits(axes, "y")
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def error_curves(curves: Mapping[str, pd.DataFrame], without_pca: float, n_test: int) -> Figure:
    """Draw error against the number of columns, and the error of the forest on all features.

    Each curve has a row for each resample and a column for each number.
    """
    figure, axes = panels(height=2.3)
    for (name, errors), colour, style in zip(
        curves.items(), (GREY, INK), ("s-", "o-"), strict=False
    ):
        band = errors.columns, errors.min(), errors.max()
        axes.fill_between(*band, color=colour, alpha=0.18, linewidth=0)
        axes.plot(errors.mean(), style, color=colour, label=name)
    axes.axhline(without_pca, color=INK, linestyle="--", linewidth=0.8, label="Feature forest")
    axes.set(xscale="log", xlabel="Number of components or features")
    axes.set_xticks(errors.columns, map("{:,}".format, errors.columns))
    axes.set_xticks([], minor=True)
    rates = np.concatenate([errors.to_numpy().ravel() for errors in curves.values()])
    error_scale(axes, "y", n_test, [*rates, without_pca])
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
