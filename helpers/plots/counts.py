"""Grids of counts, such as confusion matrices."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.style import INK, SEQUENTIAL, panels, short
from helpers.prose import model_title

MOST_NUMBERED, MOST_NAMED = 6, 20  # classes


def count_grid(
    axes: Axes,
    shades: np.ndarray,
    labels: np.ndarray | None,
    rows: Sequence[Any],
    columns: Sequence[Any],
    cmap: Any = SEQUENTIAL,
) -> None:
    """Draw cells shaded from 0 to 1, each with its label."""
    axes.imshow(shades, cmap, vmin=0, vmax=1.15, aspect="auto", interpolation="nearest")
    if labels is not None:
        for (row, column), label in np.ndenumerate(labels):
            colour = "white" if shades[row, column] > 0.6 else INK
            axes.text(column, row, label, ha="center", va="center", color=colour, fontsize=7.5)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(columns)), columns)
    axes.tick_params(length=0)
    axes.spines[:].set(visible=True, color="#BBBBBB")


def confusion_matrices(by_model: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw mean confusion matrices side by side, shaded by share of the true class."""
    n_classes = len(next(iter(by_model.values())))
    figure, row = panels(1, len(by_model), height=1.9 if n_classes < 3 else 2.7, sharey=True)
    for axes, (model, matrix) in zip(row, by_model.items(), strict=True):
        names = [short(name, 14) for name in matrix.index] if n_classes <= MOST_NAMED else []
        digits = 1 if n_classes < 5 else 0
        labels = (
            matrix.map(f"{{:,.{digits}f}}".format).to_numpy()
            if n_classes <= MOST_NUMBERED
            else None
        )
        count_grid(axes, matrix.div(matrix.sum(axis=1), axis=0).to_numpy(), labels, names, names)
        axes.set(title=model_title(model), xlabel="Predicted class")
        axes.tick_params(axis="x", rotation=90 * (len("".join(names)) > 22))
        axes.tick_params(labelsize=8 if n_classes <= 10 else 6)
    row[0].set_ylabel("True class")
    return figure
