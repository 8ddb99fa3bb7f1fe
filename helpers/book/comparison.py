"""`featurebook compare`: the paired differences between two saved runs."""

import pandas as pd

from helpers import inference
from helpers.book.saved import Saved
from helpers.errors import InputError


def differences(first: Saved, second: Saved) -> pd.DataFrame:
    """Return, for each model in both, the second run's accuracy minus the first's, in points."""
    keys, tables = (
        ["dataset", "model", "resample"],
        [one.tables["scores"] for one in (first, second)],
    )
    if first.checksum and second.checksum:
        if first.checksum != second.checksum:
            raise InputError(
                f"{first.folder} and {second.folder} differ in their data, split or groups, so "
                "their resamples cannot be paired."
            )
        tables[1] = tables[1].assign(dataset=first.dataset)  # The file may have been renamed.
    both = tables[0].merge(tables[1], on=keys, suffixes=("_a", "_b"))
    if both.empty:
        raise InputError(f"{first.folder} and {second.folder} share no dataset and model.")
    if (both["n_test_a"] != both["n_test_b"]).any():
        raise InputError("The two runs have test sets of different sizes, so cannot be paired.")
    n_series, rows = first.n_series or second.n_series, []
    for (dataset, model), runs in both.groupby(["dataset", "model"], sort=False):
        gaps = (runs["accuracy_b"] - runs["accuracy_a"]).to_numpy()
        row = {"dataset": dataset, "model": model, "resamples": len(runs)}
        row |= {"A": 100 * runs["accuracy_a"].mean(), "B": 100 * runs["accuracy_b"].mean()}
        row["B - A"] = 100 * gaps.mean()
        if n_series and len(gaps) > 1:
            n_test = int(runs["n_test_a"].iloc[0])
            test = inference.corrected_test(gaps, n_train=n_series - n_test, n_test=n_test)
            row |= {"low": 100 * max(test.low, -1), "high": 100 * min(test.high, 1)}
        record = inference.wins_ties_losses(gaps)
        rows.append(row | dict(zip(("B better", "same", "B worse"), record, strict=True)))
    return pd.DataFrame(rows)
