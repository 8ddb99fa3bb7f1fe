"""The networks behind scikit-learn's interface. PyTorch is imported on first use."""

from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, check_random_state, column_or_1d

from helpers.errors import InputError
from helpers.neural.designs import DESIGNS, Design
from helpers.neural.encoding import Encoder
from helpers.series import as_series


class NetworkClassifier(ClassifierMixin, BaseEstimator):
    """A small neural network that classifies raw series.

    `architecture` is a name in `DESIGNS` or a `Design`. `X` is anything that `as_series` takes.

    >>> rising, falling = [1, 2, 3, 4], [4, 3, 2, 1]
    >>> model = NetworkClassifier("mlp").fit([rising, falling], ["up", "down"])
    >>> model.predict([[1, 2, 4, 4]]).tolist()
    ['up']
    """

    def __init__(self, architecture: str | Design = "mlp", *, random_state: Any = 0) -> None:
        self.architecture = architecture
        self.random_state = random_state

    def fit(self, X: Any, y: Any, monitor: tuple[Any, Any] | None = None) -> Self:
        """Train. `monitor=(X, y)` adds scores on those rows to `history_`, and changes no more."""
        design = DESIGNS.get(self.architecture, self.architecture)  # type: ignore[arg-type]
        if not isinstance(design, Design):
            raise InputError(f"Unknown architecture {design!r}; choose from {', '.join(DESIGNS)}.")
        series, labels = _labelled(X, y)
        self.classes_, targets = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("Training needs at least 2 classes, but the labels have one class.")
        self.encoder_ = Encoder.fit(series, design)
        training, held_out = (self.encoder_.encode(series), targets), None
        if monitor is not None:
            series, labels = _labelled(*monitor)
            held_out = self.encoder_.encode(series), self._columns(labels.tolist())

        from helpers.neural.training import train

        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        self.network_, history = train(
            design, training, held_out, n_classes=len(self.classes_), seed=seed
        )
        self.history_ = pd.DataFrame(history)
        self.n_parameters_ = sum(weights.numel() for weights in self.network_.parameters())
        return self

    def logits(self, X: Any) -> np.ndarray:
        """Return the scores before the softmax, with one column for each of `classes_`."""
        check_is_fitted(self, "network_")
        from helpers.neural.training import run

        return run(self.network_, self.encoder_.encode(_some_series(X)))

    def predict_proba(self, X: Any) -> np.ndarray:
        return softmax(self.logits(X), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        columns = self.logits(X).argmax(axis=1)
        return self.classes_[columns]

    def activation_map(self, X: Any, label: Any) -> list[np.ndarray]:
        """Return each point's evidence for a class. A map's mean is that class's logit."""
        check_is_fitted(self, "network_")
        from helpers.neural.networks import Convolutional
        from helpers.neural.training import run

        if not isinstance(self.network_, Convolutional):
            raise InputError("Only a convolutional network ('fcn') has a class activation map.")
        series, column = _some_series(X), int(self._columns([label])[0])
        mapper = partial(self.network_.activation_map, column=column)
        ends = np.cumsum([one.shape[1] for one in series])
        return np.split(run(mapper, self.encoder_.encode(series)), ends[:-1])

    def _columns(self, labels: list[Any]) -> np.ndarray:
        columns = pd.Index(self.classes_).get_indexer(labels)
        if columns.min() < 0:
            raise InputError(
                f"Label {labels[columns.argmin()]!r} is not one of {self.classes_.tolist()}."
            )
        return columns


def _some_series(X: Any) -> np.ndarray:
    series = as_series(X)
    if not len(series):
        raise InputError("No series were given.")
    return series


def _labelled(X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    series, labels = _some_series(X), column_or_1d(y, warn=True)
    if len(series) != len(labels):
        raise InputError(f"There are {len(series)} series but {len(labels)} labels.")
    if pd.isna(labels).any():
        raise InputError(f"The label of series {pd.isna(labels).argmax()} is missing.")
    return series, labels
