"""The data and its features, before any model."""

import numpy as np
import pandas as pd

from helpers.data.dataset import first_copies
from helpers.features.glossary import describe
from helpers.study import Study

EXAMPLES = 3
NEAR_DUPLICATE = 0.9


def is_wafer(study: Study) -> bool:
    return study.dataset.from_archive and study.dataset.name == "Wafer"


def class_column(study: Study) -> pd.Series:
    """Return each series' class, as a categorical ordered from commonest to rarest."""
    return pd.Series(pd.Categorical.from_codes(study.codes, study.classes), name="class")


def class_counts(study: Study) -> pd.DataFrame:
    """Count the series of each class on each side of the first split."""
    counts = pd.crosstab(class_column(study), study.dataset.is_train)
    return pd.DataFrame(
        {
            "train": counts[True],
            "test": counts[False],
            "share": counts.sum(axis=1) / len(study.codes),
        }
    )


def lengths(study: Study) -> np.ndarray:
    return np.array([one.shape[1] for one in study.dataset.series])


def divides_copies(study: Study) -> bool:
    """Say whether any resample after the first tests a copy of a training series."""
    firsts = first_copies(study.dataset.series)
    later = study.splits(study.settings.resamples)[1:]
    return any(np.isin(firsts[test], firsts[train]).any() for train, test in later)


def examples(study: Study) -> dict[str, list[np.ndarray]]:
    """Return a seeded draw of series from each class."""
    generator = np.random.default_rng(study.settings.method.seed)
    return {
        name: list(generator.permutation(study.series()[study.codes == code])[:EXAMPLES])
        for code, name in enumerate(study.classes)
    }


def separation(study: Study) -> pd.Series:
    """Return the share of each kept component's variance that lies between the classes."""
    scores = study.components().scores
    between = scores.groupby(study.codes).transform("mean").var() / scores.var()
    return between.fillna(0).sort_values(ascending=False, kind="stable")


def feature_status(study: Study) -> pd.Series:
    """Say of each column whether it is undefined, constant, rounding noise or informative."""
    features = study.features()
    status = pd.Series("informative", index=features.columns)
    status[study.varied(features="all").components().noise_columns] = "rounding noise"
    status[features.max() == features.min()] = "constant"
    status[features.isna().all()] = "undefined"
    return status


def correlations(study: Study) -> pd.DataFrame:
    """Return the rank correlations of the varying features of the first channel that has some."""
    table, channel = study.features(), correlated_channel(study)
    own = table[[name for name in table if describe(name).channel == channel]]
    features = own.loc[:, _varies(own)]
    ranks = features.rank()
    return ranks.fillna(ranks.median()).corr()


def correlated_channel(study: Study) -> str | None:
    """Name the first channel that has two varying features, if there are several channels."""
    table = study.features()
    channels = pd.Index([describe(column).channel for column in table.columns[_varies(table)]])
    return channels[channels.duplicated().argmax()]


def _varies(table: pd.DataFrame) -> pd.Series:
    return table.max() > table.min()


def by_family(correlation: pd.DataFrame) -> pd.DataFrame:
    """Return the median size of the correlations within and between families of features."""
    families = [describe(column).family for column in correlation]
    sizes = correlation.abs().mask(np.eye(len(families), dtype=bool))
    pairs = sizes.set_axis(families).set_axis(families, axis=1).melt(ignore_index=False)
    return pairs.groupby([pairs.index, "variable"])["value"].median().unstack()


def redundancy(correlation: pd.DataFrame) -> pd.DataFrame:
    """Summarise the size of the correlations within each feature set and between the two."""
    sources = np.array([describe(column).source for column in correlation])
    first, second = np.triu_indices(len(sources), k=1)
    kind = np.where(
        sources[first] == sources[second],
        np.char.add("Within ", sources[first]),
        "Between the sets",
    )
    sizes = pd.Series(np.abs(correlation.to_numpy()[first, second])).groupby(kind, sort=False)
    near = sizes.agg(lambda size: (size > NEAR_DUPLICATE).sum()).astype(int)
    return pd.DataFrame({"pairs": sizes.size(), "median": sizes.median(), "near_duplicates": near})
