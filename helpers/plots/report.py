"""Figures of the report on a user's data."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.plots.counts import MOST_NAMED, count_grid
from helpers.plots.style import (
    GREY,
    INK,
    SEQUENTIAL,
    class_colour,
    name_rows,
    panels,
    percent_ticks,
    short,
)

ACCENT = "#00507d"
EXAMPLES = 6
MOST_COUNTED = 14  # classes


def score_intervals(scores: pd.DataFrame, chance: float) -> Figure:
    """Draw a row for each entry of the index, beside its `text`. A `stressed` one is in colour."""
    figure, axes = panels(height=0.55 + 0.24 * len(scores))
    for place, row in enumerate(scores.itertuples()):
        colour, weight = (ACCENT, "bold") if row.stressed else (GREY, "normal")
        axes.plot([row.low, row.high], [place] * 2, color=colour, linewidth=2, clip_on=False)
        axes.plot(row.balanced_accuracy, place, "o", color=colour, markersize=6, clip_on=False)
        where = {"transform": axes.get_yaxis_transform(), "ha": "right", "va": "center"}
        axes.text(1.11, place, row.text, weight=weight, **where)
    name_rows(axes, list(scores.index))
    axes.axvline(chance, color=INK, linestyle=":", linewidth=0.9)
    axes.text(chance, 1.04, "Guessing", transform=axes.get_xaxis_transform(), ha="center")
    axes.set(xlabel="Balanced accuracy", xlim=(max(min(scores["low"].min(), chance) - 0.04, 0), 1))
    percent_ticks(axes.xaxis)
    return figure


def recordings(
    series: np.ndarray, codes: np.ndarray, classes: Sequence[str], channels: Mapping[int, str]
) -> Figure:
    """Draw a few series of each class, with one scale for each channel."""
    count = len(classes)
    if len(channels) == 1:
        rows = 1 + (count > 4)
        shape, height, sharey = (rows, -(-count // rows)), 0.5 + 1.25 * rows, "all"
    else:
        shape, sharey = (len(channels), count), "row"
        height = 0.5 + len(channels) * (0.9 if len(channels) < 5 else 0.6)
    figure, grid = panels(*shape, height=height, sharex=True, sharey=sharey, squeeze=False)
    cells = grid.reshape(len(channels), -1)
    for code in range(count):
        members = np.random.default_rng(0).permutation(np.flatnonzero(codes == code))[:EXAMPLES]
        for axes, channel in zip(cells[:, code], channels, strict=True):
            for turn, one in enumerate(series[members]):
                look = {"linewidth": 0.5, "alpha": 0.35} if turn else {"linewidth": 0.9}
                axes.plot(one[channel], color=class_colour(code), **look)
        cells[0, code].set_title(short(classes[code], min(30, 72 // shape[1])))
    for axes in cells[0, count:]:
        axes.set_axis_off()
    for axes, name in zip(grid[:, 0], list(channels.values()) * len(grid), strict=False):
        axes.set_ylabel(
            short(name, 18), **{"rotation": 0, "ha": "right"} if len(channels) > 1 else {}
        )
    figure.supxlabel("Time step", fontsize=8)
    return figure


def evidence_in_time(
    examples: Mapping[str, np.ndarray], evidence: np.ndarray, channel: str, length: int | None
) -> Figure:
    """Draw a series of each class over a shading of the evidence. Lengths are made equal."""
    figure, axes = panels(height=1.55)
    end = length - 1 if length else 100
    for code, values in enumerate(examples.values()):
        places = np.linspace(0, end, len(values))
        axes.plot(places, values, color=class_colour(code))
    look = {"vmin": 0, "vmax": 2.5 * evidence.max() or 1, "interpolation": "nearest"}
    axes.imshow([evidence], SEQUENTIAL, aspect="auto", extent=(0, end, *axes.get_ylim()), **look)
    axes.set(xlabel="Time step" if length else "Way through the series (%)", xlim=(0, end))
    axes.set_ylabel(short(channel, 18))
    axes.legend(axes.lines, [short(name, 18) for name in examples], loc=(1.01, 0.1))
    return figure


def confusions(counts: np.ndarray, classes: Sequence[str]) -> Figure:
    """Draw counts of series by true and predicted class, shaded by share of the true class."""
    side = min(1.1 + 0.25 * len(classes), 4.2)
    names = [short(name, 18) for name in classes] if len(classes) <= MOST_NAMED else []
    upright = max(map(len, names), default=0) * len(names) > 14 * side
    figure, axes = panels(height=side + 0.7 * upright)
    labels = np.where(counts, counts.astype(str), "") if len(classes) <= MOST_COUNTED else None
    count_grid(axes, counts / counts.sum(axis=1, keepdims=True), labels, names, names)
    axes.set(xlabel="Predicted class", ylabel="True class", box_aspect=0.7)
    axes.tick_params(axis="x", rotation=90 * upright)
    return figure


def learning_curve(curve: pd.DataFrame) -> Figure:
    figure, axes = panels(height=1.7)
    sizes, scores = curve["training_series"], curve["balanced_accuracy"]
    axes.vlines(sizes, curve["low"], curve["high"], color=ACCENT, alpha=0.4, linewidth=2)
    axes.plot(sizes, scores, "o-", color=ACCENT, clip_on=False)
    axes.set(xlabel="Training series", ylabel="Balanced accuracy", xlim=(0, None))
    axes.set_ylim(top=min(axes.get_ylim()[1], 1))
    axes.locator_params(axis="x", integer=True)
    axes.grid(axis="y")
    percent_ticks(axes.yaxis)
    return figure
