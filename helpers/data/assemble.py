"""From what the files hold to checked series, with gaps filled and channels in one order."""

import re

import numpy as np

from helpers.data.cells import ANY_NUMBER
from helpers.data.dataset import Recordings
from helpers.data.found import NONE, Found, Options
from helpers.data.limits import check_limit
from helpers.data.partition import RUNS, choose_groups, with_split, without_split
from helpers.data.table import SIDES
from helpers.data.windows import cut
from helpers.errors import InputError, shown
from helpers.series import MIN_LENGTH, as_series, fill_gaps, too_short

NINES = [99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 9999999]
SENTINELS = [*NINES, *(-x for x in NINES), -999.25, -32768, -32767, 32767, 65535, 9.9e37, 9.91e37]


def assemble(found: Found, options: Options, name: str, seed: int, *, archive: bool) -> Recordings:
    """Return a Dataset or, in predicting, series without a split."""
    check_limit("series", len(found.series))
    check_limit("channels", len(found.channels))
    found.roles.setdefault("id", np.arange(1, len(found.series) + 1).astype(str))
    if not archive:
        _blank_sentinels(found, options)
    if (sides := found.roles.pop("split", None)) is not None and not options.predicting:
        for side in (side for side in np.unique(sides) if side.lower() not in SIDES):
            raise InputError(f"the split is {shown(side)}; expected train or test.")
        found.roles["split"] = np.array([SIDES[side.lower()] for side in sides.tolist()])
        found.select(np.argsort(~found.roles["split"], kind="stable"))
    windows = cut(found, options.window, options) if options.window else None
    group_column = choose_groups(found, options)
    if windows and "group" not in found.roles:
        found.give("group", windows.runs[windows.start] + 1, RUNS)
    found.sort_channels()
    whole, series = found.series, as_series(found.series, padded=not windows)
    labels = found.roles.get("label")
    if labels is not None:
        labels = None if options.predicting and "" in labels else _shortened(labels)
    read = Recordings(
        name,
        series,
        labels,
        found.roles["id"],
        found.roles.get("split"),
        found.channels,
        found.roles.get("group"),
        given_split="split" in found.roles,
        ignored_columns=tuple(column for column in found.ignored if column != group_column),
        label_source=found.sources.get("label", ""),
        group_source=found.sources.get("group", ""),
        group_column=group_column,
        attributes=found.attributes,
        # The archive's few short or patchy series stay, or published scores would not compare.
        filled=_fill(series, found, strict=not archive),
        padding=np.array([a.shape[1] - b.shape[1] for a, b in zip(whole, series, strict=True)]),
        windows=windows,
        notes=found.notes,
    )
    if options.predicting or labels is None:
        return read
    if not options.splitting:
        return without_split(read, labels)
    return with_split(read, labels, seed, archive=archive)


def _blank_sentinels(found: Found, options: Options) -> None:
    """Blank the values in --missing, and refuse a usual sentinel that lies far from the rest."""
    for word in filter(re.compile(ANY_NUMBER).match, options.missing_words):
        for one in found.series:
            one[np.isclose(one, float(word.replace(",", ".")), rtol=1e-7, atol=0)] = np.nan
    if NONE in options.missing_words:
        return
    for values in np.hstack(found.series):
        for extreme in {np.fmin.reduce(values), np.fmax.reduce(values)}.intersection(SENTINELS):
            rest = values[~(np.isnan(values) | np.isin(values, SENTINELS))]
            low, high = (rest.min(), rest.max()) if len(rest) else (0, 0)
            if max(low - extreme, extreme - high) > high - low > 0 or extreme < 0 <= low < high:
                raise InputError(
                    f"{extreme:.10g} lies far from all other values. If it stands for a missing "
                    f"one, pass --missing {extreme:.10g}; if it was measured, pass --missing none."
                )


def _fill(series: np.ndarray, found: Found, *, strict: bool) -> np.ndarray:
    """Fill the gaps in place, and return how many each channel of each series had."""
    check_limit("points in one series", max(one.shape[1] for one in series))
    ids, channels = found.roles["id"], found.channels
    for row in np.flatnonzero(too_short(series)):
        if (length := series[row].shape[1]) == 0 or strict:
            raise InputError(
                f"series {shown(ids[row])} has length {length}; the least is {MIN_LENGTH}."
            )
    gaps = np.array([np.isnan(one).sum(axis=1) for one in series])
    for row, at in np.argwhere(gaps):
        part = f"channel {shown(channels[at])} of " if len(channels) > 1 else ""
        which = f"{part}series {shown(ids[row])}"
        series[row][at] = fill_gaps(series[row][[at]], which, strict=strict)[0]
    return gaps


def _shortened(labels: np.ndarray) -> np.ndarray:
    """Return the archive's old labels, such as 1.0000000e+00, as whole numbers."""
    if all(re.fullmatch(r"-?\d\.\d+e\+\d+", x) and float(x).is_integer() for x in set(labels)):
        return np.array([str(int(float(label))) for label in labels])
    return labels
