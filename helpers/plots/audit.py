"""Figures of the audit."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from helpers.audit import Finding
from helpers.audit.findings import Evidence, Excerpt
from helpers.plots.style import (
    GREY,
    INK,
    PALE,
    SHOWN_CLASSES,
    class_colour,
    jitter,
    name_rows,
    panels,
    share_limits,
    short,
)
from helpers.prose import model_title
from helpers.summaries.audit import CLEAN, TESTED_NOISY, TRAINED_NOISY

MOST_POINTS = 400
DOTTED_POINTS = 60  # A longer excerpt is drawn as a plain line.


def findings(outcomes: Sequence[Finding]) -> Figure:
    """Draw a row for each finding: its measurement, and two examples of raw values."""
    shown = [(one, one.evidence) for one in outcomes if one.evidence]
    rows = max(len(shown), 1)
    figure, grid = panels(rows, 3, height=1.35 * rows, width_ratios=[1.15, 1, 1], squeeze=False)
    for (measured, *examples), (finding, found) in zip(grid, shown, strict=False):
        _measurement(measured, found)
        measured.set_title(f"{finding.verdict.capitalize()}: {finding.check}", fontweight="bold")
        for axes, excerpt in zip(examples, found.excerpts, strict=False):
            _excerpt(axes, excerpt)
        # Whole series share both scales. A close-up needs its own, to show the detail.
        if all(one.whole for one in found.excerpts):
            examples[1].sharex(examples[0])
            examples[1].sharey(examples[0])
            examples[0].autoscale()
        examples[0].set_ylabel(found.excerpts[0].up)
    return figure


def close_ups(chosen: Mapping[int, tuple[np.ndarray, slice]], classes: Sequence[str]) -> Figure:
    """Draw two series, and under each a stretch of it on one shared, magnified scale."""
    figure, grid = panels(2, 2, height=2.6, sharey="row")
    for (whole, close), (code, (values, stretch)) in zip(grid.T, chosen.items(), strict=True):
        times = np.arange(len(values))[stretch]
        whole.plot(values, color=class_colour(code))
        whole.axvspan(times[0], times[-1], color=PALE, zorder=0)
        whole.set_title(short(classes[code]))
        close.plot(
            times,
            values[stretch] - np.median(values[stretch]),
            "o-",
            color=class_colour(code),
            markersize=3,
        )
        close.set_xlabel("Time step")
        close.locator_params(axis="x", integer=True)
    grid[0, 0].set_ylabel("Value")
    grid[1, 0].set_ylabel("Value minus median")
    return figure


def noise(scores: pd.DataFrame) -> Figure:
    """Draw balanced accuracy against noise level, one panel a model."""
    levels = sorted(scores["noise"].unique())
    models = scores.groupby("model", sort=False)
    figure, row = panels(1, len(models), height=2.1, sharey=True)
    looks = {
        TESTED_NOISY: ("Trained clean, tested noisy", "o-", INK),
        TRAINED_NOISY: ("Trained and tested noisy", "s--", GREY),
    }
    for axes, (model, own) in zip(row, models, strict=True):
        for condition, (name, style, colour) in looks.items():
            runs = own[own["condition"].isin([CLEAN, condition])]
            places = runs["noise"].map(levels.index)
            axes.plot(
                places + jitter(len(runs), 0.1),
                runs["balanced_accuracy"],
                ".",
                color=colour,
                alpha=0.35,
                markersize=3,
            )
            axes.plot(
                runs["balanced_accuracy"].groupby(places).mean(), style, color=colour, label=name
            )
        axes.set_xticks(range(len(levels)), [f"{level:g}" for level in levels])
        axes.set_title(model_title(model))
    row[0].set_ylabel("Balanced accuracy")
    row[len(row) // 2].set_xlabel("SD of the added noise, as a share of the series' SD")
    share_limits(row[0], "y")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def distinct_values(counts: pd.DataFrame) -> Figure:
    """Draw how many series of each class have each number of distinct values, by dataset."""
    datasets = counts.groupby("dataset")
    figure, row = panels(1, len(datasets), height=1.75, sharex=True, sharey=True)
    for axes, (name, own) in zip(row, datasets, strict=True):
        for code, (label, members) in enumerate(own.groupby("label")):
            bars = members["distinct"] + (code - 0.5) * 0.5, members["series"], 0.9
            axes.bar(*bars, color=class_colour(code), alpha=0.85, label=f"Class {label}")
        axes.set(title=name, xlabel="Distinct values in a series", yscale="log")
        axes.yaxis.set_major_formatter("{x:,g}")
    row[0].set(ylabel="Series", ylim=(0.6, None))
    row[-1].legend(loc="upper left")
    return figure


def _measurement(axes: Axes, found: Evidence) -> None:
    names, rows = list(found.rows), list(found.rows.values())
    # The classes of the examples are always among those drawn.
    examples = {one.code for one in found.excerpts} if found.by_class else set()
    codes = sorted(sorted(range(len(rows)), key=lambda code: code not in examples)[:SHOWN_CLASSES])
    for place, code in enumerate(codes):
        values = rows[code]
        if found.by_class:
            values = np.random.default_rng(0).permutation(values)[:MOST_POINTS]
            places = place + jitter(len(values), 0.3)
            axes.scatter(values, places, 5, class_colour(code), alpha=0.5, lw=0, rasterized=True)
        else:
            places = place + np.linspace(-0.1, 0.1, len(values))
            axes.scatter(values, places, 22, [*map(class_colour, range(len(values)))], lw=0)
    name_rows(axes, [short(names[code], 16) for code in codes])
    axes.set(xlabel=found.measure, xscale="log" if found.logarithmic else "linear")
    if found.logarithmic:
        axes.xaxis.set(major_locator=LogLocator(numticks=4), major_formatter="{x:g}")
        axes.minorticks_off()
    if not found.by_class:
        axes.set_xlim(-5, 105)


def _excerpt(axes: Axes, excerpt: Excerpt) -> None:
    times = excerpt.start + np.arange(len(excerpt.values))
    style = "o-" if len(times) <= DOTTED_POINTS else "-"
    colour = class_colour(excerpt.code)
    axes.plot(times, excerpt.values, style, color=colour, markersize=1.8, linewidth=0.7)
    if excerpt.marked is not None:
        axes.plot(times[excerpt.marked], excerpt.values[excerpt.marked], "o", color=INK, ms=2.2)
    axes.set(title=short(excerpt.title, 24), xlabel=excerpt.along)
    axes.locator_params(axis="x", integer=True, nbins=4)
