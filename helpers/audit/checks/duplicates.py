"""Do test series have near-copies among the training series?"""

import numpy as np

from helpers.audit import statistics, twins
from helpers.audit.case import MATERIAL, MODELLED, Case, Check
from helpers.audit.comparisons import recalls
from helpers.audit.cues import excerpt
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.forest import Forest
from helpers.audit.sample import FOLDS, Sample
from helpers.audit.wording import share
from helpers.evaluation.resampling import Split

SEARCHED = (10_000, 10_000_000)  # the most training series, and values
FEWEST, SMALLEST_SHARE = 3, 0.05


def run(case: Case) -> Finding:
    dataset, chance = case.dataset, 1 / len(case.sample.classes)
    train = Sample(dataset, np.flatnonzero(dataset.is_train), case.seed).at_most(*SEARCHED)
    test = Sample(dataset, np.flatnonzero(~dataset.is_train), case.seed).at_most(*MODELLED)
    near, copied, distances = twins.find(test, train)
    nearest = distances.argmin(axis=1)
    twinned = near.any(axis=1)
    copying = np.where(twinned, train.codes[nearest] == test.codes, chance)
    alone = statistics.balanced_mean(copying, test.codes, test.groups).value
    least = max(FEWEST, SMALLEST_SHARE * len(test.rows))
    if twinned.sum() < least:
        return Finding(CLEAR, alone)

    # Series that are merely close count only if they flatter the score.
    copies = copied.any(axis=1).sum() >= least
    with_twins, without = _with_and_without(case, train, test, near)
    loss = statistics.balanced_mean(with_twins - without, test.codes, test.groups)
    if not copies and (loss.value < MATERIAL or loss.p_above(0) > case.alpha):
        return Finding(CLEAR, alone, p=loss.p_above(0))
    before, after = (statistics.score(h, test.codes, test.groups) for h in (with_twins, without))
    sentence = (
        f"Of the test series, {share(twinned.mean())} nearly copy or overlap a training series."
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


def _with_and_without(
    case: Case, train: Sample, test: Sample, near: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Score the test series with their copies in training, and without.

    Those with copies are tested a part at a time, which leaves enough to train on.
    """
    usual = np.isin(train.rows, train.at_most(*MODELLED).rows)
    usual[near.argmax(axis=1)[near.any(axis=1)]] = True
    near = near[:, usual]
    both = Sample(case.dataset, np.r_[train.rows[usual], test.rows], case.seed)
    forest, size = Forest(both, case.jobs), int(usual.sum())
    twinned = np.flatnonzero(near.any(axis=1))
    parts = [twinned[start::FOLDS] for start in range(min(FOLDS, len(twinned)))]
    apart = [Split(np.flatnonzero(~near[part].any(axis=0)), size + part) for part in parts]
    apart = [fold for fold in apart if len(np.unique(both.codes[fold.train])) > 1]
    together = forest.hits_over([Split(np.arange(size), np.arange(size, len(both.rows)))])[size:]
    return together, np.where(near.any(axis=1), forest.hits_over(apart)[size:], together)


CHECK = Check(
    "duplicates",
    "near-copies across the split",
    "Test series that nearly copy, or overlap, a training series",
    "Find out where the copies come from, and keep each source on one side with --group.",
    run,
    SUSPECT,
)
