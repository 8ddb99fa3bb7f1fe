"""The book's experiments, by name. These are descriptions; `helpers.tasks` builds them."""

from dataclasses import dataclass

from helpers.errors import InputError
from helpers.settings import Settings

FEATURE_MODELS = ("published", "pca_forest", "feature_forest", "stump", "majority")
NETWORKS = ("perceptron", "mlp", "fcn", "gru")
SLOW_NETWORKS = ("fcn", "gru")
MODELS = FEATURE_MODELS + NETWORKS
AUDITED = ("feature_forest", "pca_forest", "stump")
OTHER_DATASETS = ("ACSF1", "ArrowHead", "GunPoint", "ItalyPowerDemand", "OSULeaf")


@dataclass(frozen=True)
class Experiment:
    """A model, and what is varied around it."""

    model: str
    feature_set: str = ""  # "catch22" or "kats", to use that set alone
    components: int | None = None  # in place of the share of variance
    shuffled_labels: bool = False
    train_noise: float = 0.0
    test_noise: tuple[float, ...] = ()
    importances: bool = False
    learning_curve: bool = False  # fit on part of the training rows and watch the rest

    @property
    def inputs(self) -> str:
        """Name what the model reads."""
        if self.model in NETWORKS:
            return "series"
        special = {"published": "components", "majority": "nothing"}
        return special.get(self.model, self.feature_set or "features")


# An experiment, and on how many of the first resamples it runs.
Repeated = tuple[Experiment, int]

CONTROLS = {
    "catch22_forest": Experiment("feature_forest", feature_set="catch22"),
    "kats_forest": Experiment("feature_forest", feature_set="kats"),
    "shuffled": Experiment("pca_forest", shuffled_labels=True),
}


def named(name: str, settings: Settings) -> Repeated:
    """Return the experiment behind a row of the score tables."""
    if name == "shuffled":
        return CONTROLS[name], settings.side_resamples
    if name in CONTROLS:
        return CONTROLS[name], settings.resamples
    if name in SLOW_NETWORKS:  # Their noise test shares the fit.
        return tested_noisy(name, settings)
    if name in MODELS:
        return Experiment(name), settings.resamples
    raise InputError(f"Unknown model {name!r}. Choose from {', '.join(MODELS)}.")


def tested_noisy(model: str, settings: Settings) -> Repeated:
    count = settings.slow_resamples if model in NETWORKS else settings.side_resamples
    return Experiment(model, test_noise=settings.method.noise_levels), count


def trained_noisy(model: str, level: float, settings: Settings) -> Repeated:
    return Experiment(model, train_noise=level), settings.side_resamples


def with_components(count: int, settings: Settings) -> Repeated:
    return Experiment("pca_forest", components=count), settings.side_resamples


def with_importances(model: str, settings: Settings) -> Repeated:
    return Experiment(model, importances=True), settings.side_resamples


def learning_curve(model: str) -> Repeated:
    return Experiment(model, learning_curve=True), 1


def stages(settings: Settings) -> dict[str, list[Repeated]]:
    """Return every resampled experiment on the book's own dataset, longest fits first."""
    method = settings.method
    fast_networks = [model for model in NETWORKS if model not in SLOW_NETWORKS]
    return {
        "Published protocol": [named("published", settings)],
        "Corrected models and controls": [
            *(named(name, settings) for name in (*CONTROLS, *FEATURE_MODELS[1:])),
            *(with_components(count, settings) for count in method.component_counts),
        ],
        "Importances": [
            with_importances(model, settings) for model in ("feature_forest", "pca_forest")
        ],
        "Noise test": [
            *(tested_noisy(model, settings) for model in AUDITED),
            *(trained_noisy(m, level, settings) for m in AUDITED for level in method.noise_levels),
        ],
        "Networks": [
            *(learning_curve(model) for model in NETWORKS),
            *(named(model, settings) for model in (*SLOW_NETWORKS, *fast_networks)),
            *(tested_noisy(model, settings) for model in fast_networks),
        ],
    }
