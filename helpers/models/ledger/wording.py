"""Each feature's name and plain sentence."""

import functools

import numpy as np
import pandas as pd

from helpers.models.ledger.intervals import SPECTRUM, Intervals
from helpers.models.ledger.matching import ACTIVITY, AS_IS, LEVEL, SHAPE, SLOPE
from helpers.models.ledger.model import Ledger

VIEWS = ("value", "slope", "curvature", "amplitude")
KINDS = {
    (LEVEL, SHAPE): ("shape", "the shape of"),
    (SLOPE, SHAPE): ("slope pattern", "the pattern of slopes in"),
    (SLOPE, AS_IS): ("slopes", "the slopes in"),
    (ACTIVITY, SHAPE): ("activity", "the pattern of activity in"),
}
SUMMARIES = (
    ("closest", "how far the closest stretch is from {}"),
    ("farthest", "how far the least similar stretch is from {}"),
    ("nearby", "how far the closest stretch at about the same time is from {}"),
    ("coverage", "how much of the series resembles {}"),
)


@functools.lru_cache(maxsize=2)  # Explaining many series writes the sentences once.
def describe(
    ledger: Ledger, channels: tuple[str, ...], ids: tuple[tuple[int, str], ...], length: int | None
) -> pd.DataFrame:
    """Return one row a feature. `length` is that of every training series, if they agree."""
    features, snippets = ledger.features, ledger.features.snippets
    rows, names = interval_words(features.intervals, length), dict(ids)
    stretches = [
        f"{KINDS[trace, form][1]} steps {first} to {last} of series {names.get(source, source)}"
        for (trace, form), (first, last), source in zip(
            snippets.settings[:, 1:3].tolist(),
            snippets.steps.tolist(),
            snippets.source.tolist(),
            strict=True,
        )
    ]
    kinds = [KINDS[trace, form][0] for trace, form in snippets.settings[:, 1:3].tolist()]
    snippet = features.matches.snippet
    for row, summary in zip(snippet.tolist(), features.matches.summary.tolist(), strict=True):
        name, sentence = SUMMARIES[summary]
        rows.append(
            (f"snippet{row}_{name}", f"snippet {kinds[row]}", sentence.format(stretches[row]))
        )
    table = pd.DataFrame(rows, columns=["feature", "family", "meaning"])
    table.insert(2, "channel", np.array(channels)[features.channels])
    if len(channels) > 1:
        table["feature"] += "__" + table["channel"]
        table["meaning"] += ", in " + table["channel"]
    sway = ledger.weights.spread * np.linalg.norm(ledger.weights.by_class, axis=1)
    matched = table.index[len(features.intervals) :]
    origin = np.column_stack([snippets.source, snippets.steps])[snippet]
    return table.assign(
        importance=sway / (sway.sum() or 1),
        low=features.in_users_units(ledger.ramps.low),
        high=features.in_users_units(ledger.ramps.low + ledger.ramps.width),
    ).join(pd.DataFrame(origin, matched, ["source", "first_step", "last_step"], dtype="Int64"))


def interval_words(intervals: Intervals, length: int | None) -> list[tuple[str, str, str]]:
    rows = []
    for (_, view, parts, _), (start, end), (first, last), quantile, centred in zip(
        intervals.settings.tolist(),
        intervals.shares().tolist(),
        intervals.steps(length or 1).tolist(),
        intervals.quantile.tolist(),
        intervals.centred.tolist(),
        strict=True,
    ):
        if parts == 1:
            where = "in the whole spectrum" if view == SPECTRUM else "in the whole series"
        elif view == SPECTRUM:
            where = f"at {start / 2:.3g} to {end / 2:.3g} cycles a step"
        elif length is None:
            where = f"from {start:.0%} to {end:.0%} of the way through"
        else:
            where = f"at step {first}" if first == last else f"in steps {first} to {last}"
        percent, noun = round(100 * quantile), VIEWS[view]
        name = f"{noun}_q{percent}_in_{start * parts + 1:g}_of_{parts}"
        meaning = f"the {rank_in_words(percent)} {noun} {where}" + ", less the mean there" * centred
        rows.append((name, f"interval {noun}", meaning))
    return rows


def rank_in_words(percent: int) -> str:
    """Name a percentile.

    >>> [rank_in_words(percent) for percent in (0, 13, 33, 50)]
    ['lowest', '13th-percentile', '33rd-percentile', 'median']
    """
    ending = "th" if percent // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(percent % 10, "th")
    return {0: "lowest", 50: "median", 100: "highest"}.get(percent, f"{percent}{ending}-percentile")
