"""What was read, in words for the terminal."""

from collections import Counter

from helpers.data.dataset import Dataset, Recordings, count_copies, first_copies, on_both_sides
from helpers.errors import listed
from helpers.series import MIN_LENGTH, too_short


def summary(dataset: Recordings) -> list[str]:
    """Return one line on what was read, then notes on what was done to it and what is amiss."""
    lines = [_first_line(dataset), *dataset.notes]
    if filled := dataset.interpolated:
        lines.append(
            f"{filled} missing {'value was' if filled == 1 else 'values were'} interpolated."
        )
    if short := too_short(dataset.series).sum():
        lines.append(f"{short} series shorter than {MIN_LENGTH} were kept, with no features.")
    if dataset.ignored_columns:
        lines.append(f"Columns left out: {listed(dataset.ignored_columns)}.")
    if isinstance(dataset, Dataset):
        if dataset.attributes and not dataset.group_column:
            lines[-1] += " If one names a subject or machine, pass it to --group."
        lines += _on_copies(dataset)
    return [f"{dataset.name}: {line}" for line in lines]


def _first_line(dataset: Recordings) -> str:
    lengths = sorted({one.shape[1] for one in dataset.series})
    length = f"{lengths[0]}" + f" to {lengths[-1]}" * (len(lengths) > 1)
    kind = "channel" if len(dataset.channels) == 1 else f"{len(dataset.channels)} channels:"
    parts = [
        f"{len(dataset.series)} series of length {length}",
        f"{kind} {listed(dataset.channels)}",
    ]
    if dataset.labels is None:
        parts.append("no labels")
    else:
        counts = sorted(Counter(dataset.labels.tolist()).items())
        classes = listed([f"{label!r} ({count})" for label, count in counts], str)
        parts.append(f"labels from {dataset.label_source or 'the data'}: {classes}")
    if dataset.groups is not None:
        parts.append(f"{len(set(dataset.groups))} groups from {dataset.group_source or 'the data'}")
    return "; ".join(parts + ["no groups"] * (dataset.groups is None)) + "."


def _on_copies(dataset: Dataset) -> list[str]:
    if not (copies := count_copies(dataset)):
        return []
    verb = "is a duplicate" if copies == 1 else "are duplicates"
    groups = dataset.groups
    are_tied = groups is not None and (groups == groups[first_copies(dataset.series)]).all()
    outcome = "never put" if are_tied else "may put"
    lines = [f"{copies} series {verb} of another; splits made here {outcome} them on both sides."]
    if twins := on_both_sides(dataset):
        lines.append(
            f"{len(twins)} test series also {'occurs' if len(twins) == 1 else 'occur'} in the "
            f"training set (the first is {twins[0][1]}, a duplicate of {twins[0][0]})."
        )
    return lines
