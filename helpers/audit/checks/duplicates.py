"""Do test series have near-copies among the training series?"""

import numpy as np

from helpers.audit import statistics
from helpers.audit.case import MATERIAL, MODELLED, Case, Check
from helpers.audit.comparisons import recalls
from helpers.audit.cues import excerpt
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.forest import Forest
from helpers.audit.removals import standardised
from helpers.audit.sample import FOLDS, Sample
from helpers.audit.wording import share
from helpers.evaluation.resampling import Split

NEAR = 0.15  # of the median distance from a series to the training series of its class
POINTS = 256  # Series are compared at this many evenly spaced time steps, at most.
SEARCHED = (10_000, 10_000_000)  # the most training series, and values
FEWEST, SMALLEST_SHARE = 3, 0.05


def run(case: Case) -> Finding:
    dataset, chance = case.dataset, 1 / len(case.sample.classes)
    train = Sample(dataset, np.flatnonzero(dataset.is_train), case.seed).at_most(*SEARCHED)
    test = Sample(dataset, np.flatnonzero(~dataset.is_train), case.seed).at_most(*MODELLED)
    points = min(POINTS, int(np.median([one.shape[1] for one in test.series])))
    shapes = [_shapes(side, points) for side in (test, train)]
    alike = test.codes[:, np.newaxis] == train.codes
    distances = _relative_distances(*shapes, alike)
    near, nearest = distances < NEAR, distances.argmin(axis=1)
    twinned = near.any(axis=1)
    copying = np.where(twinned, train.codes[nearest] == test.codes, chance)
    alone = statistics.balanced_mean(copying, test.codes, test.groups).value
    least = max(FEWEST, SMALLEST_SHARE * len(twinned))
    if twinned.sum() < least:
        return Finding(CLEAR, alone)

    # Smooth series can be close by nature. A copy shares its noise too, or flatters the score.
    detail = _relative_distances(*(np.diff(side, 2) for side in shapes), alike)
    copies = (near & (detail < NEAR)).any(axis=1).sum() >= least
    with_twins, without = _with_and_without(case, train, test, near)
    loss = statistics.balanced_mean(with_twins - without, test.codes, test.groups)
    if not copies and (loss.value < MATERIAL or loss.p_above(0) > case.alpha):
        return Finding(CLEAR, alone, p=loss.p_above(0))
    before, after = (statistics.score(h, test.codes, test.groups) for h in (with_twins, without))
    sentence = (
        f"Of the test series, {share(twinned.mean())} have a near-copy among the training series."
    )
    rows = np.flatnonzero(twinned)
    row = rows[np.argsort(distances.min(axis=1)[rows])[len(rows) // 2]]
    shown = (
        excerpt(side, at, 0)._replace(title=f"{name} series {dataset.ids[side.rows[at]]}")
        for name, side, at in (("Test", test, row), ("Training", train, nearest[row]))
    )
    evidence = recalls(test, {"With the copies": with_twins, "Without": without}, tuple(shown))
    removal = "Trained without each test series' copies"
    return Finding(
        SUSPECT, alone, sentence, "", loss.p_above(0), evidence, removal, after, before=before
    )


def _shapes(sample: Sample, points: int) -> np.ndarray:
    """Return standardised series, shaped (series, channels, points)."""
    picked = [one[:, np.arange(points) * one.shape[1] // points] for one in sample.series]
    return standardised(np.array(picked))


def _relative_distances(test: np.ndarray, train: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """Return each distance over the test series' median distance to its own class."""
    test, train = test.reshape(len(test), -1), train.reshape(len(train), -1)
    sizes = [np.square(side).sum(axis=1) for side in (test, train)]
    distances = np.sqrt(np.maximum(sizes[0][:, np.newaxis] + sizes[1] - 2 * test @ train.T, 0))
    usual = np.array([np.median(row[own]) for row, own in zip(distances, alike, strict=True)])
    # A flat series resembles every other flat one, and copies none.
    telling = (sizes[0] > 0) & (usual > 1e-6 * np.sqrt(sizes[0]))
    return np.divide(
        distances,
        usual[:, np.newaxis],
        out=np.full(distances.shape, np.inf),
        where=telling[:, np.newaxis],
    )


def _with_and_without(
    case: Case, train: Sample, test: Sample, near: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Score the test series with their copies in training, and without.

    They are tested a part at a time, so that leaving out copies leaves enough to train on.
    """
    usual = np.isin(train.rows, train.at_most(*MODELLED).rows)
    usual[near.argmax(axis=1)[near.any(axis=1)]] = True
    near = near[:, usual]
    both = Sample(case.dataset, np.r_[train.rows[usual], test.rows], case.seed)
    forest, size = Forest(both, case.jobs), int(usual.sum())
    tested = np.arange(len(test.rows))
    parts = [tested[start::FOLDS] for start in range(min(FOLDS, len(tested)))]
    apart = [Split(np.flatnonzero(~near[part].any(axis=0)), size + part) for part in parts]
    apart = [fold for fold in apart if len(np.unique(both.codes[fold.train])) > 1]
    together = [Split(np.arange(size), size + tested)]
    return forest.hits_over(together)[size:], forest.hits_over(apart)[size:]


CHECK = Check(
    "duplicates",
    "near-copies across the split",
    "Test series with a near-copy among the training series",
    "Find out where the copies come from, and keep each source on one side with --group.",
    run,
    SUSPECT,
)
