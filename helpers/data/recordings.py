"""What every reader returns."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Found:
    """Labelled series as a file holds them: gaps and padding are NaN, and nothing is checked."""

    series: list[np.ndarray]  # each shaped (channels, length)
    labels: np.ndarray
    channels: tuple[str, ...] = ("value",)
    ids: np.ndarray | None = None
    groups: np.ndarray | None = None
    is_train: np.ndarray | None = None
    ignored_columns: tuple[str, ...] = ()


def channel_names(count: int) -> tuple[str, ...]:
    """Name channels that the file leaves unnamed."""
    return ("value",) if count == 1 else tuple(f"channel{n + 1}" for n in range(count))


def stack_channels(rows: list[np.ndarray]) -> np.ndarray:
    """Return 1-D arrays as one 2-D array, with NaN after the end of the shorter ones."""
    stacked = np.full((len(rows), max(map(len, rows))), np.nan)
    for channel, row in zip(stacked, rows, strict=True):
        channel[: len(row)] = row
    return stacked
