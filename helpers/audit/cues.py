"""The two kinds of test that most checks are made of.

A *mark* is something that storage leaves on a series and a signal does not. A *number* is
one measurement of a series, which may be signal or artefact.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from helpers.audit import statistics
from helpers.audit.case import Case
from helpers.audit.findings import (
    CLEAR,
    NEARLY_SOLVED,
    SHORTCUT,
    SUSPECT,
    Evidence,
    Excerpt,
    Finding,
)
from helpers.audit.sample import Sample
from helpers.audit.wording import share

SMALLEST_GAP = 0.3  # between two shares of marked series
STARK_GAP = 0.8  # A gap this wide is suspect even where series or groups are too few for a verdict.
EXCERPT_POINTS = 40


class Marks(NamedTuple):
    """One entry a series, for one channel. A series may be neither marked nor unmarked."""

    marked: np.ndarray
    unmarked: np.ndarray
    amount: np.ndarray  # the measurement that is drawn, and scored alone


def judge_marks(
    case: Case,
    by_channel: Sequence[Marks],
    *,
    seen: str,
    measure: str,
    excerpts: Callable[[int, int, int], tuple[Excerpt, ...]],
    verdict: str = SHORTCUT,
    logarithmic: bool = False,
) -> Finding:
    """Find the class and channel where the share of marked series differs most surely.

    `seen` says what marked series do. `excerpts` is given the channel, and the rows of a
    marked and an unmarked series.
    """
    sample = case.sample
    channel, best = _strongest(by_channel, sample.codes, sample.groups)
    too_few = ""
    if not _stands(case, best):
        at, by_series = _strongest(by_channel, sample.codes, np.arange(len(sample.rows)))
        if by_series.gap < STARK_GAP or by_series.p > case.alpha * 10:
            amounts = by_channel[channel].amount[:, np.newaxis]
            return Finding(CLEAR, _alone(sample, amounts, logarithmic)[0].value, p=best.p)
        channel, best, verdict = at, by_series._replace(p=best.p), SUSPECT
        units = "series" if case.dataset.groups is None else "groups"
        too_few = f" There are too few {units} to rule out chance."
    marked, unmarked, amount = by_channel[channel]
    own = sample.codes == best.code
    others = sample.class_name(1 - best.code) if len(sample.classes) == 2 else "the other classes"
    high = own == best.more
    # Series that cannot be judged count against the difference, here as in the test.
    most, fewest = marked[high].mean(), (~unmarked[~high]).mean()
    shares = [
        "at least " * bool(most < min(0.99, (~unmarked[high]).mean() - 0.01)) + share(most),
        "at most " * bool(fewest > marked[~high].mean() + 0.01) + share(fewest),
    ]
    names = [sample.class_name(best.code), others][:: 1 if best.more else -1]
    sentence = (
        f"In {names[0]}, {shares[0]} of the series {seen}{sample.in_channel(channel)}; "
        f"in {names[1]}, {shares[1]}."
    )
    pair = _typical(marked & high, amount), _typical(unmarked & ~high, amount)
    evidence = Evidence(
        measure, sample.by_class(amount), excerpts(channel, *pair), logarithmic=logarithmic
    )
    alone = _alone(sample, amount[:, np.newaxis], logarithmic)[0].value
    name = case.dataset.channels[channel]
    return Finding(verdict, alone, sentence + too_few, name, best.p, evidence)


def differ(case: Case, marks: Marks) -> bool:
    """Say whether one channel's marks differ between the classes."""
    return _stands(case, _strongest([marks], case.sample.codes, case.sample.groups)[1])


def judge_number(case: Case, values: np.ndarray, *, name: str, measure: str) -> Finding:
    """Ask whether thresholds on one of these columns, one a channel, nearly solve the problem."""
    sample = case.sample
    score, channel = _alone(sample, values)
    chance = 1 / len(sample.classes)
    p = score.p_above(chance)
    # A few groups prove nothing, but a perfect score on their many series is no "clear" either.
    if score.value < NEARLY_SOLVED or (
        p > case.alpha and _alone(sample, values, by_series=True)[0].p_above(chance) > case.alpha
    ):
        return Finding(CLEAR, score.value, p=p)
    column, whole = values[:, channel], values.shape[1] < len(case.channels)
    medians = [np.median(own) for own in sample.by_class(column).values()]
    ends = int(np.argmin(medians)), int(np.argmax(medians))
    digits = next((n for n in range(3, 10) if len({f"{medians[e]:.{n}g}" for e in ends}) > 1), 3)
    low, high = (f"{medians[end]:,.{digits + 2 * (abs(medians[end]) >= 1000)}g}" for end in ends)
    sentence = (
        f"A series' {name}{'' if whole else sample.in_channel(channel)} alone gives a balanced "
        f"accuracy of {score.value:.1%}. Its median runs from {low} in "
        f"{sample.class_name(ends[0])} to {high} in {sample.class_name(ends[1])}."
    )
    if p > case.alpha:
        sentence += " There are too few groups to rule out chance."
    shown = (excerpt(sample, _typical(sample.codes == end, column), channel) for end in ends)
    evidence = Evidence(measure, sample.by_class(column), tuple(shown))
    channel_name = "" if whole else case.dataset.channels[channel]
    return Finding(SUSPECT, score.value, sentence, channel_name, p, evidence)


def excerpt(sample: Sample, row: int, channel: int, marked: np.ndarray | None = None) -> Excerpt:
    """Return a whole series."""
    code = int(sample.codes[row])
    title = f"Class {sample.classes[code]}, id {sample.dataset.ids[sample.rows[row]]}"
    return Excerpt(title, code, sample.series[row][channel], marked=marked)


def close_ups(*whole: Excerpt) -> tuple[Excerpt, ...]:
    """Cut excerpts down to the same few time steps, around the middle mark of the first."""
    marks = np.flatnonzero([] if whole[0].marked is None else whole[0].marked)
    middle = marks[len(marks) // 2] if len(marks) else len(whole[0].values) // 2
    cut = []
    for one in whole:
        start = int(max(0, min(middle - EXCERPT_POINTS // 2, len(one.values) - EXCERPT_POINTS)))
        part = slice(start, start + EXCERPT_POINTS)
        marked = None if one.marked is None else one.marked[part]
        cut.append(one._replace(values=one.values[part], whole=False, start=start, marked=marked))
    return tuple(cut)


def _strongest(
    by_channel: Sequence[Marks], codes: np.ndarray, groups: np.ndarray
) -> tuple[int, statistics.Contrast]:
    """Return the surest wide contrast, with its p-value multiplied by the number tried."""
    tried = [
        (channel, one)
        for channel, marks in enumerate(by_channel)
        for one in statistics.contrast(marks.marked, marks.unmarked, codes, groups)
    ]
    channel, best = min(tried, key=lambda pair: (pair[1].gap < SMALLEST_GAP, pair[1].p))
    return channel, best._replace(p=min(1.0, best.p * len(tried)))


def _stands(case: Case, contrast: statistics.Contrast) -> bool:
    return contrast.gap >= SMALLEST_GAP and contrast.p <= case.alpha


def _typical(among: np.ndarray, values: np.ndarray) -> int:
    rows = np.flatnonzero(among)
    return int(rows[np.argsort(values[rows], kind="stable")[len(rows) // 2]])


def _alone(
    sample: Sample, values: np.ndarray, logarithmic: bool = False, by_series: bool = False
) -> tuple[statistics.Mean, int]:
    """Cross-validate thresholds on one column, and return the column that most folds chose."""
    from helpers.models.single_feature import BestSingleFeature

    values = np.log(values) if logarithmic else values
    # The trees work in single precision.
    values = (values - np.median(values, axis=0)) / np.fmax(np.ptp(values, axis=0), 1e-300)
    codes, chosen = sample.codes, []
    hits = np.full(len(codes), 1 / len(sample.classes))
    for train, test in sample.folds if values.any() else []:
        model = BestSingleFeature().fit(values[train], codes[train])
        hits[test] = model.predict(values[test]) == codes[test]
        chosen.append(model.best_)
    column = int(np.bincount(chosen, minlength=1).argmax())
    units = np.arange(len(codes)) if by_series else sample.groups
    return statistics.balanced_mean(hits, codes, units), column
