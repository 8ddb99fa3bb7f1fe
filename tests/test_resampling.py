import numpy as np
import pytest

from helpers import data, published
from helpers.errors import InputError
from helpers.evaluation.resampling import JavaRandom, group_split, inner_folds, resample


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
    train, test = resample(labels, group_split(labels, groups, 0.7, seed=0), seed, groups)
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
