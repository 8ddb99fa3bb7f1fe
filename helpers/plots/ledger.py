"""Figures of a ledger's features and decisions."""

import textwrap
from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from helpers.plots.style import (
    GREY,
    INK,
    PALE,
    SHOWN_CLASSES,
    WIDTH,
    class_colour,
    jitter,
    name_rows,
    panels,
    short,
)
from helpers.summaries.ledger import Card, Decision

MOST_CHANNELS = 3
MOST_DOTS = 60
SHADE = "#ECECEC"


def ledger_page(cards: Sequence[Card], classes: Sequence[str]) -> Figure:
    """Print a whole short ledger in two columns: where each feature looks, magnified, in words."""
    rows = -(-len(cards) // 2)
    figure, grid = plt.subplots(
        rows,
        6,
        figsize=(WIDTH, 0.5 * rows),
        width_ratios=[1.5, 0.8, 5.4] * 2,
        gridspec_kw={"left": 0, "right": 1, "bottom": 0, "top": 1, "wspace": 0.07, "hspace": 0.2},
        squeeze=False,
    )
    for axes in grid.flat:
        axes.set_axis_off()
    for rank, card in enumerate(cards):
        whole, close, words = grid[rank % rows, 3 * (rank // rows) :][:3]
        _draw_card(whole, card, 0.5)
        for code, values in card.magnified():
            close.plot(values, marker="." * (len(values) == 1), color=class_colour(code), lw=0.7)
        close.add_artist(Rectangle((0, 0), 1, 1, transform=close.transAxes, color=SHADE, zorder=0))
        sentence = textwrap.fill(f"{rank + 1}. {_capital(card.meaning)}", 51, max_lines=3)
        words.text(0, 1, sentence, fontsize=5.8, va="top", linespacing=1.1)
        colour = class_colour(card.favours)
        words.text(0, 0.02, _effect(card, classes), fontsize=5.8, color=colour, va="baseline")
    return figure


def ledger_features(cards: Sequence[Card], codes: np.ndarray, classes: Sequence[str]) -> Figure:
    """Draw a few features: each one's sentence, where it looks, and its values by class."""
    shown = np.unique(codes)[:SHOWN_CLASSES]
    height = len(cards) * max(1.35, 0.85 + 0.14 * len(shown))
    figure, unused = panels(height=height)
    unused.remove()
    for card, part in zip(cards, figure.subfigures(len(cards), squeeze=False)[:, 0], strict=True):
        picture, spread = part.subplots(1, 2)
        title = textwrap.fill(
            f"{_capital(card.meaning)}. {_effect(card, classes)}.", 110, max_lines=3
        )
        part.suptitle(title, x=0.01, ha="left", fontsize=8)
        _draw_card(picture, card, 1.0)
        picture.set_xlabel("Cycles a step" if card.kind == "spectrum" else "Time step")
        for row, code in enumerate(shown):
            values, colour = card.values[codes == code], class_colour(code)
            dots = values[:: -(-len(values) // MOST_DOTS)]
            spread.plot(dots, row + jitter(len(dots)), ".", color=colour, alpha=0.5, markersize=3)
            spread.plot(np.median(values), row, "|", color=INK, markersize=9)
        name_rows(spread, [short(classes[code], 16) for code in shown])
        spread.set_xlabel("Value of the feature (a bar marks the median)")
    return figure


def snippet_match(
    source: np.ndarray, stretch: slice, others: Sequence[tuple[str, int, np.ndarray, np.ndarray]]
) -> Figure:
    """Draw a snippet in its source, then other series above their distance from it.

    Each of `others` is a class's name and position, a series, and a distance for each window.
    """
    figure, grid = panels(2, 1 + len(others), height=2.5, sharey="row", height_ratios=[3, 2])
    width, steps = stretch.stop - stretch.start, np.arange(len(source))
    grid[0, 0].plot(source, color=GREY)
    grid[0, 0].plot(steps[stretch], source[stretch], color=INK, linewidth=2)
    grid[0, 0].set(title="The snippet, in its source", ylabel="Value", xlabel="Time step")
    grid[1, 0].remove()
    for (above, below), (name, code, values, distances) in zip(grid.T[1:], others, strict=True):
        best = int(distances.argmin())
        above.plot(values, color=class_colour(code))
        above.axvspan(best, best + width - 1, color=PALE, zorder=0)
        above.set_title(short(name))
        below.sharex(above)
        below.plot(np.arange(len(distances)) + (width - 1) / 2, distances, color=INK)
        below.plot(best + (width - 1) / 2, distances[best], "o", color=INK, clip_on=False)
        below.set_xlabel("Centre of the window")
    grid[1, 1].set(ylabel="Distance", ylim=(0, None))
    grid[1, 1].tick_params(labelleft=True)
    return figure


def evidence(decisions: Sequence[Decision], classes: Sequence[str]) -> Figure:
    """Draw series side by side, over each step's evidence for the answer or against it."""
    count = min(MOST_CHANNELS, len(decisions[0].channels))
    figure, grid = panels(
        count + 1,
        len(decisions),
        height=1.6 + (1.2 if count == 1 else 0.75 * count),
        sharex="col",
        squeeze=False,
    )
    for column, decision in zip(grid.T, decisions, strict=True):
        over_time, steps = decision.explanation.over_time, np.arange(decision.series.shape[1])
        against, towards = class_colour(decision.rival), class_colour(decision.label)
        against = INK if against == towards else against
        shades = LinearSegmentedColormap.from_list("", [against, "white", towards])
        limit = np.abs(over_time).max() or 1
        heaviest = np.sort(np.argsort(-np.abs(over_time).sum(axis=1), kind="stable")[:count])
        for axes, channel in zip(column, heaviest, strict=False):
            axes.plot(decision.series[channel], color=INK, linewidth=0.9)
            extent = (-0.5, len(steps) - 0.5, *axes.get_ylim())
            options = {"vmin": -limit, "vmax": limit, "alpha": 0.55, "interpolation": "nearest"}
            axes.imshow(over_time[[channel]], shades, aspect="auto", extent=extent, **options)
            axes.set_ylabel(short(decision.channels[channel], 14) if count > 1 else "Value")
        total = over_time.sum(axis=0)
        for code, colour, part in (
            (decision.label, towards, total.clip(0)),
            (decision.rival, against, total.clip(None, 0)),
        ):
            name = f"For {short(classes[code], 16)}"
            column[-1].fill_between(steps, part, step="mid", color=colour, linewidth=0, label=name)
        column[-1].axhline(0, color=INK, linewidth=0.5)
        column[-1].set(xlabel="Time step", ylabel="Log odds a step")
        column[-1].legend(loc="lower right", bbox_to_anchor=(1, 0.92), ncols=2, fontsize=7)
        column[0].set_title(_verdict(decision, classes))
    return figure


def _verdict(decision: Decision, classes: Sequence[str]) -> str:
    chance = "over 99.9%" if decision.probability > 0.999 else f"{decision.probability:.1%}"
    truth = "" if decision.truth is None else f", labelled {short(classes[decision.truth], 16)}"
    called = short(classes[decision.label], 16)
    # The part that has no place in time can outweigh all that is drawn.
    drawn = decision.explanation.over_time.sum()
    parts = f"{drawn:+.1f} drawn, {decision.explanation.margin - drawn:+.1f} not".replace("-", "−")
    return (
        f"Series {short(decision.name, 18)}{truth}\nCalled {called} ({chance})\nLog odds: {parts}"
    )


def _draw_card(axes: Axes, card: Card, linewidth: float) -> None:
    """Curves of other lengths are stretched to the first's, as the feature's interval is."""
    end = 0.5 if card.kind == "spectrum" else max(len(card.curves[0][1]) - 1, 1)
    first, last = np.multiply(card.stretch, end)
    for code, values in card.curves:
        places = np.linspace(0, end, len(values))
        colour = GREY if card.kind == "snippet" else class_colour(code)
        axes.plot(places, values, color=colour, linewidth=linewidth)
        if card.kind == "snippet":
            inside = (places > first - 0.5) & (places < last + 0.5)
            axes.plot(places[inside], values[inside], color=class_colour(code), lw=2 * linewidth)
    # Even a single step is given a width that shows.
    margin = max(0, end / 100 - (last - first) / 2)
    axes.axvspan(first - margin, last + margin, color=SHADE, linewidth=0, zorder=0)
    if card.kind == "spectrum":
        axes.set_yscale("function", functions=(np.cbrt, lambda root: root**3))
        axes.set_yticks([])


def _effect(card: Card, classes: Sequence[str]) -> str:
    return f"{'High' if card.when_high else 'Low'} values count for {short(classes[card.favours])}"


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
