"""The archive's .ts format: channels separated by colons, and the label last."""

import re

import numpy as np
import pyarrow as pa

from helpers.data.cells import Place, numbers
from helpers.data.found import Found, channel_names
from helpers.data.grid import lay_out, positions
from helpers.data.limits import check_limit
from helpers.data.readers.text import read_sections, split
from helpers.data.times import read_times
from helpers.errors import InputError, shown

COMMENT = re.compile(rb"^(\s*)[#%][^\r\n]*")


def read_ts(content: bytes, source: str, missing: list[str]) -> Found:
    header, lines, place = read_sections(content, source, ".ts", COMMENT)
    check_limit("series", len(lines), source)
    tags = {tag: words for tag, *words in (line.lower().split() for line in header)}
    is_set = {tag for tag, words in tags.items() if words[:1] == ["true"]}
    if "@targetlabel" in is_set or "@classlabel" not in tags:
        raise InputError(f"{source}: the series have no classes (no '@classLabel' line).")
    fields = [re.split(r":(?![^()]*\))", x) if x[0] == "(" else x.split(":") for x in lines]
    labels = [channels.pop().strip() for channels in fields if "@classlabel" in is_set]
    declared = set(tags["@classlabel"][1:])
    for row, label in enumerate(labels):
        if not (fields[row] and label):
            raise InputError(f"{place(row)}: no label ends the line. Is the file cut off?")
        if declared and not declared.issuperset(label.lower().split()):
            raise InputError(f"{place(row)}: label {shown(label)} is not listed by @classLabel.")
    found = read_channels(fields, labels, place, missing, timestamps="@timestamps" in is_set)
    lengths = np.array([one.shape[1] for one in found.series])
    for row in np.flatnonzero(lengths != np.bincount(lengths).argmax()):
        if "@equallength" in is_set:
            raise InputError(f"{place(row)}: {lengths[row]} values, yet @equalLength is true.")
    return found


def read_channels(
    fields: list[list[str]],
    labels: list[str],
    place: Place,
    missing: list[str],
    *,
    timestamps: bool,
) -> Found:
    """Parse series that are given as one comma-separated text for each channel."""
    count = len(fields[0])
    for row, channels in enumerate(fields):
        if len(channels) != count:
            raise InputError(f"{place(row)}: {len(channels)} channels, but the first has {count}.")
    texts = [text for channels in fields for text in channels]
    if timestamps:
        for at, text in enumerate(texts):
            if not re.fullmatch(r"(\s*\([^(),]*,[^(),]*\)\s*(,|$))+\s*", text):
                raise InputError(f"{place(at // count)}: expected pairs such as (0,1.5),(1,2.5).")
        texts = [text.replace("(", "").replace(")", "").rstrip(", ") for text in texts]
    rows = split(pa.array(texts), ",", lambda at: place(at // count))
    cells, lengths = rows.values, rows.value_lengths().to_numpy() // (1 + timestamps)
    track = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
    owner, channel = np.divmod(track, count)
    if timestamps:
        times = read_times(cells[::2], track, lambda at: place(owner[at]))
        cells, position = cells[1::2], positions(times, owner, place)
    else:
        position = np.arange(len(track)) - rows.offsets.to_numpy()[track]
    values = numbers(cells, lambda at: place(owner[at]), missing)
    found = Found(lay_out(values[None], position, owner, channel), channel_names(count))
    if labels:
        found.give("label", labels, "the end of each line")
    return found
