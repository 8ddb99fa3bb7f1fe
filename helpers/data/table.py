"""A table of text cells, and the search for its label, id and time columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import Place, Rows, all_match, numbers, shown
from helpers.data.times import TIME_OF_DAY
from helpers.errors import InputError

# Names in the second tier count only where the first has no match. A capital T is a temperature.
USUAL_NAMES = {
    "label": ["label labels class target classlabel classval", "category activity outcome"],
    "id": ["id seriesid uniqueid recordingid", "series recording sampleid instance"],
    "time": [
        "time timestamp datetime date",
        "t timestep timepoint step times timems seconds ds",
    ],
    "split": ["split", "set subset partition"],
}
ROLE_OF = {name: role for role, tiers in USUAL_NAMES.items() for name in " ".join(tiers).split()}
SIDES = {"train": True, "training": True, "test": False, "testing": False}


def plain_name(name: str) -> str:
    """Drop case, punctuation and units; pandas' names for a row index become empty.

    >>> plain_name("Time (s)"), plain_name("Series_ID"), plain_name("Unnamed: 0")
    ('time', 'seriesid', '')
    """
    name = re.sub(r"^unnamed: .*|^__index_level_.*", "", name.casefold())
    return re.sub(r"[(\[].*[)\]]$|[\W_]", "", name) or name


@dataclass(frozen=True)
class Options:
    """The columns that the user named."""

    label: str | None = None
    id: str | None = None
    time: str | None = None
    group: str | None = None

    def refuse(
        self, source: object, roles: tuple[str, ...] = ("label", "id", "time", "group")
    ) -> None:
        """Refuse options that this input has no use for."""
        for role in roles:
            if getattr(self, role) is not None:
                raise InputError(f"{source}: this input has no column for --{role} to name.")


@dataclass(frozen=True)
class Table:
    source: str
    names: list[str]  # without a header: "1", "2", ...
    rows: Rows
    place: Place  # of a row
    has_header: bool = True
    semicolons: bool = False

    @cached_property
    def plain_names(self) -> list[str]:
        return [plain_name(name) for name in self.names] if self.has_header else self.names

    def column(self, column: int) -> pa.Array:
        return self.rows.take(np.arange(len(self.rows)), column)

    def filled_column(self, column: int, role: str) -> pa.Array:
        cells = self.column(column)
        if (row := pc.index(cells, "").as_py()) >= 0:
            raise InputError(f"{self.place(row)}: the {role} is missing.")
        return cells

    def counts_rows(self, column: int) -> bool:
        cells = self.column(column)
        first = cells[0].as_py()
        return first in ("0", "1") and cells.equals(
            pa.array(np.arange(len(cells)) + int(first)).cast(pa.string())
        )

    def numbers(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Return the number at each row and column."""

        def place(at: int) -> str:
            return f"{self.place(rows[at])}, column {shown(self.names[columns[at]])}"

        return numbers(self.rows.take(rows, columns), place, semicolons=self.semicolons)

    def find_columns(self, options: Options) -> dict[str, int]:
        """Return the column of each role that the options or the usual names identify."""
        named = {role: name for role, name in vars(options).items() if name is not None}
        roles = {role: self._named(role, name) for role, name in named.items()}
        # A subject column may serve as both id and group.
        taken = {column for role, column in roles.items() if role != "group"}
        for role in USUAL_NAMES:
            if role not in roles and (column := self._usual(role, taken)) is not None:
                roles[role] = column
        return roles

    def names_apart_from(self, used: Iterable[int]) -> tuple[str, ...]:
        """Return the names of the other columns. An unnamed row index has none."""
        others = sorted(set(range(len(self.names))).difference(used))
        return tuple(self.names[column] for column in others if self.plain_names[column])

    def missing(self, role: str) -> InputError:
        some = ", ".join(map(shown, self.names[:5])) + (" and more" if len(self.names) > 5 else "")
        return InputError(f"{self.source}: no {role} column among {some}. Name it with --{role}.")

    def _named(self, role: str, name: str) -> int:
        matches = [at for at, own in enumerate(self.names) if own == name] or [
            at for at, own in enumerate(self.names) if own.casefold() == name.strip().casefold()
        ]
        if len(matches) != 1:
            count = len(matches) or "no"
            raise InputError(f"{self.source}: --{role} {shown(name)} matches {count} columns.")
        return matches[0]

    def _usual(self, role: str, taken: set[int]) -> int | None:
        for rank, tier in enumerate(USUAL_NAMES[role]):
            usual = set(tier.split())
            found = [at for at, own in enumerate(self.plain_names) if own in usual]
            found = [at for at in found if at not in taken]
            if role == "split" and rank:
                found = [at for at in found if self.column(at)[0].as_py().lower() in SIDES]
            if role == "time":
                found = [at for at in found if not re.match(r"T(\b|_)", self.names[at])]
                if sorted(self.plain_names[at] for at in found) == ["date", "time"]:
                    found = [at for at in found if all_match(self.column(at), TIME_OF_DAY)] or found
            if len(found) > 1:
                first, second = (shown(self.names[at]) for at in found[:2])
                remedy = "Keep one" if role == "split" else f"Choose with --{role}"
                raise InputError(f"{self.source}: {first} or {second} may be the {role}. {remedy}.")
            if found:
                return found[0]
        return None


def training_mask(sides: np.ndarray, place: Place) -> np.ndarray:
    """Read the words of a split column."""
    for at, side in enumerate(sides):
        if side.lower() not in SIDES:
            raise InputError(f"{place(at)}: the split is {shown(side)}; expected train or test.")
    return np.array([SIDES[side.lower()] for side in sides])
