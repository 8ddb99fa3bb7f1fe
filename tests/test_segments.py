import math
from datetime import datetime
from itertools import groupby

import numpy as np
import pandas as pd
import pytest

from helpers.errors import InputError
from helpers.segments import METHODS, Confusion, confusion, stretches

OUTCOME = {(1, 1): "tp", (0, 1): "fp", (1, 0): "fn", (0, 0): "tn"}


def bits(text):
    return [int(digit) for digit in text]


def intervals(labels):
    runs = [list(run) for on, run in groupby(range(len(labels)), labels.__getitem__) if on]
    return [(run[0], run[-1] + 1) for run in runs]


def random_pairs(count=150):
    generator = np.random.default_rng(0)
    for _ in range(count):
        flips = generator.random((2, generator.integers(2, 40))) < generator.random((2, 1))
        yield *(flips.cumsum(axis=1) % 2), generator


def plain_loop(truth, detected, method):
    if method == "overlap":
        found = [any(detected[start:end]) for start, end in intervals(truth)]
        correct = [any(truth[start:end]) for start, end in intervals(detected)]
        return Confusion(sum(found), correct.count(False), found.count(False), None)
    outcomes = [OUTCOME[pair] for pair in zip(truth, detected, strict=True)]
    if method == "segment":
        outcomes = [outcome for outcome, _ in groupby(outcomes)]
    return Confusion(**{name: outcomes.count(name) for name in OUTCOME.values()})


@pytest.mark.parametrize(
    ("method", "counts", "ratios"),
    [
        ("point", (2, 1, 1, 4), (2 / 3, 2 / 3, 2 / 3, 6 / 8)),
        ("segment", (2, 1, 1, 3), (2 / 3, 2 / 3, 2 / 3, 5 / 7)),
        ("overlap", (2, 1, 0, None), (2 / 3, 1, 4 / 5, None)),
    ],
)
def test_machine_failure_case(method, counts, ratios):
    result = confusion(bits("00110001"), bits("00010101"), method)
    assert result == Confusion(*counts)
    assert (result.precision, result.recall, result.f1, result.accuracy) == ratios


def test_a_long_event_hides_a_short_miss_by_point_only():
    pair = bits("0111111110100"), bits("0111111110000")
    assert confusion(*pair, "point").recall == 8 / 9
    assert confusion(*pair, "segment").recall == 1 / 2


@pytest.mark.parametrize(
    ("truth", "detected", "counts"),
    [
        ("1100", "0011", (0, 1, 1)),
        ("1001", "1111", (2, 0, 0)),
        ("1111", "1001", (1, 0, 0)),
    ],
    ids=["adjacent", "one detection on two events", "two detections on one event"],
)
def test_what_touches(truth, detected, counts):
    assert confusion(bits(truth), bits(detected), "overlap") == Confusion(*counts, None)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("nothing", [[0, 0, 0], [], np.array([])])
def test_no_events_is_valid_and_leaves_ratios_undefined(method, nothing):
    result = confusion(nothing, nothing, method)
    assert (result.tp, result.fp, result.fn) == (0, 0, 0)
    assert all(map(math.isnan, (result.precision, result.recall, result.f1)))


def test_a_silent_detector_has_no_precision_and_zero_f1():
    result = confusion([0, 1, 1], [])
    assert math.isnan(result.precision)
    assert (result.recall, result.f1, result.accuracy) == (0, 0, 1 / 3)


def test_counts_match_orion(reference_folder):
    cases = pd.read_csv(reference_folder / "orion_cases.csv", dtype={"truth": str, "detected": str})
    assert len(cases) == 199
    for truth, detected, *counts in cases.itertuples(index=False):
        assert confusion(bits(truth), bits(detected), "point") == Confusion(*counts[:4])
        assert confusion(bits(truth), bits(detected), "overlap") == Confusion(*counts[4:], None)


@pytest.mark.parametrize("method", METHODS)
def test_labels_intervals_and_a_mix_match_a_plain_loop(method):
    for truth, detected, _ in random_pairs():
        expected = plain_loop(truth, detected, method)
        assert confusion(truth, detected, method) == expected
        assert confusion(intervals(truth), detected, method) == expected
        both = intervals(truth), intervals(detected)[::-1]
        assert confusion(*both, method, length=len(truth)) == expected


@pytest.mark.parametrize("method", ["segment", "overlap"])
def test_stretching_changes_nothing(method):
    for truth, detected, generator in random_pairs():
        repeats = generator.integers(1, 6, len(truth))
        stretched = confusion(truth.repeat(repeats), detected.repeat(repeats), method)
        assert stretched == confusion(truth, detected, method)


@pytest.mark.parametrize("method", METHODS)
def test_a_duration_weighs_as_much_as_that_many_points(method):
    for truth, detected, generator in random_pairs():
        steps = generator.integers(1, 6, len(truth) - 1)
        repeats = np.append(steps, np.quantile(steps, 0.5, method="lower"))
        timed = confusion(truth, detected, method, timestamps=np.append(0, steps).cumsum() - 7)
        counted = "overlap" if method == "overlap" else "point"
        assert timed == confusion(truth.repeat(repeats), detected.repeat(repeats), counted)


def test_stretches_tile_the_timeline():
    for truth, detected, _ in random_pairs():
        start, end, outcome = stretches(truth, detected)
        expected = [OUTCOME[pair] for pair in zip(truth, detected, strict=True)]
        assert outcome.repeat(end - start).tolist() == expected
        assert start.tolist() == [0, *end[:-1]]
        assert (outcome[1:] != outcome[:-1]).all()


@pytest.mark.parametrize(
    "labels",
    [
        (False, True, True),
        np.array([0.0, 1.0, 1.0]),
        pd.Series([0, 1, 1], index=[9, 8, 7]),
        pd.Series([False, True, True], dtype="boolean"),
        pd.Series([0, 1, 1], dtype=object),
        pd.DataFrame({"failed": [0, 1, 1]}),
        pd.DataFrame({"start": [1], "end": [3]}),
        [(2, 3), (1, 2), (1, 3)],
    ],
)
def test_forms_of_the_same_event(labels):
    assert confusion(labels, [0, 0, 1]) == Confusion(1, 0, 1, 1)
    assert confusion(labels, [0, 0, 1], "overlap") == Confusion(1, 0, 0, None)


def test_intervals_alone_have_no_true_negatives_and_need_no_points():
    assert confusion([(0, 10**15)], [(5, 7)]) == Confusion(2, 0, 10**15 - 2, None)
    assert confusion([(0.5, 2)], [(1, 2.25)]) == Confusion(1, 0.25, 0.5, None)


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
def test_datetimes_weigh_in_seconds(zone):
    times = pd.Timestamp("2024-01-01", tz=zone) + pd.to_timedelta([0, 1, 11, 12], unit="min")
    for timestamps in (times, pd.Series(times), list(times.to_pydatetime()), times - times[0]):
        assert confusion([0, 1, 1, 0], [0, 0, 1, 1], timestamps=timestamps) == Confusion(
            60, 60, 600, 60
        )
    event = [(times[1], times[3])]
    assert confusion(event, [0, 0, 1, 1], timestamps=times) == Confusion(60, 60, 600, 60)
    assert confusion(event, []) == Confusion(0, 0, 660, None)


def test_an_interval_between_two_timestamps_is_kept():
    assert confusion([(12, 13)], [0, 1, 0], timestamps=[0, 10, 20]) == Confusion(1, 9, 0, 20)


DAYS = [datetime(2024, 1, 1), datetime(2024, 1, 2)]


@pytest.mark.parametrize(
    ("truth", "options", "message"),
    [
        ([0, 1, 1], {}, "Unequal lengths: truth: 3, detected: 2"),
        ([0, 1], {"length": 3}, "Unequal lengths"),
        ([0, 1], {"timestamps": [1, 2, 3]}, "Unequal lengths"),
        ([0, 1], {"length": -1}, "length must be"),
        ([0, np.nan], {}, "missing label at position 1"),
        ([None, 1], {}, "missing label at position 0"),
        (pd.Series([True, pd.NA], dtype="boolean"), {}, "missing label"),
        (np.ma.array([0, 1], mask=[0, 1]), {}, "missing"),
        ([1, -1], {}, "label -1 at position 1"),
        ([0.3, 1], {}, "label 0.3"),
        (["0", "1"], {}, "label '0'"),
        ("01", {}, "one label a point"),
        ([[0, 1, 0]], {}, "shape"),
        ([(0, 1), 1], {}, "differ in size"),
        ([(2, 1)], {}, r"\(2, 1\) is reversed"),
        ([(1, 1)], {}, "is empty"),
        ([(1, 3)], {}, "leaves the timeline"),
        ([(-1, 1)], {}, "leaves the timeline"),
        ([(0, None)], {}, "missing"),
        ([DAYS], {}, "one kind"),
        ([DAYS], {"timestamps": pd.DatetimeIndex(DAYS, tz="UTC")}, "one kind"),
        ([0, 1], {"timestamps": [2, 1]}, "must increase"),
        ([0, 1], {"timestamps": [1, 1]}, "must increase"),
        ([0, 1], {"timestamps": [1, np.inf]}, "infinite"),
        ([0, 1], {"timestamps": [DAYS[0], pd.NaT]}, "missing"),
        ([0, 1], {"timestamps": ["a", "b"]}, "numbers or datetimes"),
        ([0, 1], {"timestamps": []}, "at least 2"),
        ([0, 1], {"method": "event"}, "Unknown method 'event'"),
    ],
)
def test_refusals(truth, options, message):
    with pytest.raises(InputError, match=message):
        confusion(truth, [0, 1], **options)
