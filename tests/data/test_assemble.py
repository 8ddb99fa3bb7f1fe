"""Gaps, splits and limits."""

import numpy as np
import pytest
from support import waves, write_table

from helpers.data import limits, load, on_both_sides
from helpers.evaluation.resampling import resamples


def test_gaps_are_filled_and_padding_is_cut(sample):
    sample.values[0] = [np.nan, 1, 2, np.nan, np.nan, 8, 1, 1, 1, 1, 5, np.nan]
    dataset = load(sample.save(sample.wide()))
    assert dataset.series[0].tolist() == [[1, 1, 2, 4, 6, 8, 1, 1, 1, 1, 5]]
    assert dataset.interpolated == 3


@pytest.mark.parametrize(
    ("row", "missing", "message"),
    [
        (2, slice(1, 8), "series '3' is mostly missing"),
        (2, slice(9, None), "series '3' has length 9; the least is 10"),
        (0, slice(None), "series '1' has length 0"),
        (0, slice(1, None), "series '1' has length 1"),
    ],
)
@pytest.mark.parametrize("header", [True, False])
def test_too_little_of_a_series_is_refused(sample, row, missing, message, header):
    sample.values[row, missing] = np.nan
    sample.refused(sample.save(sample.wide(), header=header), message)


@pytest.mark.parametrize("seed", range(10))
def test_made_split_is_stratified_and_seeded(sample, seed):
    random = np.random.default_rng(seed)
    sizes = [2, 3, random.integers(30, 60)]
    sample.labels = random.permutation(np.repeat(list("abc"), sizes)).tolist()
    sample.values = random.normal(size=(sum(sizes), 12))
    path = sample.save(sample.wide())
    dataset = sample.check(path, seed=seed)
    trained = [dataset.is_train[dataset.labels == label].sum() for label in "abc"]
    assert trained[:2] == [1, 2]
    assert abs(trained[2] - 0.7 * sizes[2]) < 0.51
    assert not dataset.given_split
    assert np.array_equal(load(path, seed=seed).is_train, dataset.is_train)
    assert not np.array_equal(load(path, seed=seed + 1).is_train, dataset.is_train)


def test_given_split_puts_training_rows_first(sample):
    dataset = load(sample.save(sample.wide().assign(Split=["test", "TEST", "Train", "train"] * 2)))
    assert dataset.ids.tolist() == list("34781256")
    assert dataset.is_train.tolist() == [True] * 4 + [False] * 4
    assert np.array_equal(dataset.series[0][0], sample.values[2])


def test_groups_stay_whole(sample):
    frame = sample.wide().assign(subject=list("aabbccdd"))
    for seed in range(5):
        dataset = sample.check(sample.save(frame), group="subject", seed=seed)
        assert not set(dataset.groups[dataset.is_train]) & set(dataset.groups[~dataset.is_train])
    path = sample.save(frame.assign(split=["train"] * 5 + ["test"] * 3))
    sample.refused(path, "group 'c' on both sides", group="subject")


def test_copies_across_the_split_are_found(sample):
    sample.values[[1, 4]] = sample.values[0]
    sample.values[7] = sample.values[6]
    dataset = load(sample.save(sample.wide().assign(split=["train"] * 4 + ["test"] * 4)))
    assert on_both_sides(dataset) == [("1", "5")]


@pytest.mark.parametrize("what", limits.MOST)
def test_limits_are_enforced(sample, monkeypatch, what):
    monkeypatch.setitem(limits.MOST, what, 0)
    sample.refused(sample.save(sample.wide()), f"{what}; the limit is 0")
    sample.refused(sample.save(sample.long(), "a.parquet"), f"{what}; the limit is 0")


def test_identical_series_stay_on_one_side_of_every_made_split(tmp_path):
    series, classes = waves([10, 10])
    dataset = load(
        write_table(tmp_path / "twice.csv", np.tile(series, (2, 1)), np.tile(classes, 2))
    )
    assert dataset.grouped_by_copies
    for train, test in resamples(dataset.labels, dataset.is_train, 5, dataset.groups, copies=True):
        assert not set(train % 20) & set(test % 20)
