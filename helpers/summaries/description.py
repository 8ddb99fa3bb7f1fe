"""The data and its features, before any model."""

import numpy as np
import pandas as pd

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


def examples(study: Study) -> dict[str, list[np.ndarray]]:
    """Return the first channel of a seeded draw of series from each class."""
    generator = np.random.default_rng(study.settings.method.seed)
    return {
        name: [
            one[0] for one in generator.permutation(study.series()[study.codes == code])[:EXAMPLES]
        ]
        for code, name in enumerate(study.classes)
    }


def feature_status(study: Study) -> pd.Series:
    """Say of each column whether it is undefined, constant, rounding noise or informative."""
    features = study.features()
    status = pd.Series("informative", index=features.columns)
    status[study.components().noise_columns] = "rounding noise"
    status[features.max() == features.min()] = "constant"
    status[features.isna().all()] = "undefined"
    return status


def correlations(study: Study) -> pd.DataFrame:
    """Return the rank correlations of the varying features of the first channel that has some."""
    table = study.features()
    varying = table.loc[:, table.max() > table.min()]
    channels = pd.Series([str(describe(column).channel) for column in varying])
    first = channels[channels.duplicated().argmax()]
    features = varying.loc[:, (channels == first).to_numpy()]
    ranks = features.rank()
    return ranks.fillna(ranks.median()).corr()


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
