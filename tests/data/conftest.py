"""A small dataset that the tests write in many forms."""

import numpy as np
import pandas as pd
import pytest

from helpers.data import load
from helpers.errors import InputError


class Sample:
    """Eight series of twelve full-precision values, in two classes."""

    def __init__(self, folder):
        self.folder = folder
        self.values = np.random.default_rng(0).normal(size=(8, 12))
        self.labels = ["ok", "bad"] * 4
        self.ids = [f"s{n}" for n in range(8, 0, -1)]

    def wide(self, names=None):
        frame = pd.DataFrame(self.values, columns=names or [f"t{n + 1}" for n in range(12)])
        frame.insert(0, "label", self.labels)
        return frame

    def long(self, times=range(12)):
        """Return the series interleaved, with their times out of order."""
        steps = np.random.default_rng(1).permutation(12)
        rows = [
            (self.ids[row], list(times)[step], self.values[row, step], self.labels[row])
            for step in steps
            for row in range(8)
        ]
        return pd.DataFrame(rows, columns=["id", "time", "value", "label"])

    def lines(self, template):
        return "".join(
            template.format(values=",".join(map(repr, row)), label=label) + "\n"
            for row, label in zip(self.values.tolist(), self.labels, strict=True)
        )

    def save(self, content, name="data.csv", **how):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_bytes(content.encode())
        elif path.suffix == ".parquet":
            content.to_parquet(path, **how)
        else:
            content.to_csv(path, **{"index": False, **how})
        return path

    def check(self, path, **options):
        """Assert that the file gives exactly the sample."""
        dataset = load(path, **options)
        assert np.array_equal(np.concatenate(dataset.series), self.values)
        assert dataset.labels.tolist() == self.labels
        assert dataset.interpolated == 0
        return dataset

    def refused(self, path, match, names=None, **options):
        with pytest.raises(InputError, match=match) as refusal:
            load(path, **options)
        assert str(names or path) in str(refusal.value)
        assert str(refusal.value).count("\n") <= 1


@pytest.fixture
def sample(tmp_path):
    return Sample(tmp_path)


@pytest.fixture(autouse=True)
def no_real_archive(monkeypatch):
    """Without a scheme, this address fails before any connection is made."""
    monkeypatch.setenv("FEATUREBOOK_ARCHIVE_URL", "offline")
