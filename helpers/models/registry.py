"""Every model that has a name. The commands, the experiments and the prose all read this list.

Code is named as "module:function" and imported only for a fit. A stored result is keyed on
the source of those modules and of all that they import.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from helpers.errors import InputError

SHORT_LEDGER = 30  # features: as many as fit on a page
Count = Literal["resamples", "side_resamples", "slow_resamples"]  # a field of `Settings`


@dataclass(frozen=True)
class Model:
    # How it is shown and offered. None of this can change a result, so none is in its repr.
    name: str = field(repr=False)
    title: str = field(repr=False)
    family: Literal["features", "ledger", "network", "control"] = field(repr=False)
    # How it is fitted.
    build: str  # takes the method, a seed and `arguments`; returns an unfitted estimator
    reads: str = "features"  # a key of `helpers.study.inputs.INPUTS`
    settings: tuple[str, ...] = ()  # the fields of `Method` that `build` may read
    arguments: dict[str, Any] = field(default_factory=dict)
    probe: str | None = None  # reads something off each fitted model
    shuffled_labels: bool = False
    calibrated: bool = False  # so each run keeps the probability of its answers
    # How often it is fitted, alone and with something varied around it.
    resamples: Count = field(default="resamples", repr=False)
    varied_resamples: Count = field(default="side_resamples", repr=False)
    by_default: bool = field(default=False, repr=False)  # in `featurebook evaluate`


_PIPELINES, _PROBES = "helpers.models.pipelines:", "helpers.models.probes:"
_PCA_FOREST = Model(
    "pca_forest",
    "Component forest",
    "features",
    _PIPELINES + "pca_forest",
    settings=("trees", "variance"),
    probe=_PROBES + "loadings",
    by_default=True,
)
_FEATURE_FOREST = Model(
    "feature_forest",
    "Feature forest",
    "features",
    _PIPELINES + "feature_forest",
    settings=("trees",),
    by_default=True,
)


def _ledger(name: str, title: str, size: int | None) -> Model:
    return Model(
        name,
        title,
        "ledger",
        "helpers.models.ledgers:build",
        reads="series",
        arguments={"size": size},
        probe="helpers.models.ledgers:probe",
        calibrated=True,
        resamples="slow_resamples",
        by_default=size is None,
    )


def _network(name: str, title: str, resamples: Count) -> Model:
    return Model(
        name,
        title,
        "network",
        "helpers.neural.model:build",
        reads="series",
        arguments={"architecture": name},
        probe="helpers.neural.model:probe",
        resamples=resamples,
        varied_resamples="slow_resamples",
    )


def _control(name: str, title: str, of: Model, **changes: Any) -> Model:
    return replace(of, name=name, title=title, family="control", by_default=False, **changes)


def _other_classifier(classifier: str, title: str) -> list[Model]:
    """Return a pair that shows what PCA costs a classifier other than the forest."""
    return [
        Model(
            f"{prefix}_{classifier}",
            f"{title} on {inputs}",
            "control",
            f"helpers.models.alternatives:on_{inputs}",
            settings=settings,
            arguments={"classifier": classifier},
            resamples="side_resamples",
        )
        for prefix, inputs, settings in (
            ("pca", "components", ("variance",)),
            ("feature", "features", ()),
        )
    ]


MODELS = {
    model.name: model
    for model in (
        Model(
            "published",
            "Published protocol",
            "features",
            "helpers.models.alternatives:protocol",
            reads="pooled components",
            settings=("trees", "folds", "classifier"),
            probe=_PROBES + "tuning",
        ),
        _PCA_FOREST,
        _FEATURE_FOREST,
        Model(
            "stump",
            "Best single feature",
            "features",
            _PIPELINES + "stump",
            probe=_PROBES + "single_features",
            by_default=True,
        ),
        Model(
            "majority",
            "Majority class",
            "features",
            _PIPELINES + "majority",
            reads="nothing",
            by_default=True,
        ),
        _ledger("ledger", "Ledger", None),
        _ledger("short_ledger", "Short ledger", SHORT_LEDGER),
        _network("perceptron", "Perceptron", "resamples"),
        _network("mlp", "MLP", "resamples"),
        _network("fcn", "FCN", "slow_resamples"),
        _network("gru", "GRU", "slow_resamples"),
        _control("catch22_forest", "catch22 alone", _FEATURE_FOREST, reads="catch22"),
        _control("kats_forest", "Kats alone", _FEATURE_FOREST, reads="Kats"),
        _control(
            "shuffled",
            "Shuffled labels",
            _PCA_FOREST,
            shuffled_labels=True,
            resamples="side_resamples",
        ),
        *_other_classifier("nearest", "1-NN"),
        *_other_classifier("svm", "SVM"),
    )
}


def _family(family: str) -> tuple[str, ...]:
    return tuple(name for name, model in MODELS.items() if model.family == family)


FEATURE_MODELS, LEDGERS = _family("features"), _family("ledger")
NETWORKS, CONTROLS = _family("network"), _family("control")
DEFAULT_MODELS = tuple(name for name, model in MODELS.items() if model.by_default)


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise InputError(f"There is no model {name!r}. Choose from {', '.join(MODELS)}.")
    return MODELS[name]
