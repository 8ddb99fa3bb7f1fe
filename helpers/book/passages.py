"""Sentences whose wording depends on too many cases to fit in a line of a chapter."""

import numpy as np

from helpers.prose import Markdown, count, span, text
from helpers.study import Study


def how_resampled(study: Study) -> Markdown:
    """Say how the resamples after the first were made."""
    dataset, splits = study.dataset, study.splits(study.settings.resamples)
    if dataset.groups is None:
        how = (
            "Each of the others shuffles the series within every class and keeps that split's "
            "class counts."
        )
    elif dataset.grouped_by_copies:
        how = (
            "The others keep that split's class counts as nearly as they can while holding "
            "identical series together, in inner folds too."
        )
    else:
        groups = np.unique(dataset.groups)
        tested = np.array([np.isin(groups, dataset.groups[split.test]) for split in splits])
        how = (
            f"The series fall into {count(len(groups))} groups, from "
            f"{text(dataset.group_source or 'the data')}, and no split or inner fold divides one, "
            "so every score is for groups that the model has not seen. "
            f"Each resample tests {span(tested.sum(axis=1))} of the groups, and each group is "
            f"tested on {span(tested.sum(axis=0))} of the resamples."
        )
    if len(splits) < study.requested.resamples:
        how += f" Only {count(len(splits))} such splits exist, and we repeat none."
    return Markdown(how)
