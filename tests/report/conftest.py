import numpy as np
import pandas as pd
import pytest
from support import waves, write_table

from helpers.cli import main

NAMES = np.array(["ok", "=fault"])


@pytest.fixture
def run(capsys):
    """Run a command in this process, and return its status and all that it printed."""

    def command(*arguments):
        status = main([*map(str, arguments), "--jobs", "1"])
        return status, "".join(capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def fitted(tmp_path_factory):
    """A folder with a short ledger, its training file, and new series with and without labels."""
    folder = tmp_path_factory.mktemp("fitted")
    for name, seed in (("train", 0), ("new", 1)):
        series, classes = waves([20, 12], noise=0.2, seed=seed)
        write_table(folder / f"{name}.csv", series, NAMES[classes])
    pd.DataFrame(series).add_prefix("t").to_csv(folder / "unlabelled.csv", index=False)
    assert main(["fit", str(folder / "train.csv"), "--size=5", f"--out={folder}/model"]) == 0
    return folder
