"""Figures of the series themselves."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from helpers.plots.style import SHOWN_CLASSES, class_colour, panels, short

MOST_CHANNELS = 4


def examples(by_class: Mapping[str, Sequence[np.ndarray]], channels: Sequence[str] = ()) -> Figure:
    """Draw a row for each class on shared axes: a series a panel, or else a channel a panel."""
    shown, several = list(by_class.items())[:SHOWN_CLASSES], len(channels) > 1
    height = 0.4 + len(shown) * (1.0 if len(shown) < 5 else 0.7)
    columns = min(len(channels), MOST_CHANNELS) if several else 3
    figure, grid = panels(
        len(shown), columns, height=height, sharex=True, sharey="col" if several else True
    )
    for code, (name, series) in enumerate(shown):
        grid[code, 0].set_ylabel(short(name, 14), color=class_colour(code))
        for place, one in enumerate(series):
            for axes, values in zip(
                grid[code] if several else grid[code, place:], one, strict=False
            ):
                axes.plot(values, color=class_colour(code), linewidth=0.7 if several else None)
    for axes, channel in zip(grid[0], channels if several else (), strict=False):
        axes.set_title(short(channel, 20))
    figure.supxlabel("Time step", fontsize=8)
    return figure
