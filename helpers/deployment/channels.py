"""Matching the channels of new recordings to a model's."""

from collections.abc import Sequence

import numpy as np

from helpers.data import Recordings
from helpers.data.found import channel_names
from helpers.errors import InputError, listed


def positions(found: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """Return where each wanted channel is. Letter case counts only if it tells two apart.

    >>> positions(["Y", "extra", "x"], ["x", "y"])
    [2, 0]
    """
    if len(found) == len(wanted) == 1 and channel_names(1)[0] in (*found, *wanted):
        return [0]  # One of the two files did not name its only channel.
    places = {name.casefold(): at for at, name in enumerate(found) if name not in wanted}
    places |= {name: at for at, name in enumerate(found)}
    matched = [places.get(name, places.get(name.casefold(), -1)) for name in wanted]
    if missing := [name for name, at in zip(wanted, matched, strict=True) if at < 0]:
        raise InputError(
            f"The model needs {'channel' if len(missing) == 1 else 'channels'} {listed(missing)}, "
            f"but the data has only {listed(found)}. Channels are matched by name."
        )
    return matched


def in_order(recordings: Recordings, wanted: Sequence[str]) -> np.ndarray:
    order = positions(recordings.channels, wanted)
    if order == list(range(len(recordings.channels))):
        return recordings.series
    return np.fromiter((one[order] for one in recordings.series), object, len(recordings.series))
