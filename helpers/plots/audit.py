"""Figures of the audit."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from helpers.audit import Finding
from helpers.audit.findings import Evidence, Excerpt
from helpers.plots.style import (
    INK,
    SHOWN_CLASSES,
    class_colour,
    jitter,
    name_rows,
    panels,
    short,
)

MOST_POINTS = 400
DOTTED_POINTS = 60  # A longer excerpt is drawn as a plain line.


def evidence(findings: Sequence[Finding]) -> Figure:
    """Draw a row for each finding: its measurement, and two examples of raw values."""
    shown = [(one, one.evidence) for one in findings if one.evidence]
    figure, grid = panels(
        len(shown), 3, height=1.65 * len(shown), width_ratios=[1.15, 1, 1], squeeze=False
    )
    for (measured, *examples), (finding, found) in zip(grid, shown, strict=True):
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


def _measurement(axes: Axes, found: Evidence) -> None:
    names, rows = list(found.rows), list(found.rows.values())
    # The classes of the examples are always among those drawn.
    examples = {one.code for one in found.excerpts} if found.by_class else set()
    codes = sorted(sorted(range(len(rows)), key=lambda code: code not in examples)[:SHOWN_CLASSES])
    for place, code in enumerate(codes):
        values = rows[code]
        if found.by_class:
            values = np.random.default_rng(0).permutation(values)[:MOST_POINTS]
            look = {"s": 5, "color": class_colour(code), "alpha": 0.5, "rasterized": True}
        else:
            look = {"s": 22, "color": [class_colour(one) for one in range(len(values))]}
        spread = jitter(len(values), 0.3) if found.by_class else np.linspace(-0.1, 0.1, len(values))
        axes.scatter(values, place + spread, linewidths=0, **look)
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
