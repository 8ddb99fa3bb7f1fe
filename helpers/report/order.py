"""Which report is wanted."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

MODEL_FILE = "model.ledger"
LINE = 85  # characters that fit across the PDF


@dataclass(frozen=True)
class Order:
    data: str
    out: Path
    reading: Mapping[str, Any] = field(default_factory=dict)  # the options of `data.load`
    title: str | None = None
    author: str | None = None
    quick: bool = False

    def command(self) -> str:
        """Return the command line, with files by name alone, so that it shows no private path.

        >>> Order("/home/a/my pumps.csv", Path("r"), {"missing": ["-1"]}, "$5").command()
        "featurebook report 'my pumps.csv' --out r --missing=-1 --title '$5'"
        """
        options = {"out": self.out, **self.reading, "title": self.title, "author": self.author}
        parts = [["featurebook", "report", _name(self.data)]]
        for option, values in options.items():
            for value in map(str, [] if values is None else np.ravel(values)):
                value = _name(value) if option in ("out", "labels") else " ".join(value.split())
                parts += [[f"--{option}={value}"] if value[:1] == "-" else [f"--{option}", value]]
        quoted = [shlex.join(part) for part in parts] + ["--quick"] * self.quick
        return " ".join(quoted) if len(" ".join(quoted)) <= LINE else " \\\n  ".join(quoted)


def _name(path: str) -> str:
    name = Path(path).absolute().name
    return f"./{name}" if name.startswith("-") else name
