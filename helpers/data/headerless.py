"""Which columns of a table without a header are the label, the id and the time."""

import re
from pathlib import Path

import numpy as np

from helpers.data.cells import FRACTION, all_match, encoded, nulled, share, varies
from helpers.data.found import NONE, Options
from helpers.data.labels import files_beside
from helpers.data.table import Table
from helpers.data.times import DATE_OR_CLOCK
from helpers.errors import InputError
from helpers.series import MIN_LENGTH

TEXT_OR_WHOLE = r"^(\pL.*|-?\d+([.,]0*)?|-?\d[.,]\d?0+e\+0+[01])$"
MOSTLY = 0.85


def plain_roles(table: Table, path: Path, options: Options) -> dict[str, int]:
    """Return the roles that the cells make plain, and refuse where they leave two readings."""
    if options.window:
        return _log_roles(table, options)
    is_archived = re.search(r"_(TRAIN|TEST)\.tsv$", path.name)
    if not (options.time or is_archived):
        _refuse_long(table, table.roles | _keys_and_time(table))
    if options.label or options.labels or 0 not in table.free:
        return {}
    is_first = (is_archived and not files_beside(path)) or _starts_with_label(table, path, options)
    return {"label": 0} if is_first else {}


def _starts_with_label(table: Table, path: Path, options: Options) -> bool:
    width = len(table.names)
    first, middle, last = (nulled(table.text(at), [""]) for at in (0, width // 2, width - 1))
    has_fractions, classes = share(middle, FRACTION) > 0, len(last.unique())
    is_like_labels = table.measured(width - 1).null_count == 0 and 1 < classes <= len(last) / 2
    is_unlike_values = has_fractions or len(middle.unique()) > 3 * classes
    if is_like_labels and is_unlike_values and all_match(last, TEXT_OR_WHOLE):
        raise InputError(
            f"{path}: there is no header, and the last column looks like labels. "
            f"Choose with --label 1 or --label {width}."
        )
    if share(table.measured(0), r"^\pL") or (has_fractions and all_match(first, TEXT_OR_WHOLE)):
        return True
    if share(first, FRACTION) and (options.predicting or len(first.unique()) > len(first) / 2):
        return False
    if files_beside(path) or (options.predicting and width < MIN_LENGTH):
        return False
    if options.predicting:
        raise InputError(f"{path}: is the first column the label? Pass --label 1 or --label none.")
    return True  # the archive's convention


def _keys_and_time(table: Table) -> dict[str, int]:
    """Return the label, id and time that a long table's outer columns seem to hold."""
    times, keys = [], []
    outer = [at for at in table.free if at < 4 or at == len(table.names) - 1]
    for column in outer if len(table) >= 2 * MIN_LENGTH else []:
        cells = table.text(column)
        distinct, codes = encoded(cells)
        counts = np.bincount(codes)
        stays = len(distinct) > 1 and (np.diff(codes) == 0).mean() > MOSTLY
        rises = (table.steps(column) > 0).mean() > MOSTLY
        cycles = len(distinct) >= MIN_LENGTH and counts.min() == counts.max() > 1
        if stays and not share(cells, FRACTION):
            keys.append((not distinct[0][:1].isalpha(), len(distinct), column))
        elif rises or cycles or all_match(cells, DATE_OR_CLOCK):
            times.append(column)
    # Labels are words, or have fewer values than ids.
    wanted = [role for role in ("label", "id") if role not in table.roles]
    guess = {role: column for role, (*_, column) in zip(wanted, sorted(keys), strict=False)}
    return guess | ({"time": times[0]} if 0 < len(times) < 3 else {})


def _refuse_long(table: Table, guess: dict[str, int]) -> None:
    keys = [table.text(guess[role]) for role in ("label", "id") if role in guess]
    if "time" not in guess or not keys:
        return
    call = " ".join(f"--{r} {guess[r] + 1}" for r in ("label", "id", "time") if r in guess)
    if len(keys) < 2 or varies(keys[0], encoded(keys[1])[1]):
        call = call.replace("--id", "--group") + " --window N"
    raise InputError(
        f"{table.source}: there is no header, and column {guess['time'] + 1} looks like a time. "
        f"If a row is one time point, pass {call}; if it is a series, pass --time none."
    )


def _log_roles(table: Table, options: Options) -> dict[str, int]:
    """Take a log's one column of words as its labels, and another that seldom changes as groups."""
    guess = _keys_and_time(table)
    if options.label == NONE or options.labels:
        guess.pop("label", None)
    is_words = {r for r, at in guess.items() if all_match(table.text(at), r"^\pL")} - {"time"}
    if "label" in guess and is_words != {"label"}:
        raise InputError(f"{table.source}: there is no header. Name the labels with --label N.")
    if "id" in guess and options.group is None:
        guess["group"] = guess.pop("id")
    return guess | table.roles
