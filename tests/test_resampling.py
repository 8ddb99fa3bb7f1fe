import numpy as np
import pytest

from helpers import data, published
from helpers.data.splits import group_split
from helpers.errors import InputError
from helpers.evaluation.folds import inner_folds
from helpers.evaluation.resampling import JavaRandom, resample, resamples


def grouped(labels, groups, most=30):
    return resamples(labels, group_split(labels, groups, 0.7, seed=0), most, groups)


def times_tested(splits, groups):
    return np.bincount(np.concatenate([np.unique(groups[split.test]) for split in splits]))


def test_generator_matches_java():
    generator = JavaRandom(42)  # new Random(42).nextInt(10), five times
    assert [generator.below(10) for _ in range(5)] == [0, 3, 8, 4, 0]


def test_wafer_resamples_are_the_archives(wafer, reference_folder):
    expected = np.loadtxt(reference_folder / "wafer_train_indices.txt", dtype=int)
    assert len(expected) == 30
    for number, rows in enumerate(expected):
        assert wafer.split(number).train.tolist() == rows.tolist()


def test_resamples_give_the_published_nearest_neighbour_scores():
    from aeon.distances import dtw_pairwise_distance

    dataset = data.load("ItalyPowerDemand")
    series = np.stack(dataset.series)
    scores = published.bakeoff("ItalyPowerDemand").loc["1NN-DTW"]
    for number in (0, 1, 29):
        train, test = resample(dataset.labels, dataset.is_train, number)
        nearest = train[dtw_pairwise_distance(series[test], series[train]).argmin(axis=1)]
        accuracy = np.mean(dataset.labels[nearest] == dataset.labels[test])
        assert accuracy == pytest.approx(scores[number], abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_resamples_partition_the_rows_and_keep_class_counts(seed):
    generator = np.random.default_rng(seed)
    labels = generator.integers(0, 12, 80).astype(str)
    is_train = generator.random(80) < 0.6
    train, test = resample(labels, is_train, seed + 1)
    assert sorted([*train, *test]) == list(range(80))
    assert sorted(labels[train]) == sorted(labels[is_train])


@pytest.mark.parametrize("seed", range(20))
def test_groups_stay_whole_in_resamples_and_inner_folds(seed):
    generator = np.random.default_rng(seed)
    groups = generator.integers(0, 12, 150)
    labels = (groups % 3 if seed % 2 else generator.integers(0, 3, 150)).astype(str)
    train, test = grouped(labels, groups)[seed]
    assert not set(groups[train]) & set(groups[test])
    assert set(labels[train]) == set(labels[test]) == set(labels)
    assert 0.5 < len(train) / 150 < 0.9
    folds = inner_folds(labels[train], groups[train], n_folds=10, seed=seed)
    assert folds
    for fold in folds:
        assert not set(groups[train][fold.train]) & set(groups[train][fold.test])


def test_a_class_in_one_group_is_refused():
    with pytest.raises(InputError, match="'b' occurs in one group"):
        group_split(np.array(list("aabb")), np.array([1, 2, 3, 3]), 0.7, seed=0)


@pytest.mark.parametrize(("machines", "exist"), [(2, 2), (4, 4), (6, 15), (9, 30), (40, 30)])
def test_grouped_resamples_are_distinct_and_test_each_group_alike(machines, exist):
    groups = np.repeat(range(machines), 10)
    splits = grouped(np.tile(["a", "b"], 5 * machines), groups)
    assert len({tuple(split.test) for split in splits}) == len(splits) == exist
    for prefix in (splits, splits[:10], splits[:5]):
        times = times_tested(prefix, groups)
        assert len(times) == machines
        assert np.ptp(times) <= 2


@pytest.mark.parametrize("patients", [8, 60])
def test_groups_of_one_class_each_keep_their_numbers_by_class(patients):
    groups = np.repeat(range(patients), 3)
    labels = np.where(groups < patients * 3 // 8, "ill", "well")
    splits = grouped(labels, groups)
    assert len({tuple(sorted(labels[split.test])) for split in splits}) == 1
    assert times_tested(splits, groups).min() > 0


def test_a_group_that_lacks_a_class_is_tested_too():
    groups = np.repeat(range(4), 4)
    labels = np.array(list("abab" * 3 + "aaaa"))
    splits = resamples(labels, groups != 0, 30, groups)
    assert len(times_tested(splits, groups)) == 4
    assert all(set(labels[side]) == {"a", "b"} for split in splits for side in split)


def test_asking_for_more_resamples_keeps_the_first_ones():
    groups = np.random.default_rng(0).integers(0, 25, 200)
    labels = np.tile(["a", "b"], 100)
    np.testing.assert_equal(grouped(labels, groups, 3), grouped(labels, groups, 30)[:3])


def test_a_tiny_dataset_repeats_no_split():
    assert len(resamples(np.array(list("aaabb")), np.array([1, 1, 0, 1, 0]) > 0, 30)) == 3 * 2


@pytest.mark.parametrize("seed", range(10))
def test_copies_stay_together_and_the_class_counts_are_kept(seed):
    # A balanced training set, and test rows that are not.
    labels = np.repeat(["a", "b", "a", "b"], [20, 20, 150, 10])
    is_train, copies = np.arange(200) < 40, np.arange(200)
    twins = np.random.default_rng(seed).choice(np.arange(40, 200, 2), 1 + 4 * seed, replace=False)
    copies[twins + 1] = twins
    splits = resamples(labels, is_train, 30, copies, copies=True)
    assert len(splits) == 30
    for train, test in splits:
        assert sorted(labels[train]) == ["a"] * 20 + ["b"] * 20
        assert not set(copies[train]) & set(copies[test])
