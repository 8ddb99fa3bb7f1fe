"""Reading new recordings in the way that the training data was read."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from helpers.data import Recordings, load_recordings
from helpers.data.found import NONE
from helpers.errors import InputError

COLUMNS = ("label", "id", "time", "group")
REMEMBERED = (*COLUMNS, "missing", "window", "step")
NOT_APPLICABLE = re.compile(r"--(id|time|window) (.* matches no columns|does not apply)")


def worth_keeping(options: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the options that describe a kind of file. Without its labels, columns change number.

    >>> worth_keeping({"label": "1", "time": "clock", "labels": "a.csv", "window": 50})
    {'time': 'clock', 'window': 50}
    """
    return {
        name: value
        for name, value in options.items()
        if name in REMEMBERED
        and value is not None
        and not (name in COLUMNS and value.isdecimal())
        and (name, value) != ("label", NONE)
    }


def read_like(
    data: str | os.PathLike,
    channels: Sequence[str],
    remembered: Mapping[str, Any],
    given: Mapping[str, Any],
) -> Recordings:
    """A remembered option yields to a given one, and lapses if this input has no use for it."""
    overruled = {*given, *(["step"] if "window" in given else [])}
    kept = {name: value for name, value in remembered.items() if name not in overruled}
    try:
        return load_recordings(data, channels=channels, **kept, **given)
    except InputError as error:
        useless = NOT_APPLICABLE.search(str(error))
        if not useless or useless[1] not in kept:
            raise
    del kept[useless[1]]
    if useless[1] == "window":
        kept.pop("step", None)
    return read_like(data, channels, kept, given)
