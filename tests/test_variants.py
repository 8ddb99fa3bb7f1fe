"""Variants of the method: making one, naming it, and comparing it with another run."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support import SMALL, small_study, waves, write_table

from helpers import data
from helpers.book import plan
from helpers.book.request import Request
from helpers.book.score_files import result_tables, write_description
from helpers.cli import main
from helpers.errors import InputError
from helpers.export import write_csv
from helpers.reproduction.variants import departures, varied
from helpers.settings import FULL, QUICK
from helpers.study import Study
from helpers.summaries import importance

SERIES, CLASSES = waves([16, 16], noise=1.5)
MODELS = ["published", "pca_forest", "majority"]


def test_the_defaults_are_no_variant_and_an_edited_one_is():
    assert departures(FULL) == departures(QUICK) == []
    edited = replace(FULL, method=replace(FULL.method, trees=50), resamples=12)
    assert [found.split()[:2] for found in departures(edited)] == [
        ["trees", "is"],
        ["the", "resample"],
    ]
    assert departures(varied(FULL, ["variance=0.8"])) == []


@pytest.mark.parametrize(
    "change", ["variance=90", "variance=nan", "variance", "seed=-1", "classifier=x", "depth=3"]
)
def test_a_bad_change_is_refused_before_the_data_is_read(change):
    with pytest.raises(InputError, match=change.partition("=")[0]):
        Request("absent.csv", changes=[change]).open()


def test_a_variant_is_named_on_the_title_page_and_in_its_notebooks():
    request = Request("GunPoint", quick=True, changes=["variance=0.9", "Features=Kats"])
    study, notice = request.open()
    assert "variance is 0.9 instead of 0.8; features is kats instead of all" in notice
    assert "changes=['variance=0.9', 'Features=Kats']" in request.as_call(study.dataset)


def test_a_feature_set_reaches_the_components_and_the_forests():
    study = small_study(SERIES, CLASSES, settings=varied(SMALL, ["features=catch22"]))
    assert study.components().loadings.index.str.startswith("catch22").all()
    same = study.scores(["feature_forest", "catch22_forest"]).groupby("model")["accuracy"].agg(list)
    assert same["feature_forest"] == same["catch22_forest"]
    assert study.features().shape[1] == 64


def test_another_classifier_changes_the_protocol_and_keeps_the_forests_importances():
    usual = small_study(SERIES, CLASSES)
    study = usual.varied(classifier="nearest")
    train, test = study.split(1)
    components = study.inputs.prepared("pooled components").to_numpy()
    nearest = np.linalg.norm(components[test, None] - components[train], axis=2).argmin(axis=1)
    assert study.runs("published")[1].predicted.tolist() == study.codes[train][nearest].tolist()
    assert importance.published_gini(study).equals(importance.published_gini(usual))


@pytest.mark.parametrize(
    ("names", "counts", "positive", "event"),
    [
        (["fault", "normal"], [6, 6], None, "fault"),
        (["worn", "OK", "bent"], [8, 4, 6], None, "bent"),
        (["fault", "normal"], [6, 6], "normal", "normal"),
    ],
)
def test_the_event_is_the_class_asked_for_or_a_rare_one(names, counts, positive, event):
    series, classes = waves(counts)
    study = small_study(
        series, np.array(names)[classes], settings=replace(SMALL, positive=positive)
    )
    assert study.classes[plan.event_class(study)] == event


def test_an_unknown_event_class_is_refused():
    with pytest.raises(InputError, match="no class '3', only 'Gun', 'Point'"):
        Request("GunPoint", positive="3").open()


def submit(folder, *changes, series=SERIES):
    """Hand in a data file, and beside it a book's results."""
    folder.mkdir()
    path = write_table(folder / "mine.csv", series, CLASSES)
    path.write_text(path.read_text().replace("label", "state", 1))
    study = Study(data.load(path, label="state"), varied(QUICK, changes), jobs=1)
    results = folder / "book" / "results"
    for name, table in result_tables(study, MODELS).items():
        write_csv(table, results / f"{name}.csv")
    write_description(results, study, path.name, {"label": "state"})
    return folder / "book"


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    work = tmp_path_factory.mktemp("class")
    return [
        submit(work / "usual"),
        submit(work / "variant", "variance=0.3"),
        submit(work / "other", series=SERIES[::-1]),
    ]


def test_compare_gives_the_paired_differences(books, capsys):
    assert main(["compare", str(books[0]), str(books[1] / "results")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "variance is 0.3 instead of 0.8" in lines[1]
    rows = {line.split()[1]: line.split()[2:] for line in lines[-3:]}
    a, b = (
        pd.read_csv(book / "results/scores.csv").query("model == 'pca_forest'")
        for book in books[:2]
    )
    gaps = 100 * (b["accuracy"] - a["accuracy"])
    assert gaps.any()
    assert float(rows["pca_forest"][3]) == pytest.approx(gaps.mean(), abs=0.006)
    assert rows["pca_forest"][-3:] == [str(n.sum()) for n in (gaps > 0, gaps == 0, gaps < 0)]
    assert rows["majority"][-3:] == ["0", "3", "0"]


def test_compare_refuses_runs_on_other_data(books, capsys):
    assert main(["compare", str(books[0]), str(books[2])]) == 1
    assert "cannot be paired" in capsys.readouterr().err


def test_verify_marks_many_submissions_with_their_own_data_and_settings(books, tmp_path, capsys):
    edited = submit(tmp_path / "edited")
    scores = pd.read_csv(edited / "results/scores.csv")
    scores.assign(errors=0).to_csv(edited / "results/scores.csv", index=False)
    folders = [books[0], tmp_path / "absent", books[1], edited, books[2]]
    arguments = ["verify", "--models=pca_forest", "--jobs=1", "--results", *map(str, folders)]
    assert main(arguments) == 1
    lines = capsys.readouterr().out.splitlines()
    verdicts = [line.split(": ")[1] for line in lines]
    assert verdicts == ["Verified", "NOT CHECKED", "Verified", "FAILED", "Verified"]
    assert ["variant: variance is 0.3" in line for line in lines] == [0, 0, 1, 0, 0]


def test_verify_still_takes_the_data_after_the_results(books):
    arguments = ["--results", books[0] / "results", books[0].parent / "mine.csv"]
    assert main(["verify", "--models=majority", *map(str, arguments)]) == 0
