"""One look for every figure."""

import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.scale import SymmetricalLogScale
from matplotlib.ticker import FuncFormatter, NullFormatter

from helpers.features.glossary import describe

# Okabe and Ito's colour-blind-safe palette. A class keeps its place in it throughout.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#B8A900")
SHOWN_CLASSES = len(PALETTE)  # Figures that draw classes apart draw the commonest this many.
INK, GREY, PALE = "#222222", "#8A8A8A", "#D9D9D9"
DIVERGING, SEQUENTIAL = "PRGn", "Greys"
WIDTH = 6.5  # inches: the text width of the PDF
CJK_FONT = Path(sys.base_prefix, "fonts", "NotoSansCJKsc-VF.ttf")
FIRST_CJK_CHARACTER = "\u2e80"


def use_style(names: str = "") -> None:
    """Set Matplotlib's defaults, with a font for any Chinese, Japanese or Korean in `names`."""
    families = ["DejaVu Sans"]
    if any(character >= FIRST_CJK_CHARACTER for character in names):
        if CJK_FONT.exists():
            font_manager.fontManager.addfont(CJK_FONT)
        families += sorted(name for name in font_manager.get_font_names() if "CJK" in name)[:1]
    plt.rcParams.update(
        {
            "font.family": families,
            "font.size": 8,
            "text.parse_math": False,  # A label may contain dollar signs.
            "axes.titlesize": 8.5,
            "axes.titlelocation": "left",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.6,
            "axes.axisbelow": True,
            "axes.formatter.limits": (-4, 6),
            "grid.color": "#EBEBEB",
            "legend.frameon": False,
            "lines.linewidth": 1.1,
            "lines.markersize": 4,
            "figure.facecolor": "white",
            "savefig.dpi": 200,
        }
    )


def panels(rows: int = 1, columns: int = 1, *, height: float, **options: Any) -> tuple[Figure, Any]:
    """Return a figure as wide as the text, and its axes."""
    return plt.subplots(rows, columns, figsize=(WIDTH, height), layout="constrained", **options)


def class_colour(code: int) -> str:
    return PALETTE[code] if code < SHOWN_CLASSES else GREY


def short(name: str, width: int = 24) -> str:
    """Fit a user's label on one short line, keeping both its ends."""
    name = " ".join(name.split())
    return name if len(name) <= width else f"{name[: width - 7]}…{name[-6:]}"


def feature_title(column: str) -> str:
    return short(describe(column).title, 40)


def _percent_label(share: float, _: int) -> str:
    """The room left above a perfect score gets no label."""
    return f"{100 * share:g}%" if share < 1 + 1e-9 else ""


def percent_ticks(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(_percent_label))
    axis.set_minor_formatter(NullFormatter())


def share_limits(axes: Axes, which: str) -> None:
    """Keep an axis of shares from running past 0 or 100%, with just room for a marker there."""
    low, high = getattr(axes, f"get_{which}lim")()
    room = (min(high, 1) - max(low, 0)) / 25
    axes.set(**{f"{which}lim": (max(low, -room), min(high, 1 + room))})
    percent_ticks(getattr(axes, f"{which}axis"))


def error_scale(axes: Axes, which: str, n_test: int, rates: Any) -> None:
    """Make one axis show error rates: logarithmic if they span a wide range, with room for 0."""
    rates = np.asarray(rates, dtype=float)
    axis = getattr(axes, f"{which}axis")
    axis.set_label_text("Test error")
    if rates.max() > 20 * max(rates.min(), 1 / n_test):
        linear_below = 10 ** np.floor(np.log10(1 / n_test))
        lowest = -linear_below / 4 if rates.min() < 3 * linear_below else rates.min() / 2
        scale = SymmetricalLogScale(axis, linthresh=linear_below, linscale=0.6)
        axes.set(**{f"{which}scale": scale, f"{which}lim": (lowest, rates.max() * 1.8)})
        axis.set_label_text("Test error (log, except near 0)")
        percent_ticks(axis)
    else:
        share_limits(axes, which)


def name_rows(axes: Axes, names: list[str]) -> None:
    """Label rows 0, 1, 2 and so on, from the top down."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def jitter(count: int, width: float = 0.22) -> np.ndarray:
    return np.random.default_rng(0).uniform(-width, width, count)
