"""A table of cells, and the search for its label, id and time columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import MISSING, Place, all_match, concatenated, nulled, numbers, refuse_cell
from helpers.data.found import NONE, Options
from helpers.data.times import TIME_OF_DAY
from helpers.errors import InputError, shown

# Names in the second tier count only where the first has no match. A capital T is a temperature.
USUAL_NAMES = {
    "label": ["label labels class target classlabel classval", "category activity outcome"],
    "id": ["id seriesid uniqueid recordingid", "series recording sampleid instance"],
    "time": ["time timestamp datetime date", "t timestep timepoint step times timems seconds ds"],
    "split": ["split", "set subset partition"],
}
ROLE_OF = {name: role for role, tiers in USUAL_NAMES.items() for name in " ".join(tiers).split()}
SIDES = {"train": True, "training": True, "test": False, "testing": False}
SUBJECTS = [
    rf"({kinds})s?(id|name|no|nr|num|number|code|serial)?"
    for kinds in (
        "subject|subj|participant|patient|user|person|individual|volunteer|speaker|athlete|animal",
        "machine|device|engine|motor|turbine|pump|bearing|vehicle|robot|asset|equipment|groupid",
    )
]


def plain_name(name: str) -> str:
    """Drop case, punctuation and units; pandas' names for a row index become empty.

    >>> plain_name("Time (s)"), plain_name("Series_ID"), plain_name("Unnamed: 0")
    ('time', 'seriesid', '')
    """
    name = re.sub(r"^unnamed: .*|^__index_level_.*", "", name.casefold())
    return re.sub(r"[(\[].*[)\]]$|[\W_]", "", name) or name


def matches(names: Sequence[str], name: str) -> list[int]:
    """Return the positions of a name that the user typed, in any letter case if need be."""
    alike = [at for at, own in enumerate(names) if own.casefold() == name.strip().casefold()]
    return [at for at in alike if names[at] == name] or alike


@dataclass(eq=False)
class Table:
    source: str
    names: list[str]  # without a header: "1", "2", ...
    columns: list[pa.Array]  # of text without nulls or, from Parquet, of numbers
    place: Place  # of a row
    has_header: bool = True
    semicolons: bool = False
    missing: Sequence[str] = ()  # more words that stand for no value, among measurements
    roles: dict[str, int] = field(default_factory=dict)  # label, id, time, group, split -> column

    def __len__(self) -> int:
        return len(self.columns[0])

    @cached_property
    def plain_names(self) -> list[str]:
        return [plain_name(name) for name in self.names] if self.has_header else self.names

    @property
    def free(self) -> list[int]:
        """The columns that have no role, but for an unnamed row index."""
        taken = set(self.roles.values())
        return [at for at, name in enumerate(self.plain_names) if name and at not in taken]

    @property
    def sources(self) -> dict[str, str]:
        return {role: f"column {shown(self.names[at])}" for role, at in self.roles.items()}

    def named(self, pattern: str) -> list[int]:
        return [at for at, name in enumerate(self.plain_names) if re.fullmatch(pattern, name)]

    def text(self, column: int) -> pa.Array:
        return self.columns[column].cast(pa.string()).fill_null("")

    def measured(self, column: int) -> pa.Array:
        return nulled(self.columns[column], [*MISSING, *self.missing])

    def filled(self, column: int, role: str) -> pa.Array:
        cells = self.text(column)
        refuse_cell(pc.equal(cells, ""), cells, self.place, f"the {role} is missing.")
        return cells

    def frame(self, columns: Sequence[int], **more: np.ndarray) -> Any:
        """Return a pandas DataFrame of these columns, named by number, and of more."""
        return pa.table({str(at): self.columns[at] for at in columns} | more).to_pandas()

    def numbers(self, columns: Sequence[int]) -> np.ndarray:
        """Return floats shaped (columns, rows). One spelling of numbers must fit them all."""

        def place(at: int) -> str:
            column, row = divmod(at, len(self))
            return f"{self.place(row)}, column {shown(self.names[columns[column]])}"

        cells = concatenated([self.columns[column] for column in columns])
        return numbers(cells, place, self.missing, self.semicolons).reshape(len(columns), -1)

    def steps(self, column: int, order: np.ndarray | None = None) -> np.ndarray:
        """Return the steps between the first few rows, in any given order, with NaN beside text."""
        cells = self.text(column) if order is None else self.text(column).take(order)
        cells = pc.replace_substring(cells[:5000], ",", ".")
        is_number = pc.match_substring_regex(cells, r"^-?\d+\.?\d*([eE][-+]?\d+)?$")
        return np.diff(pc.if_else(is_number, cells, "nan").cast(pa.float64()))

    def find_roles(self, options: Options) -> None:
        """Give each role the column that its option, its usual names or the format identifies."""
        typed = {role: getattr(options, role) for role in ("label", "id", "time", "group")}
        typed["label"] = NONE if options.labels else options.label
        marked, self.roles = self.roles, {}
        for role, name in typed.items():
            found = [] if name in (None, NONE) else matches(self.names, name)
            if len(found) == 1:
                self.roles[role] = found[0]
            # A label or group that is not here may yet be in a file of labels.
            elif found or (role in ("id", "time") and name not in (None, NONE)):
                count = len(found) or "no"
                raise InputError(f"{self.source}: --{role} {shown(name)} matches {count} columns.")
        for role in (role for role in USUAL_NAMES if typed.get(role) is None):
            first, second = USUAL_NAMES[role]
            found = self._usual(role, first) or self._usual(role, second)
            if len(found) > 1:
                either = " or ".join(shown(self.names[at]) for at in found)
                remedy = "Keep one" if role == "split" else f"Choose with --{role}"
                raise InputError(f"{self.source}: {either} may be the {role}. {remedy}.")
            if found or role in marked:
                self.roles[role] = found[0] if found else marked[role]

    def _usual(self, role: str, names: str) -> list[int]:
        # A subject column may serve as both id and group.
        taken = {at for other, at in self.roles.items() if other != "group"}
        usual = set(names.split())
        found = [at for at, own in enumerate(self.plain_names) if own in usual and at not in taken]
        if role == "split" and names != "split":
            return [at for at in found if self.text(at)[0].as_py().lower() in SIDES]
        if role == "time":
            found = [at for at in found if not re.match(r"T(\b|_)", self.names[at])]
        if sorted(self.plain_names[at] for at in found) == ["date", "time"]:
            return [at for at in found if all_match(self.text(at), TIME_OF_DAY)] or found
        return found
