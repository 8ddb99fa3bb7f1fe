"""Figures of the principal components."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from helpers.models.loadings import Components
from helpers.plots.style import (
    DIVERGING,
    GREY,
    INK,
    SHOWN_CLASSES,
    class_colour,
    feature_title,
    panels,
    percent_ticks,
    short,
)

MOST_FEATURES, MOST_COMPONENTS = 64, 9
ELLIPSE_RADIUS = np.sqrt(-2 * np.log(0.05))  # holds 95% of a two-dimensional normal


def scree(pca: Components, variance: float) -> Figure:
    """Draw the kept components' variance, its running total, and their eigenvalues."""
    numbers = np.arange(1, len(pca.kept) + 1)
    shares = pca.shares[pca.kept]
    figure, (each, total, eigenvalues) = panels(1, 3, height=2.1)
    each.bar(numbers, shares, color=GREY)
    total.plot(numbers, shares.cumsum(), "o-", color=INK)
    eigenvalues.bar(numbers, pca.eigenvalues[pca.kept], color=GREY)
    total.axhline(variance, color=INK, linestyle="--", linewidth=0.8)
    eigenvalues.axhline(1, color=INK, linestyle="--", linewidth=0.8)
    total.set_ylim(0, 1)
    titles = ("Variance explained", "Cumulative variance", "Eigenvalue")
    for axes, title in zip((each, total, eigenvalues), titles, strict=True):
        axes.set(
            title=title,
            xlabel="Component",
            xticks=numbers[:: 1 if len(numbers) <= 10 else len(numbers) // 4],
        )
    percent_ticks(each.yaxis)
    percent_ticks(total.yaxis)
    return figure


def shown_loadings(pca: Components) -> pd.DataFrame:
    """Return the loadings that fit in a figure, grouped by the component each loads on most."""
    table = pca.loadings.iloc[:, :MOST_COMPONENTS]
    table = table.loc[
        table.abs().rank(ascending=False, method="first").min(axis=1).nsmallest(MOST_FEATURES).index
    ]
    return table.iloc[np.argsort(table.abs().to_numpy().argmax(axis=1), kind="stable")]


def loadings(pca: Components) -> Figure:
    """Draw signed loadings as a heat map, in two halves so that the names stay legible."""
    table = shown_loadings(pca)
    limit = table.abs().max().max()
    figure, halves = panels(1, 2, height=4.9)
    for axes, rows in zip(halves, np.array_split(np.arange(len(table)), 2), strict=True):
        half = table.iloc[rows]
        image = axes.imshow(
            half, DIVERGING, vmin=-limit, vmax=limit, aspect="auto", interpolation="nearest"
        )
        axes.set_yticks(
            range(len(half)), [feature_title(column) for column in half.index], fontsize=7
        )
        axes.set_xticks(range(half.shape[1]), [name[2:] for name in half], fontsize=7)
        axes.set_xlabel("Component")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    figure.colorbar(image, ax=halves, label="Loading", location="top", shrink=0.4, aspect=30)
    return figure


def scatter(
    pca: Components,
    codes: np.ndarray,
    classes: Sequence[str],
    telling: Sequence[str] = ("PC1", "PC2"),
) -> Figure:
    """Draw the series on the first two components and, if they are others, on two telling ones."""
    pairs = [("PC1", "PC2"), *[telling] * (set(telling) != {"PC1", "PC2"})]
    figure, (row,) = panels(1, len(pairs), height=2.8, squeeze=False)
    size, alpha = (4, 0.45) if len(codes) > 1000 else (12, 0.7)
    for axes, pair in zip(row, pairs, strict=True):
        for code in range(len(classes[:SHOWN_CLASSES])):
            points, colour = (
                pca.scores.loc[codes == code, list(pair)].to_numpy(),
                class_colour(code),
            )
            axes.scatter(*points.T, size, colour, alpha=alpha, linewidths=0, rasterized=True)
            if len(points) > 2:
                axes.add_patch(_ellipse(points, colour))
        x_title, y_title = (f"{name} ({pca.shares[name]:.1%} of variance)" for name in pair)
        axes.set(xlabel=x_title, ylabel=y_title)
    names = [short(name) for name in classes[:SHOWN_CLASSES]]
    options = {"loc": "outside upper right", "ncols": 4, "markerscale": np.sqrt(36 / size)}
    figure.legend(row[0].collections, names, **options)
    return figure


def _ellipse(points: np.ndarray, colour: str) -> Ellipse:
    variances, directions = np.linalg.eigh(np.cov(points.T))
    width, height = 2 * ELLIPSE_RADIUS * np.sqrt(variances.clip(0))
    angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
    return Ellipse(points.mean(axis=0), width, height, angle=angle, fill=False, color=colour)
