"""Every choice that can change a result."""

from dataclasses import dataclass, field

ALL_COMPONENTS = 1_000_000  # more than any feature table has


@dataclass(frozen=True)
class Method:
    """How one fit is made. The first three are the original study's (Henderson, 2022)."""

    trees: int = 500
    folds: int = 10
    variance: float = 0.8
    # Standard deviations of added noise, as shares of each series' own.
    noise_levels: tuple[float, ...] = (1e-4, 1e-3, 1e-2)
    component_counts: tuple[int, ...] = (1, 2, 3, 4, 6, 8, 12, 24, ALL_COMPONENTS)
    permuted_rows: int = 2000
    stream_series: int = 1000
    seed: int = 0


@dataclass(frozen=True)
class Settings:
    """The method, and on how many resamples each kind of experiment repeats it."""

    method: Method = field(default_factory=Method)
    resamples: int = 30
    side_resamples: int = 10  # controls, importances and noise tests
    slow_resamples: int = 5  # the convolutional and recurrent networks

    @classmethod
    def with_resamples(cls, count: int) -> "Settings":
        """Return settings that run every experiment on the first `count` resamples."""
        return cls(resamples=count, side_resamples=count, slow_resamples=count)


FULL = Settings()
QUICK = Settings(resamples=3, side_resamples=2, slow_resamples=2)
