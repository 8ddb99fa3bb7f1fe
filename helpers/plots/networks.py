"""Figures of the neural-network chapter."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from helpers.models.registry import NETWORKS
from helpers.plots.style import GREY, INK, PALE, error_scale, panels
from helpers.prose import model_title

PLAIN_TICKS = FuncFormatter(lambda value, _: f"{value:g}")


def activations() -> Figure:
    z = np.linspace(-4, 4, 201)
    curves = {
        "Sigmoid": 1 / (1 + np.exp(-z)),
        "Hyperbolic tangent": np.tanh(z),
        "Rectifier": np.maximum(z, 0),
    }
    figure, row = panels(1, 3, height=1.4)
    for axes, (name, values) in zip(row, curves.items(), strict=True):
        axes.axhline(0, color=PALE, linewidth=0.8)
        axes.axvline(0, color=PALE, linewidth=0.8)
        axes.plot(z, values, color=INK)
        axes.set(title=name, xlabel="Weighted sum z")
    row[0].set_ylabel("Output")
    return figure


def learning_curves(histories: Mapping[str, pd.DataFrame]) -> Figure:
    figure, row = panels(1, len(histories), height=2.2, sharey=True)
    lines = {"train_loss": ("Fitted rows", GREY), "held_out_loss": ("Held-out training rows", INK)}
    for axes, (model, history) in zip(row, histories.items(), strict=True):
        for column, (name, colour) in lines.items():
            if column in history:
                axes.plot(history["epoch"], history[column].clip(1e-4), color=colour, label=name)
        axes.set(title=model_title(model), xlabel="Epoch", yscale="log")
    row[0].set_ylabel("Cross-entropy")
    row[0].yaxis.set(major_formatter=PLAIN_TICKS, minor_formatter=NullFormatter())
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def error_against_time(compared: pd.DataFrame, n_test: int) -> Figure:
    figure, axes = panels(height=2.2)
    errors = 1 - compared["accuracy"]
    for marker, (model, seconds) in zip("os^Dos^", compared["seconds"].items(), strict=False):
        fill = INK if model in NETWORKS else "white"
        axes.plot(
            seconds,
            errors[model],
            marker,
            color=INK,
            markerfacecolor=fill,
            markersize=6,
            label=model_title(model),
        )
    seconds = compared["seconds"]
    axes.set(xscale="log", xlim=(seconds.min() / 3, seconds.max() * 3))
    axes.set_xlabel("Seconds to train on one core (log scale)")
    axes.xaxis.set(major_formatter=PLAIN_TICKS, minor_formatter=NullFormatter())
    error_scale(axes, "y", n_test, errors)
    axes.grid()
    figure.legend(loc="outside right upper")
    return figure
