"""What a reader is asked for, and what it returns."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from helpers.errors import InputError
from helpers.series import natural

NONE = "none"  # as an option's value: there is no such column, or no such value


@dataclass(frozen=True)
class Options:
    """The reading options of docs/data.md."""

    label: str | None = None
    id: str | None = None
    time: str | None = None
    group: str | None = None
    labels: str | os.PathLike | None = None
    missing: str | float | Sequence[str | float] | None = None
    window: int | None = None
    step: int | None = None
    sheet: str | None = None
    channels: Sequence[str] = ()  # those that a fitted model expects
    predicting: bool = False
    splitting: bool = True  # if not, every series is for training

    @property
    def missing_words(self) -> list[str]:
        return [] if self.missing is None else [str(word) for word in np.ravel(self.missing)]

    def refuse(self, source: object, *names: str) -> None:
        """Refuse options that an input has no use for. A model's own may linger in predicting."""
        for name in names:
            is_given = np.ravel(getattr(self, name)).tolist() not in ([None], [NONE])
            if is_given and (name == "window" or not self.predicting):
                raise InputError(f"{source}: --{name} does not apply to this input.")


@dataclass(eq=False)
class Found:
    """Series as the files hold them: gaps and padding are NaN, and little is checked."""

    series: list[np.ndarray]  # each shaped (channels, length)
    channels: tuple[str, ...]
    roles: dict[str, np.ndarray] = field(default_factory=dict)  # label, id, group, split -> str
    sources: dict[str, str] = field(default_factory=dict)  # role -> where it was read, in words
    attributes: dict[str, np.ndarray] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    logs: list[np.ndarray] = field(default_factory=list)  # with --window, each series' rows

    def give(self, role: str, values: Sequence[str] | np.ndarray, source: str) -> None:
        self.roles[role], self.sources[role] = np.array(values, dtype=str), source

    def sort_channels(self) -> None:
        if (names := tuple(sorted(self.channels, key=natural))) != self.channels:
            order = [self.channels.index(name) for name in names]
            self.channels, self.series = names, [one[order] for one in self.series]

    def select(self, rows: np.ndarray) -> None:
        self.series = [self.series[row] for row in rows]
        self.logs = self.logs and [self.logs[row] for row in rows]
        self.roles = {role: values[rows] for role, values in self.roles.items()}
        self.attributes = {name: values[rows] for name, values in self.attributes.items()}


def channel_names(count: int) -> tuple[str, ...]:
    """Name channels that the file leaves unnamed."""
    return ("value",) if count == 1 else tuple(f"channel{n + 1}" for n in range(count))
