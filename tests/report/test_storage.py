import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from support import ROOT, waves

from helpers import deployment
from helpers.deployment.storage import CONTENTS
from helpers.errors import InputError
from helpers.models import LedgerClassifier


def rewritten(source, target, changes):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if (content := changes.get(name, old.read(name))) is not None:
                new.writestr(name, content)
    return target


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    "folder", sorted(ROOT.glob("tests/fixtures/model-*")), ids=lambda p: p.name
)
def test_a_model_from_an_earlier_version_gives_the_same_answers(folder):
    """Never regenerate these files: users' models are like them. Add a folder for a new format."""
    model = deployment.load(folder / "model.ledger")
    recordings = model.read(folder / "recordings.csv")
    answers, expected = model.predict(recordings), pd.read_csv(folder / "answers.csv")
    assert expected["unfamiliar"].nunique() == 2
    # Processors round single precision differently.
    pd.testing.assert_frame_equal(answers[expected.columns], expected, rtol=0, atol=1e-3)
    assert model.classifier.explain(recordings.series[0]).label == expected["predicted"][0]


def test_a_saved_classifier_predicts_and_explains_as_before(tmp_path):
    series, classes = waves([8, 8, 8])
    classifier = LedgerClassifier(size=4, n_jobs=1).fit(series, classes)
    deployment.save(deployment.Model.of(classifier, series, classes), tmp_path / "a")
    model = deployment.load(tmp_path / "a")
    new, _ = waves([2, 2, 2], seed=1)
    chances = model.predict(new).filter(like="probability_")
    np.testing.assert_array_equal(chances, classifier.predict_proba(new))
    np.testing.assert_array_equal(model.classifier.predict(new), classifier.predict(new))
    assert model.classifier.explain(new[0]).margin == classifier.explain(new[0]).margin
    deployment.save(model, tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_damage_is_refused_or_harmless(fitted, tmp_path):
    whole, path = (fitted / "model").read_bytes(), tmp_path / "damaged"
    model = deployment.load(fitted / "model")
    for place in np.random.default_rng(0).integers(len(whole), size=100):
        path.write_bytes(whole[:place])
        with pytest.raises(InputError, match=r"is damaged|is not a model"):
            deployment.load(path)
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            loaded = deployment.load(path)
        except InputError:
            continue
        assert loaded.facts == model.facts  # The byte was a date or the like.
        np.testing.assert_equal(loaded.arrays, model.arrays)


@pytest.mark.parametrize(
    "changes",
    [
        {"baseline.npy": npy(np.array([print, print], dtype=object))},
        {"baseline.npy": npy(np.zeros(3))},
        {"baseline.npy": None},
        {"familiarity.weights.npy": npy(np.ones((3, 2)))},
        {CONTENTS: "[]"},
    ],
    ids=["pickle", "misfit", "missing", "misshapen", "json"],
)
def test_parts_that_do_not_belong_are_refused(fitted, tmp_path, changes):
    with pytest.raises(InputError, match="is damaged"):
        deployment.load(rewritten(fitted / "model", tmp_path / "model", changes))


def test_a_newer_file_asks_for_an_upgrade(fitted, tmp_path):
    path = rewritten(fitted / "model", tmp_path / "model", {CONTENTS: json.dumps({"format": 99})})
    with pytest.raises(InputError, match="newer featurebook"):
        deployment.load(path)


def test_another_file_is_no_model(fitted):
    with pytest.raises(InputError, match="is not a model"):
        deployment.load(fitted / "train.csv")


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (ROOT / "docs/models.md").read_text(encoding="utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], names)
    assert names["answers"]["predicted"].tolist() == names["dataset"].labels[:5].tolist()
