import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

from helpers.errors import InputError
from helpers.neural import NetworkClassifier
from helpers.neural.designs import DESIGNS
from helpers.neural.training import learning_rates
from helpers.series import as_series

every_network = pytest.mark.parametrize("name", DESIGNS)


def brief(name, seed=0):
    """The real layers with little training, for tests in which accuracy plays no part."""
    return NetworkClassifier(replace(DESIGNS[name], epochs=4, min_updates=1), random_state=seed)


def bumps(seed, count=24, lengths=(30, 31)):
    """Two channels. The class is a bump up, a bump down or none, early in the first."""
    generator = np.random.default_rng(seed)
    heights = np.arange(count) % 3 - 1
    series = [generator.normal(0, 0.2, (2, generator.integers(*lengths))) for _ in heights]
    for one, height in zip(series, heights, strict=True):
        one[0, 2:8] += 2 * height
    return as_series(series), np.array(["down", "flat", "up"])[heights + 1]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


@every_network
def test_learns_three_classes_from_unequal_multichannel_series(name):
    model = NetworkClassifier(name).fit(*bumps(0, 300, (10, 40)))
    assert model.classes_.tolist() == ["down", "flat", "up"]
    assert model.score(*bumps(1, 60, (10, 40))) > 0.9


@every_network
def test_learns_from_one_series_a_class(name):
    X, y = bumps(0, count=3)
    assert NetworkClassifier(name).fit(X, y).predict(X).tolist() == y.tolist()


@every_network
def test_a_prediction_does_not_depend_on_its_batch(name):
    model = brief(name).fit(*bumps(0, lengths=(10, 40)))
    generator = np.random.default_rng(1)
    X = [generator.normal(size=(2, length)) for length in (1, 10, 11, 17, 64, 513, 100_000)]
    alone = np.vstack([model.logits([one]) for one in X])
    np.testing.assert_allclose(model.logits(X), alone, atol=1e-5)
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


@pytest.mark.parametrize("name", ["fcn", "gru"])
def test_padding_does_not_affect_training(name):
    model = brief(name).fit(*bumps(0))
    values, points = map(torch.from_numpy, model.encoder_.encode(bumps(1, lengths=(10, 40))[0]))
    padded = [torch.nn.functional.pad(tensor, (0, 64)) for tensor in (values, points)]
    network = model.network_.train()
    torch.testing.assert_close(network(values, points), network(*padded))


def test_fast_oscillations_survive_the_summary_of_long_series():
    generator = np.random.default_rng(0)
    y = np.arange(12) % 2
    X = generator.normal(size=(12, 20_480)) + 2 * y[:, None] * (-1) ** np.arange(20_480)
    assert NetworkClassifier("fcn").fit(X[:6], y[:6]).score(X[6:], y[6:]) == 1


@pytest.mark.parametrize("units", [[1e-165, 1e-165], [1e300, 1e-300]])
def test_units_do_not_matter(units):
    X, y = bumps(0)
    rescaled = [(one + 5) * np.array(units)[:, None] for one in X]
    expected = brief("mlp").fit(X, y).logits(X)
    np.testing.assert_allclose(brief("mlp").fit(rescaled, y).logits(rescaled), expected, atol=1e-4)


@pytest.mark.parametrize("constant", [0, 0.1])
def test_a_channel_that_was_constant_in_training_is_ignored(constant):
    X, y = bumps(0)
    flat = np.stack(X)
    flat[:, 1] = constant
    model = brief("mlp").fit(flat, y)
    assert np.isfinite(model.logits(flat)).all()
    np.testing.assert_array_equal(model.logits(X), model.logits(flat))


@every_network
def test_wild_new_values_give_finite_probabilities(name):
    X, y = bumps(0)
    assert np.isfinite(brief(name).fit(X, y).predict_proba(X * 1e200)).all()


@every_network
def test_monitoring_only_records(name):
    (X, y), (held_X, held_y) = bumps(0, count=90), bumps(1)
    plain, watched = brief(name).fit(X, y), brief(name).fit(X, y, monitor=(held_X * 3, held_y))
    np.testing.assert_array_equal(plain.logits(X), watched.logits(X))
    pd.testing.assert_frame_equal(plain.history_, watched.history_[["epoch", "train_loss"]])
    assert watched.history_.epoch.tolist() == [1, 2, 3, 4]
    last = watched.history_.iloc[-1]
    right = watched.predict_proba(held_X * 3)[held_y[:, None] == watched.classes_]
    assert last.held_out_loss == pytest.approx(-np.log(right).mean())
    assert last.held_out_error == pytest.approx(1 - watched.score(held_X * 3, held_y))


@every_network
def test_the_seed_alone_decides_the_fit_and_global_state_is_kept(name):
    X, y = bumps(0)
    first = brief(name).fit(X, y).logits(X)
    torch.rand(1)
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    np.testing.assert_array_equal(brief(name).fit(X, y).logits(X), first)
    assert not np.allclose(brief(name, seed=1).fit(X, y).logits(X), first)
    assert torch.equal(torch.get_rng_state(), state)
    assert torch.get_num_threads() == threads


@pytest.mark.slow
def test_another_process_gets_the_same_fit_and_imports_only_what_it_needs(tmp_path):
    X, y = bumps(0)
    models = [brief(name) for name in DESIGNS]
    job = tmp_path / "job.pickle"
    job.write_bytes(pickle.dumps((models, X, y)))
    logits = python(f"""
import pickle, sys
import helpers.neural.backprop, helpers.neural.designs, helpers.segments
helpers.neural.backprop.worked_step()
assert not {{"torch", "sklearn", "pandas"}} & set(sys.modules)
models, X, y = pickle.load(open({str(job)!r}, "rb"))
assert "torch" not in sys.modules
pickle.dump([model.fit(X, y).logits(X) for model in models], sys.stdout.buffer)
""")
    np.testing.assert_array_equal(pickle.loads(logits), [m.fit(X, y).logits(X) for m in models])


@every_network
def test_clone_and_pickle(name):
    X, y = bumps(0)
    model = brief(name, seed=3).fit(X, y)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).logits(X), model.logits(X))
    np.testing.assert_array_equal(clone(model).fit(X, y).logits(X), model.logits(X))
    with pytest.raises(NotFittedError):
        clone(model).predict(X)


def test_grid_search_over_a_pipeline():
    grid = {"network__architecture": ["perceptron", "mlp"]}
    search = GridSearchCV(Pipeline([("network", NetworkClassifier())]), grid, cv=2)
    assert search.fit(*bumps(0)).score(*bumps(1)) > 0.9


def test_a_perceptron_has_one_weight_an_input_and_a_bias_for_each_class():
    assert brief("perceptron").fit(*bumps(0)).n_parameters_ == 3 * (2 * 30 + 1)


def test_an_activation_map_averages_to_its_logit():
    model = brief("fcn").fit(*bumps(0))
    X = [*bumps(1, lengths=(10, 50))[0], *bumps(2, count=3, lengths=(1000, 2000))[0]]
    for label, logits in zip(model.classes_, model.logits(X).T, strict=True):
        maps = model.activation_map(X, label)
        assert [one.shape for one in maps] == [one.shape[1:] for one in X]
        np.testing.assert_allclose([one.mean() for one in maps], logits, atol=1e-5)


def test_an_activation_map_moves_with_the_evidence():
    model = brief("fcn").fit(*bumps(0))
    X = np.zeros((3, 2, 500))
    X[0, 0, 150:156] = X[1, 0, 300:306] = 2
    early, late, neither = model.activation_map(X, "up")
    changed = np.flatnonzero(np.abs(early - neither) > 1e-6)
    assert changed.mean() == pytest.approx(153, abs=5)
    np.testing.assert_allclose((early - neither)[:300], (late - neither)[150:450], atol=1e-5)


@pytest.mark.parametrize(("n_batches", "n_updates"), [(1, 150), (16, 480), (10_000, 3000)])
def test_updates_have_a_floor_and_a_cap(n_batches, n_updates):
    rates = learning_rates(DESIGNS["mlp"], n_batches)
    assert len(rates) == n_updates
    assert rates.max() == pytest.approx(DESIGNS["mlp"].learning_rate, rel=0.01)


def test_the_cap_can_end_an_epoch_early():
    design = replace(DESIGNS["mlp"], batch_size=4, max_updates=8)
    assert NetworkClassifier(design).fit(*bumps(0)).history_.epoch.tolist() == [1, 2]


PAIR = [[1, 2, 3], [3, 2, 1]]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda model: NetworkClassifier("cnn").fit(PAIR, [0, 1]), "Unknown architecture 'cnn'"),
        (lambda model: model.fit(PAIR, [0, 0]), "at least 2 classes"),
        (lambda model: model.fit(PAIR, [0, 1, 1]), "2 series but 3 labels"),
        (lambda model: model.fit(PAIR, ["a", None]), "label of series 1 is missing"),
        (lambda model: model.fit([[1, np.nan, 3], [1, 2, 3]], [0, 1]), "Series 0 .* missing"),
        (lambda model: model.fit(PAIR, [0, 1], monitor=(PAIR, [0, 2])), "Label 2 is not"),
        (lambda model: model.predict([]), "No series"),
        (lambda model: model.predict([[1], []]), "Series 1 is empty"),
        (lambda model: model.predict([PAIR]), "2 channels; expected 1"),
        (lambda model: model.activation_map(PAIR, 0), "Only a convolutional"),
    ],
)
def test_refusals(action, message):
    model = brief("perceptron").fit(PAIR, [0, 1])
    with pytest.raises(InputError, match=message):
        action(model)
