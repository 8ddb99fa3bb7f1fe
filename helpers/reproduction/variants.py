"""Changing one of the method's choices, and noticing that one has been changed."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import Any

from helpers.errors import InputError, shown
from helpers.settings import CLASSIFIERS, FEATURE_SETS, Settings

# A record of the method as the paper reports it. It repeats the defaults in `helpers.settings`
# on purpose: an edit there must show up as a departure from this.
STANDARD = {
    "trees": 500,
    "folds": 10,
    "variance": 0.8,
    "features": "all",
    "classifier": "forest",
    "noise_levels": (1e-4, 1e-3, 1e-2),
    "component_counts": (1, 2, 3, 4, 6, 8, 12, 24, 1_000_000),
    "permuted_rows": 2000,
    "stream_series": 1000,
    "seed": 0,
}
STANDARD_RESAMPLES, QUICK_RESAMPLES = (30, 10, 5), (3, 2, 2)
MOST_SEED = 10**9
# Name -> how to read its value, which values will do, and those in words.
SETTABLE: dict[str, tuple[Callable[[str], Any], Callable[[Any], bool], str]] = {
    "variance": (float, lambda share: 0 < share < 1, "a share between 0 and 1, such as 0.9"),
    "features": (str.lower, FEATURE_SETS.__contains__, f"one of {', '.join(FEATURE_SETS)}"),
    "classifier": (str.lower, CLASSIFIERS.__contains__, f"one of {', '.join(CLASSIFIERS)}"),
    "seed": (int, lambda seed: 0 <= seed <= MOST_SEED, f"a whole number from 0 to {MOST_SEED}"),
}


def varied(settings: Settings, changes: Iterable[str]) -> Settings:
    """Return the settings after changes such as "variance=0.9"."""
    values = {}
    for change in changes:
        name, _, text = (part.strip() for part in change.partition("="))
        if name.lower() not in SETTABLE:
            raise InputError(f"--set cannot change {shown(name)}; try {', '.join(SETTABLE)}.")
        read, allowed, wanted = SETTABLE[name.lower()]
        try:
            values[name.lower()] = value = read(text)
        except ValueError:
            value = None
        if value is None or not allowed(value):
            raise InputError(f"--set {name} takes {wanted}, not {shown(text)}.")
    return replace(settings, method=replace(settings.method, **values))


def departures(settings: Settings) -> list[str]:
    """Describe each way in which some requested settings are not the paper's.

    >>> departures(varied(Settings(), ["variance=0.9"]))
    ['variance is 0.9 instead of 0.8']
    """
    found = [
        f"{name} is {value} instead of {STANDARD.get(name, 'absent')}"
        for name, value in asdict(settings.method).items()
        if value != STANDARD.get(name)
    ]
    if settings.counts not in (STANDARD_RESAMPLES, QUICK_RESAMPLES):
        found.append(f"the resample counts are {settings.counts} instead of {STANDARD_RESAMPLES}")
    return found
