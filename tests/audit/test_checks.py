"""Each check on a planted fault, and on honest data that resembles the fault."""

from dataclasses import replace

import numpy as np
import pytest
from support import small_study

from benchmarks import simulations
from benchmarks.simulations import HONEST, PLANTED, build, normalised, waves
from helpers.audit import CLEAR, SHORTCUT, SUSPECT, run_audit
from helpers.audit.registry import CHECKS
from helpers.audit.running import open_case
from helpers.series import as_series

BY_NAME = {check.name: check for check in CHECKS}
STORAGE = [check for check in CHECKS if check.worst == SHORTCUT]


def outcome(name, dataset):
    return BY_NAME[name].run(open_case(dataset))


def shortcuts(dataset):
    case = open_case(dataset)
    return [check.name for check in STORAGE if check.run(case).verdict == SHORTCUT]


@pytest.fixture
def generator():
    return np.random.default_rng(0)


def test_every_check_on_the_data_has_a_planted_fault():
    assert set(PLANTED) == set(BY_NAME) - {"noise"}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_with_its_evidence(name, generator):
    finding = outcome(name, PLANTED[name](generator))
    assert finding.verdict == BY_NAME[name].worst
    assert finding.sentence.endswith(".")
    assert len(finding.evidence.excerpts) == 2


@pytest.mark.parametrize("name", HONEST)
def test_honest_data_has_no_shortcut(name, generator):
    assert shortcuts(HONEST[name](generator)) == []


@pytest.mark.parametrize("name", ["grid", "padding", "length", "level", "scale"])
def test_without_a_planted_cue_nothing_is_left(name, generator):
    finding = outcome(name, PLANTED[name](generator))
    assert finding.balanced_accuracy > 0.95
    assert finding.remaining.low < 0.55 and finding.remaining.value < 0.65


def test_without_a_planted_cue_the_signal_is_left(generator):
    def draw(code):
        values = np.sin(np.arange(80) * (0.3 + 0.3 * code)) + generator.normal(0, 0.3, 80)
        return values.round(1) if code else values

    assert outcome("grid", build(generator, draw)).remaining.value > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_counts_with_different_means_are_honest(seed):
    generator = np.random.default_rng(seed)
    draw = lambda code: generator.poisson(0.5 + code / 2, 100).astype(float)  # noqa: E731
    assert shortcuts(build(generator, draw, (60, 60))) == []


def test_rescaling_each_series_does_not_make_two_grids_of_one(generator):
    def draw(code):
        counts = generator.poisson(3 + 30 * code, 200)
        return (counts - counts.min()) / np.ptp(counts)

    assert shortcuts(build(generator, draw)) == []


@pytest.mark.parametrize("unit", [1e-170, 1, 1e150])
def test_a_grid_is_found_in_any_unit_and_named_by_channel_and_class(unit, generator):
    wave = waves(generator, 60, differ=False)
    draw = lambda code: unit * np.array([wave(0), wave(0).round(1 if code == 2 else 15)])  # noqa: E731
    finding = outcome("grid", build(generator, draw, (20, 20, 20)))
    assert (finding.verdict, finding.channel) == (SHORTCUT, "c1")
    assert finding.sentence == (
        "In class 2, all of the series lie on a coarse grid of values in channel c1; "
        "in the other classes, none."
    )


def test_too_few_series_or_groups_give_no_more_than_a_suspicion(generator):
    wave = waves(generator, 60, differ=False)
    draw = lambda code: wave(0).round(1) if code else wave(0)  # noqa: E731
    machines = replace(build(generator, draw), groups=(np.arange(100) // 25).astype(str))
    for dataset, units in ((build(generator, draw, (4, 4)), "series"), (machines, "groups")):
        finding = outcome("grid", dataset)
        assert finding.verdict == SUSPECT
        assert f"too few {units}" in finding.sentence


def test_a_scale_that_solves_the_problem_is_suspect_even_on_few_machines(generator):
    classes = np.arange(48) % 2
    series = generator.normal(size=(48, 60)) * (1 + 3 * classes[:, None])
    dataset = small_study(series, classes, groups=np.arange(48) // 12).dataset
    finding = run_audit(dataset, jobs=1)["scale"]
    assert finding.verdict == SUSPECT
    assert finding.sentence.endswith("too few groups to rule out chance.")


def test_padding_in_both_classes_is_a_matter_of_length(generator):
    draw = lambda code: np.pad(generator.normal(size=100 - 10 * code), (0, 20 + 10 * code))  # noqa: E731
    dataset = build(generator, draw)
    assert shortcuts(dataset) == []
    assert "from 90 in class 1 to 100 in class 0" in outcome("length", dataset).sentence


def test_gaps_are_reported_once(generator):
    assert shortcuts(simulations.dropouts(generator)) == ["missing"]


@pytest.mark.parametrize("family", [simulations.copied, simulations.overlapping])
def test_copies_and_overlapping_windows_are_both_found(family, generator):
    assert outcome("duplicates", family(generator)).verdict == SUSPECT


def test_the_score_without_copies_is_the_honest_one(generator):
    dataset = build(generator, waves(generator, 60, differ=False), (60, 60))
    series = dataset.series.copy()
    for label in "01":
        test, train = (
            np.flatnonzero((dataset.labels == label) & (dataset.is_train == side))
            for side in (False, True)
        )
        series[test] = series[train[: len(test)]]
    finding = outcome("duplicates", replace(dataset, series=series))
    assert finding.before.value == 1
    assert finding.remaining.low < 0.5


def test_a_column_that_groups_nothing_of_note_is_clear(generator):
    dataset = simulations.continuous(generator)
    assert outcome("groups", dataset) is None
    columns = {"day": (np.arange(100) % 7).astype(str), "name": dataset.labels, "row": dataset.ids}
    assert outcome("groups", replace(dataset, attributes=columns)).verdict == CLEAR


def test_a_forest_that_needs_exact_ties_is_suspect(generator):
    series = generator.normal(size=(100, 60))
    series[50:, 31] = series[50:, 30]
    rows = iter(series)
    finding = outcome("noise", build(generator, lambda code: next(rows)))
    assert finding.verdict == SUSPECT
    assert "feature forest" in finding.sentence and "95% interval" in finding.sentence


def test_clear_lists_what_was_checked_and_never_stands_beside_a_finding(generator):
    wave = waves(generator, 60, differ=False)
    dataset = build(generator, lambda code: normalised(wave(0)), (20, 20))
    clear = run_audit(dataset)
    assert clear.verdict == CLEAR
    assert all(check.title in clear.summary() for check in CHECKS)
    scaled = run_audit(replace(dataset, series=dataset.series * np.repeat([1, 9], 20)))
    assert scaled["scale"].verdict == SUSPECT
    assert "clear" not in scaled.summary()


@pytest.mark.parametrize(
    "series",
    [np.ones((4, 10)), [np.arange(n) for n in (1, 2, 3, 12)], np.eye(4, 50) * 1e-300],
    ids=["constant", "short", "spikes"],
)
def test_degenerate_data_is_audited_without_an_alarm(series, generator):
    dataset = build(generator, lambda code: np.arange(10.0), (2, 2))
    audit = run_audit(replace(dataset, series=as_series(series)))
    assert audit.verdict == CLEAR
    assert audit.table()["balanced_accuracy"].between(0, 1).all()
