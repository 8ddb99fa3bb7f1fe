"""The archive's .ts format: channels separated by colons, and the label last."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa

from helpers.data.cells import Place, numbers, read_lines, shown, split
from helpers.data.grid import lay_out
from helpers.data.limits import check_limit
from helpers.data.recordings import Found, channel_names, stack_channels
from helpers.data.times import time_order
from helpers.errors import InputError


def read_sections(path: Path, kind: str) -> tuple[list[str], list[str], Place]:
    """Return the header of a .ts or .arff file, its data lines, and their places."""
    numbered = enumerate((line.strip() for line in read_lines(path).to_pylist()), start=1)
    lines = [(number, line) for number, line in numbered if line and line[0] not in "#%"]
    end = next((at for at, (_, line) in enumerate(lines) if line.lower() == "@data"), None)
    if end is None:
        raise InputError(f"{path}: not a {kind} file; it has no @data line.")
    data = lines[end + 1 :]
    if not data:
        raise InputError(f"{path}: no series follow @data.")
    header = [line for _, line in lines[:end]]
    return header, [line for _, line in data], lambda row: f"{path}, line {data[row][0]}"


def read_ts(path: Path) -> Found:
    header, lines, place = read_sections(path, ".ts")
    check_limit("series", len(lines), str(path))
    tags = {tag.lower(): words for tag, *words in map(str.split, header)}

    def is_set(tag: str) -> bool:
        return "".join(tags.get(tag, [])[:1]).lower() == "true"

    if not is_set("@classlabel"):
        raise InputError(f"{path}: the series have no classes (no '@classLabel true' line).")
    declared = {word.lower() for word in tags["@classlabel"][1:]}
    fields, labels = [], []
    for row, line in enumerate(lines):
        *channels, label = re.split(r":(?![^()]*\))", line) if line[0] == "(" else line.split(":")
        if not channels or not label.strip():
            raise InputError(f"{place(row)}: no label ends the line. Is the file cut off?")
        if declared and not declared.issuperset(label.lower().split()):
            raise InputError(f"{place(row)}: label {shown(label)} is not listed by @classLabel.")
        fields.append(channels)
        labels.append(label.strip())
    series = read_channels(fields, place, timestamps=is_set("@timestamps"))
    if is_set("@equallength"):
        usual = np.bincount([one.shape[1] for one in series]).argmax()
        for row, one in enumerate(series):
            if one.shape[1] != usual:
                raise InputError(
                    f"{place(row)}: {one.shape[1]} values, not {usual}, yet @equalLength is true."
                )
    return Found(series, np.array(labels), channel_names(len(series[0])))


def read_channels(fields: list[list[str]], place: Place, *, timestamps: bool) -> list[np.ndarray]:
    """Parse series that are given as one comma-separated text for each channel."""
    count = len(fields[0])
    for row, channels in enumerate(fields):
        if len(channels) != count:
            raise InputError(f"{place(row)}: {len(channels)} channels, but the first has {count}.")
    texts = pa.array([text for channels in fields for text in channels], pa.string())
    if timestamps:
        return _timed_series(texts.to_pylist(), count, place)
    rows = split(texts, ",", lambda field: place(field // count))
    values = numbers(rows.cells, lambda at: place(rows.row_of(at) // count))
    arrays = np.split(values, rows.starts[1:])
    return [stack_channels(arrays[at : at + count]) for at in range(0, len(arrays), count)]


def _timed_series(texts: list[str], count: int, place: Place) -> list[np.ndarray]:
    """Parse channels of (time,value) pairs, and line each series' channels up by time."""
    pairs = [re.findall(r"\(\s*([^(),]*?)\s*,\s*([^(),]*?)\s*\)", text) for text in texts]
    for field, (text, found) in enumerate(zip(texts, pairs, strict=True)):
        if not found or text.rstrip(", ").count(",") != 2 * len(found) - 1:
            raise InputError(f"{place(field // count)}: expected pairs such as (0,1.5),(1,2.5).")
    owner = np.repeat(np.arange(len(pairs)), [len(found) for found in pairs])
    stamps, cells = (pa.array([pair[side] for found in pairs for pair in found]) for side in (0, 1))

    def pair_place(at: int) -> str:
        return place(owner[at] // count)

    _, times = time_order(stamps, owner, pair_place)
    return lay_out(numbers(cells, pair_place)[None], times, owner // count, owner % count, place)
