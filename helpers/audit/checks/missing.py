"""Were more values missing in some classes? Reading a file fills them in, and counts them."""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, excerpt, judge_marks
from helpers.audit.findings import SHORTCUT, Finding


def run(case: Case) -> Finding:
    sample = case.sample
    lengths = sample.lengths
    # A longer series has more gaps at the same rate, so thin them all to a common exposure.
    exposure = np.minimum(1, np.quantile(lengths, 0.1) / lengths)
    generator, marks = np.random.default_rng(case.seed), []
    for channel in sample.filled.T:
        thinned = generator.binomial(channel, exposure)
        # Halfway between the classes, however unequal their sizes.
        medians = [np.median(own) for own in sample.by_class(thinned).values()]
        many = thinned > (min(medians) + max(medians)) / 2 * (min(medians) > 0)
        marks.append(Marks(many, ~many, 100 * channel / lengths))
    return judge_marks(
        case,
        marks,
        seen="had more values missing than is usual",
        measure="Values missing (%)",
        excerpts=lambda channel, *rows: tuple(excerpt(sample, row, channel) for row in rows),
    )


CHECK = Check(
    "missing",
    "missing values",
    "More gaps in some classes than in others",
    "Find out why readings were lost, and whether new data will lose them in the same way.",
    run,
    SHORTCUT,
)
