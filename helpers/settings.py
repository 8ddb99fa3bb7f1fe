"""Every choice that can change a result."""

from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

ALL_COMPONENTS = 1_000_000  # more than any feature table has
FEATURE_SETS = {"all": None, "catch22": "catch22", "kats": "Kats"}  # -> the glossary's source
CLASSIFIERS = {
    "forest": "a random forest",
    "nearest": "one nearest neighbour",
    "svm": "a support vector machine with a Gaussian kernel",
    "logistic": "logistic regression",
}


@dataclass(frozen=True)
class Method:
    """How one fit is made. The first five are the original study's (Henderson, 2022)."""

    trees: int = 500
    folds: int = 10
    variance: float = 0.8
    features: str = "all"  # that PCA, the forests and the stump get
    classifier: str = "forest"  # of the published protocol
    # Standard deviations of added noise, as shares of each series' own.
    noise_levels: tuple[float, ...] = (1e-4, 1e-3, 1e-2)
    component_counts: tuple[int, ...] = (1, 2, 3, 4, 6, 8, 12, 24, ALL_COMPONENTS)
    permuted_rows: int = 2000
    stream_series: int = 1000
    seed: int = 0

    def only(self, *names: str) -> Any:
        """Return some of the choices. Code that gets these cannot read one that its key lacks."""
        return SimpleNamespace(**{name: getattr(self, name) for name in names})


@dataclass(frozen=True)
class Settings:
    """The method, and on how many resamples each kind of experiment repeats it."""

    method: Method = field(default_factory=Method)
    resamples: int = 30
    side_resamples: int = 10  # controls, importances and noise tests
    slow_resamples: int = 5  # the ledgers, and the convolutional and recurrent networks
    positive: str | None = None  # the class that counts as an event

    @classmethod
    def with_resamples(cls, count: int) -> "Settings":
        """Return settings that run every experiment on the first `count` resamples."""
        return cls(resamples=count, side_resamples=count, slow_resamples=count)

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.resamples, self.side_resamples, self.slow_resamples

    def at_most(self, count: int) -> "Settings":
        return replace(
            self,
            resamples=min(self.resamples, count),
            side_resamples=min(self.side_resamples, count),
            slow_resamples=min(self.slow_resamples, count),
        )


FULL = Settings()
QUICK = Settings(resamples=3, side_resamples=2, slow_resamples=2)
