"""Figures of the event-scoring chapter."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from helpers import segments
from helpers.plots.counts import count_grid
from helpers.plots.style import INK, PALE, PALETTE, name_rows, panels, short
from helpers.summaries.events import Stream

OUTCOMES = {
    "tp": ("True positive", PALETTE[2]),
    "fp": ("False positive", PALETTE[4]),
    "fn": ("False negative", PALETTE[3]),
    "tn": ("True negative", PALE),
}
EVENT = "#CFE6F5"
EXCERPT_WINDOWS = 14


def timeline(truth: Any, detected: Any) -> Figure:
    """Draw the two label rows, and under them each stretch in the colour of its outcome."""
    figure, axes = panels(height=1.5)
    for row, labels in enumerate((truth, detected)):
        for time, label in enumerate(labels):
            axes.barh(row, 1, 0.8, time, color=INK if label else "white", edgecolor=PALE)
            axes.text(
                time + 0.5,
                row,
                str(label),
                ha="center",
                va="center",
                color="white" if label else INK,
            )
    for start, end, outcome in zip(*segments.stretches(truth, detected), strict=True):
        axes.barh(2, end - start, 0.8, start, color=OUTCOMES[outcome][1], edgecolor="white")
        axes.text((start + end) / 2, 2, outcome.upper(), ha="center", va="center")
    _finish(figure, axes, ["Truth", "Detected", "Outcome"])
    return figure


def event_matrices(counts: Mapping[str, segments.Confusion]) -> Figure:
    """Draw the confusion matrix that each method gives."""
    figure, row = panels(1, len(counts), height=1.7, sharey=True)
    for axes, (method, one) in zip(row, counts.items(), strict=True):
        cells = np.array([[one.tp, one.fn], [one.fp, one.tn]], dtype=float)
        names = np.array([["TP", "FN"], ["FP", "TN"]])
        labels = [
            f"no {name}" if np.isnan(n) else f"{name} {n:g}"
            for name, n in zip(names.flat, cells.flat, strict=True)
        ]
        shades = np.nan_to_num(cells / np.nansum(cells))
        count_grid(axes, shades, np.reshape(labels, (2, 2)), ["Event", "None"], ["Event", "None"])
        axes.set(title=f"By {method}", xlabel="Detected")
    row[0].set_ylabel("Truth")
    return figure


def stream_excerpt(stream: Stream, channel: str = "Value") -> Figure:
    """Draw the part of the stream where most events start, over each detector's outcomes."""
    length = EXCERPT_WINDOWS * stream.window
    onsets = np.flatnonzero(np.diff(stream.truth, prepend=False) & stream.truth)
    within = np.searchsorted(onsets, onsets + length - 2 * stream.window) - np.arange(len(onsets))
    first = max(0, onsets[within.argmax()] - stream.window) if len(onsets) else 0
    shown = slice(first, first + length)
    truth = stream.truth[shown]
    times = first + np.arange(len(truth))
    figure, (signal, bands) = panels(2, height=2.5, sharex=True, height_ratios=(3, 2))
    signal.plot(times, stream.signal[shown], color=INK, linewidth=0.6)
    signal.fill_between(
        times,
        0,
        1,
        where=truth,
        color=EVENT,
        linewidth=0,
        transform=signal.get_xaxis_transform(),
        rasterized=True,
    )
    signal.set_ylabel(short(channel, 16))
    for row, detected in enumerate(stream.detections.values()):
        start, end, outcomes = segments.stretches(truth, detected[shown])
        bands.barh(
            row, end - start, 0.8, first + start, color=[OUTCOMES[one][1] for one in outcomes]
        )
    _finish(figure, bands, list(stream.detections), Patch(color=EVENT, label="True event"))
    return figure


def _finish(figure: Figure, axes: Axes, rows: list[str], *more: Patch) -> None:
    name_rows(axes, rows)
    axes.grid(False)
    axes.set_xlabel("Time step")
    handles = [Patch(color=colour, label=name) for name, colour in OUTCOMES.values()]
    figure.legend(handles=[*more, *handles], loc="outside upper right", ncols=5)
