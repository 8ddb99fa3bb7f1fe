import numpy as np
import pandas as pd
import pytest

from helpers.data import load

DAYS = pd.date_range("2023-12-26", periods=12)
HOURS = pd.date_range("2024-03-01 08:00", periods=12, freq="h")


@pytest.mark.parametrize(
    "times",
    [
        range(-3, 9),
        np.arange(12) / 8,
        [f"t{n}" for n in range(12)],
        [f"{n / 2:g} sec" for n in range(12)],
        [*range(11), 12.5],
        DAYS.strftime("%Y%m%d"),
        pd.date_range("2024-01-01 09:05", periods=12, freq="5min").strftime("%H%M00"),
        pd.bdate_range("2024-01-01", periods=12),
        *(DAYS.strftime(form) for form in ["%F", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y"]),
        *(HOURS.strftime(form) for form in ["%FT%TZ", "%m/%d/%Y %I:%M %p", "%T", "%I:%M %p"]),
        pd.date_range("2024-10-26 23:00", periods=12, freq="30min", tz="Europe/London"),
        pd.to_timedelta(np.arange(12) * 5, unit="h"),
    ],
    ids=lambda times: str(times[1]),
)
@pytest.mark.parametrize("name", ["data.csv", "data.parquet"])
def test_rows_are_joined_by_id_and_ordered_by_time(sample, times, name):
    assert sample.check(sample.save(sample.long(times), name)).ids.tolist() == sample.ids


@pytest.mark.parametrize(
    ("times", "message"),
    [
        ([f"{1 + n % 6}/{1 + n // 6}/2024" for n in range(12)], "day or month first"),
        (DAYS.strftime("%y-%m-%d"), "day or month first"),
        ((HOURS + pd.Timedelta(hours=10)).strftime("%T"), "midnight"),
        ((HOURS + pd.Timedelta(hours=10)).strftime("%H:%M"), "midnight"),
        ((HOURS + pd.Timedelta(hours=10)).strftime("%I:%M %p"), "midnight"),
        (DAYS.strftime("%d-%b"), "lacks a year or a day"),
        ([*range(11), 10**15], "id 's8', counting absent times, is mostly missing"),
        ([0, *range(11)], "id 's8': time '0' occurs twice"),
        ([*DAYS[1:].strftime("%F"), "soon"], "'soon' is not a time"),
    ],
)
def test_doubtful_times_are_refused(sample, times, message):
    sample.refused(sample.save(sample.long(times)), message)


def test_only_measurements_become_channels(sample):
    frame = sample.long()
    frame = frame.assign(
        age=frame.id.str[1], step=frame.time + 1, note=np.where(frame.time > 3, "seen", "")
    )
    dataset = sample.check(sample.save(frame.assign(n=frame.index + 1), index=True))
    assert dataset.ignored_columns == ("age", "step", "note", "n")
    dataset = load(sample.save(frame.assign(T=-frame.value)))
    assert dataset.channels == ("T", "value")
    assert np.array_equal(dataset.series[5], [-sample.values[5], sample.values[5]])


def test_second_clocks_are_left_out_but_oddly_named_channels_are_not(sample):
    frame = sample.long()
    frame = frame.assign(uptime=frame.time // 3, X=frame.time * 5, made=DAYS[frame.time])
    assert sample.check(sample.save(frame)).ignored_columns == ("uptime", "X", "made")
    sample.check(sample.save(frame.rename(columns={"value": "[mV]"})))
    sample.refused(sample.save(sample.long().rename(columns={"time": "T (°C)"})), "--time")


@pytest.mark.parametrize("seed", range(12))
def test_absent_rows_of_a_regular_grid_equal_blank_cells(sample, seed):
    random = np.random.default_rng(seed)
    times = [
        np.arange(60) * 50,
        1.7e9 + np.arange(60) / 100,
        (45000 + np.arange(60) / 1440).round(6),
        pd.date_range("2024-01-31 23:30", periods=60, freq="min"),
    ][seed % 4]
    frame = pd.concat(
        [pd.DataFrame({"id": n, "label": n % 2, "time": times}) for n in range(4)],
        ignore_index=True,
    ).assign(x=random.normal(size=240), y=random.normal(size=240))
    absent = np.r_[random.choice(np.arange(1, 59), 3, replace=False), 70:80]
    dataset = load(sample.save(frame.drop(absent)))
    frame.loc[absent, ["x", "y"]] = np.nan
    assert np.array_equal(np.stack(dataset.series), np.stack(load(sample.save(frame)).series))
    assert dataset.interpolated == 2 * len(absent)


@pytest.mark.parametrize(("column", "kinds"), [("Sensor", ("x", "y")), ("channel", ("1", "2"))])
def test_a_column_may_name_each_row_s_channel(sample, column, kinds):
    first = sample.long().assign(**{column: kinds[0]})
    assert sample.check(sample.save(first)).ignored_columns == (column,)
    second = first.assign(**{column: kinds[1], "value": -first.value})[::-1]
    dataset = load(sample.save(pd.concat([first, second])))
    assert (dataset.channels, dataset.ignored_columns) == (kinds, ())
    assert np.array_equal(np.stack(dataset.series), np.stack([sample.values, -sample.values], 1))


def test_date_and_time_of_day_may_be_two_columns(sample):
    frame = sample.long(HOURS + pd.Timedelta(hours=10))
    sample.check(sample.save(frame.assign(Date=frame.time.dt.date, time=frame.time.dt.time)))


def test_a_mostly_missing_channel_is_named(sample):
    frame = sample.long().assign(event=lambda frame: frame.value.where(frame.time < 3))
    sample.refused(sample.save(frame), "channel 'event' of series 's8' is mostly missing")


def test_a_label_on_one_row_serves_the_series(sample):
    frame = sample.long()
    sample.check(sample.save(frame.assign(label=frame.label.where(frame.time == 0))))


def test_unusual_names_need_options(sample):
    path = sample.save(sample.long().set_axis(["wafer", "when", "volts", "state"], axis=1))
    sample.refused(path, "--id and --time", label="state")
    sample.refused(path, "no id column", label="state", time="when")
    sample.check(path, label="state", time="when", id="wafer")


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("label", "other", "id 's8' has two labels"),
        ("value", "high", "line 2, column 'value'"),
        ("id", "", "line 2: the id is missing"),
    ],
)
def test_faults_are_named(sample, column, cell, message):
    frame = sample.long().astype(str)
    frame.loc[0, column] = cell
    sample.refused(sample.save(frame), message)


@pytest.mark.parametrize("seed", range(15))
def test_random_ragged_series_survive_a_round_trip(sample, seed):
    random = np.random.default_rng(seed)
    width, scale = random.integers(1, 4), 10.0 ** random.integers(-200, 200)
    series = [random.normal(size=(width, random.integers(10, 30))) * scale for _ in range(6)]
    frames = [
        pd.DataFrame(one.T).add_prefix("x").reset_index(names="time").assign(id=n, label=n % 2)
        for n, one in enumerate(series)
    ]
    how = [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}][seed % 3]
    dataset = load(sample.save(pd.concat(frames).sample(frac=1, random_state=seed), **how))
    assert sorted(dataset.ids) == list("012345")
    for id, label, one in zip(dataset.ids, dataset.labels, dataset.series, strict=True):
        assert np.array_equal(one, series[int(id)])
        assert int(label) == int(id) % 2
