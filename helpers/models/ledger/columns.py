"""Tables kept as plain arrays, so that a fitted model can be stored without pickling."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np


@dataclass(frozen=True, eq=False)
class Columns:
    """A dataclass of arrays that have one row for each item."""

    def arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: Any) -> Self:
        return type(self)(**{name: array[rows] for name, array in self.arrays().items()})


def runs(table: np.ndarray) -> list[slice]:
    """Return the stretches of equal rows.

    >>> runs(np.array([[1, 2], [1, 2], [1, 3]]))
    [slice(0, 2, None), slice(2, 3, None)]
    """
    if len(table) == 0:
        return []
    starts = (np.flatnonzero((table[1:] != table[:-1]).any(axis=1)) + 1).tolist()
    return [slice(*pair) for pair in zip([0, *starts], [*starts, len(table)], strict=True)]
