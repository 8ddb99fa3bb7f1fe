"""A test of how Wafer's Abnormal series came by their ringing: imitate it on Normal ones.

The chapter's code also runs on other data, where the experiments are skipped and give NaN.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.audit.removals import standardised
from helpers.evaluation.metrics import overall_scores
from helpers.series import as_series
from helpers.study import Study
from helpers.study.cache import Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise, Perturbation
from helpers.summaries.description import is_wafer

NORMAL, ABNORMAL = 0, 1
RINGING_SWINGS = 4
CLOSE_UP_POINTS = 21
FAINT = Noise(1e-4)
MARGIN = 5  # time steps, for the reach of the filter
CONTROL, FILTERED, SQUEEZED, BOTH = (
    "Normal, repeats broken by faint noise",
    "Normal, filtered",
    "Normal, squeezed without the filter",
    "Normal, squeezed by the filter",
)
AS_RECORDED = "Abnormal"
SHARES = ["ring", "called"]


@dataclass(frozen=True)
class Squeeze:
    """Lengthen each Normal series by holding its last value, and resample it to its old length.

    The new length is `ratio` times the old, plus one to three steps. Every series is then cut
    to its first `keep` steps, normalised as the archive's are, and given faint noise.
    """

    ratio: float
    filtered: bool = True  # by a windowed sinc, and not by straight lines
    keep: int | None = None

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        from scipy.interpolate import make_interp_spline
        from scipy.signal import resample_poly

        values = np.stack(list(series))
        length = values.shape[-1]
        extra = np.random.default_rng(seed).integers(1, 4, len(values))
        for steps in np.unique(extra[classes == NORMAL]):
            rows = (classes == NORMAL) & (extra == steps)
            longer = round(length * self.ratio) + steps
            held = np.pad(values[rows], ((0, 0), (0, 0), (0, longer - length)), "edge")
            if self.filtered:
                values[rows] = resample_poly(held, length, longer, axis=-1, padtype="edge")
            else:
                line = make_interp_spline(np.arange(longer), held, k=1, axis=-1)
                values[rows] = line(np.arange(length) * longer / length)
        return FAINT.apply(as_series(standardised(values[..., : self.keep])), classes, seed)


def last_edge(values: np.ndarray) -> int:
    """Return the position of the last step that is at least a quarter of the largest."""
    steps = np.abs(np.diff(values, append=values[-1]))
    return int(np.flatnonzero(steps >= steps.max() / 4)[-1])


def swings(values: np.ndarray) -> int:
    """Count the steps after the last edge that each reverse the one before.

    >>> swings(np.array([0, 0, 0, 9, 8, 8.5, 8, 9, 10, 11]))
    4
    """
    signs = np.sign(np.diff(values)[last_edge(values) :])
    return int(np.cumprod(signs[1:] * signs[:-1] < 0).sum())


def close_ups(study: Study) -> dict[int, tuple[np.ndarray, slice]]:
    """Return the commonest and rarest classes' first series, and what follows its last edge."""
    chosen = {}
    for code in (0, len(study.classes) - 1):
        values = study.series()[study.codes == code][0][0]
        start = min(last_edge(values) + 1, len(values) - 5)
        chosen[code] = values, slice(start, start + CLOSE_UP_POINTS)
    return chosen


def edges(study: Study) -> pd.Series:
    """Return the median time of the last edge in each class."""

    def compute() -> pd.Series:
        last = pd.Series([last_edge(one[0]) for one in study.series()])
        return last.groupby(study.codes).median()

    return study.stored(Key(("last edges",), (__name__,)), compute).value


def compute(study: Study) -> list[Entry]:
    """Return the stored entries of both experiments."""
    return [_imitations(study), *study.compute([_alike(study)])] if is_wafer(study) else []


def imitations(study: Study) -> pd.DataFrame:
    """Return the share of each kind of series that rings, and that a forest calls Abnormal.

    The forest is the audit's, trained on series whose repeats were broken by faint noise.
    """
    if is_wafer(study):
        return _imitations(study).value
    return pd.DataFrame(np.nan, [CONTROL, FILTERED, SQUEEZED, BOTH, AS_RECORDED], SHARES)


def treated_alike(study: Study) -> pd.Series:
    """Return the forest's mean scores when both classes have been resampled."""
    scores = ["accuracy", "balanced_accuracy", "steps"]
    if not is_wafer(study):
        return pd.Series(np.nan, scores)
    runs = study.runs(_alike(study))
    table = pd.DataFrame(overall_scores(run.truth, run.predicted) for run in runs)
    return table.assign(steps=_real_steps(study))[scores].mean()


def _imitations(study: Study) -> Entry:
    seed, ratio = study.settings.method.seed, _ratio(study)
    kinds: dict[str, tuple[Perturbation, int]] = {
        CONTROL: (FAINT, NORMAL),
        FILTERED: (Squeeze(1), NORMAL),
        SQUEEZED: (Squeeze(ratio, filtered=False), NORMAL),
        BOTH: (Squeeze(ratio), NORMAL),
        AS_RECORDED: (FAINT, ABNORMAL),
    }

    def judge() -> pd.DataFrame:
        from helpers.audit.running import open_case

        forest, rows = open_case(study.dataset, seed=seed, jobs=study.jobs).forest, {}
        codes = forest.sample.codes
        for kind, (change, code) in kinds.items():
            series = change.apply(forest.sample.series, codes, seed)[codes == code]
            right = forest.hits(FAINT, change)[codes == code].mean()
            rings = np.mean([swings(one[0]) >= RINGING_SWINGS for one in series])
            rows[kind] = rings, right if code == ABNORMAL else 1 - right
        return pd.DataFrame.from_dict(rows, "index", columns=SHARES)

    return study.stored(Key(("imitations", seed), (__name__,)), judge)


def _alike(study: Study) -> Experiment:
    return Experiment("feature_forest", trained_on=Squeeze(_ratio(study), keep=_real_steps(study)))


def _real_steps(study: Study) -> int:
    """Count the steps of a squeezed series that come before the values held to lengthen it."""
    return int(study.series()[0].shape[1] / _ratio(study)) - MARGIN


def _ratio(study: Study) -> float:
    return float(edges(study)[NORMAL] / edges(study)[ABNORMAL])
