"""The report's numbers and sentences. tests/book/test_installed.py renders one."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score
from support import small_study, waves

from helpers import deployment
from helpers.book import output
from helpers.book.execution import INLINE, read_chapter
from helpers.cli import parser
from helpers.errors import InputError
from helpers.report import answers, passages, render
from helpers.report.choice import FULL
from helpers.report.intervals import Estimate
from helpers.report.order import Order
from helpers.report.validation import cross_validate
from helpers.report.words import plain


def findings_of(study, folder, drawn=False):
    with mock.patch.object(render, "save_figures", render.save_figures if drawn else mock.Mock()):
        return render.write_results(study, Order("data.csv", folder, quick=True), folder)


def words(found):
    """Run the document in this process, and return all that it computes as one plain text."""
    names, shown = {}, []
    with mock.patch("helpers.report.findings.handed_over", lambda: found):
        for cell in read_chapter(render.DOCUMENT / "report.qmd").cells:
            if "import" in cell.source and cell.cell_type == "code":
                exec(cell.source, names)
            else:
                codes = [cell.source] if cell.cell_type == "code" else INLINE.findall(cell.source)
                shown += [eval(code, names) for code in codes]
    text = " ".join(plain(" ".join(shown)).split())
    assert not re.search(r"\bnan\b|\binf\b|np\.", text)
    return text


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """Four machines, two channels, unequal lengths, and one wrong label."""
    (signal, classes), (noise, _) = waves([16, 16, 8], noise=0.15), waves([40], noise=3)
    series = [np.stack(pair)[:, n % 5 :] for n, pair in enumerate(zip(noise, signal, strict=True))]
    classes[3] = 1
    study = small_study(series, classes, groups=np.array(list("abcd") * 10))
    folder = tmp_path_factory.mktemp("machines")
    return findings_of(study, folder, drawn=True), folder


def test_every_series_is_tested_once_with_its_whole_group(machines):
    found, folder = machines
    table = pd.read_csv(folder / "results/predictions.csv")
    assert table["id"].tolist() == list(range(40))
    assert table.groupby("group")["fold"].nunique().max() == 1
    scores = pd.read_csv(folder / "results/scores.csv", index_col="model")["balanced_accuracy"]
    for model, score in scores.items():
        predicted = table["predicted" if model == "headline" else model]
        assert score == pytest.approx(balanced_accuracy_score(table["label"], predicted), abs=1e-6)
    assert f"Balanced accuracy is {scores['headline']:.1%} on a new group" in words(found)


def test_the_wrong_label_and_the_telling_channel_are_found(machines):
    found, _ = machines
    assert found.errors["id"].iloc[0] == "3"
    assert "it leans most on c1" in words(found)
    assert "There are only four" in words(found) and "36 to 40 points" in words(found)


def test_the_model_and_each_figure_lie_beside_it(machines):
    found, folder = machines
    model = deployment.load(folder / "model.ledger")
    assert (sum(model.counts), len(model.ledger.features)) == (40, len(found.features))
    named = set(re.findall(r"\(figures/(\w+)\)", (render.DOCUMENT / "report.qmd").read_text()))
    for kind in ("png", "pdf"):
        assert {path.stem for path in folder.glob(f"figures/*.{kind}")} | {"audit"} == named


def test_a_stronger_rival_and_a_discounted_score_are_owned_up_to(machines):
    found, clear = machines[0], Estimate(0.1, 0.05, 0.15)
    mixed = replace(found, recommended=FULL, gains={FULL: clear, "feature_forest": clear})
    text = words(mixed)
    assert "The full ledger, saved" in text and "allows for the luck in choosing" in text
    assert "feature forest is clearly better" in text and "chosen without the fold" in text


def test_noise_is_called_noise(tmp_path):
    series = np.random.default_rng(0).normal(size=(40, 30))
    found = findings_of(small_study(series, np.arange(40) // 20), tmp_path)
    text = words(found)
    assert re.match(r"[\w ]*clearly beats? guessing on new series", text)
    assert "None, on this evidence" in text and "single out no label" in text
    for forest, expected in {
        (0.5, 0.3): "Nothing clearly beats guessing",
        (0.7, 0.51): "Nothing clearly beats guessing.* feature forest is just above it",
        (0.9, 0.7): "The saved model does not clearly beat.* feature forest does, with 90.0%",
    }.items():
        scores = found.scores.assign(balanced_accuracy=0.5, low=0.3)
        scores.loc[scores["model"] == "feature_forest", ["balanced_accuracy", "low"]] = forest
        assert re.match(expected, words(replace(found, scores=scores)))


def test_a_perfect_score_from_a_shortcut_carries_a_warning(tmp_path):
    series, classes = waves([20, 20], noise=0.1)
    series[:20] = series[:20].round(1)
    found = findings_of(small_study(series, classes), tmp_path, drawn=True)
    assert (tmp_path / "figures/audit.png").exists()
    text = words(found)
    assert "is 100% on new series, but see the audit" in text and found.score().low < 0.95
    assert "may not hold for new recordings" in plain(answers.audit(found)).replace("\n", " ")
    assert "No series was misclassified" in text and "little score left to gain" in text


def test_too_little_data_is_refused():
    series, classes = waves([4, 4])
    with pytest.raises(InputError, match="at least two groups"):
        cross_validate(small_study(series, classes, groups=classes.astype(str)))


def test_the_printed_command_is_the_one_that_was_run(machines):
    title = "It's {{< env HOME >}} ``` $5, and long enough to need a second line"
    order = Order("/private/my data.csv", Path("/private/out"), {"missing": ["-1"]}, title, "-a")
    block = passages.command(replace(machines[0], order=order))
    assert "{{<" not in block and "private" not in block
    line = "\n".join(block.splitlines()[1:-1]).replace("\\\n", "")
    options = parser().parse_args(shlex.split(line)[1:])
    assert (options.data, options.title, options.author) == ("my data.csv", title, "-a")
    assert options.missing == ["-1"]


@pytest.mark.parametrize("name", ["report.pdf", "model.ledger", "index.html"])
def test_a_strangers_file_or_a_book_is_not_replaced(run, fitted, tmp_path, name):
    (tmp_path / name).write_text("mine")
    if name == "index.html":
        output.record(tmp_path)
    with mock.patch("helpers.book.quarto.path"):
        status, said = run("report", fitted / "train.csv", "--out", tmp_path)
    assert status == 1 and "--out" in said and "Cross-validating" not in said
    assert (tmp_path / name).read_text() == "mine"
