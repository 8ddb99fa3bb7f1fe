"""From a collection of series to a named table of features."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from joblib import delayed
from tqdm import tqdm

from helpers.errors import InputError
from helpers.features.glossary import GLOSSARY, columns
from helpers.features.rows import all_features
from helpers.series import MIN_LENGTH, as_series, fill_gaps, named_channels
from helpers.system.workers import pool

CHUNK_VALUES = 25_000  # enough work to outweigh the cost of sending it
MIN_PARALLEL_CHUNKS = 8  # fewer are done before workers could start


def extract(
    series: Any,
    *,
    channels: Sequence[str] | None = None,
    n_jobs: int | None = -1,
    progress: bool = False,
) -> pd.DataFrame:
    """Return the 64 features of each channel, one row a series. Undefined features are NaN.

    `series` is anything that `helpers.series.as_series` takes; gaps are interpolated and an
    index is kept. A row depends only on its own series, whatever the others and `n_jobs` are.

    >>> table = extract([np.arange(30) % 4, np.arange(50) % 3])
    >>> table.shape, table["kats__length"].tolist()
    ((2, 64), [30.0, 50.0])
    """
    index = series.index if isinstance(series, pd.DataFrame | pd.Series) else None
    channels = (named_channels(series) or None) if channels is None else list(channels)
    series = as_series(series, channels)
    channels = channel_names(series, channels)
    check_series(series, len(channels))
    names = columns(channels)
    filled = [fill_gaps(one, f"Series {position}") for position, one in enumerate(series)]
    chunks = list(in_chunks([channel for one in filled for channel in one]))
    run = pool(n_jobs if len(chunks) >= MIN_PARALLEL_CHUNKS else 1, return_as="generator")
    tables = [np.empty((0, len(GLOSSARY)))]
    total = len(series) * len(channels)
    with tqdm(total=total, desc="Features", unit=" series", disable=not progress) as bar:
        for table in run(delayed(all_features)(chunk) for chunk in chunks):
            tables.append(table)
            bar.update(len(table))
    return pd.DataFrame(np.vstack(tables).reshape(len(series), len(names)), index, names)


def channel_names(series: np.ndarray, channels: Sequence[str] | None) -> list[str]:
    if channels is None:
        return [str(number) for number in range(len(series[0]) if len(series) else 1)]
    if len(set(channels)) < len(channels):
        raise InputError(f"Channel names must differ, but they are {list(channels)}.")
    return list(channels)


def check_series(series: np.ndarray, n_channels: int) -> None:
    """Refuse the first series that has no features, naming it by its position from 0."""
    for position, one in enumerate(series):
        if len(one) != n_channels:
            fault = f"has {len(one)} channel(s), but {n_channels} are expected"
        elif one.shape[1] < MIN_LENGTH:
            fault = f"has {one.shape[1]} value(s), but the features need at least {MIN_LENGTH}"
        elif np.isinf(one).any():
            fault = "has an infinite value"
        else:
            continue
        raise InputError(f"Series {position} {fault}.")


def in_chunks(series: Sequence[np.ndarray]) -> Iterator[Sequence[np.ndarray]]:
    """Yield consecutive runs of series that hold about `CHUNK_VALUES` values."""
    start = values = 0
    for end, x in enumerate(series, start=1):
        values += len(x)
        if values >= CHUNK_VALUES or end == len(series):
            yield series[start:end]
            start, values = end, 0
