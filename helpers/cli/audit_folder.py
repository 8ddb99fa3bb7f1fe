"""What `featurebook audit` writes."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from helpers.audit import Audit
from helpers.errors import InputError
from helpers.export import write_csv
from helpers.plots.audit import findings
from helpers.plots.style import use_style
from helpers.system.files import replacing

PICTURES = "evidence"
PICTURE_NAME = re.compile(rf"{PICTURES}/[\w-]+\.png")


class AuditFolder:
    """Holds one run. An earlier run's files are replaced once this one has a result."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.table_path = folder, folder / "audit.csv"
        self.datasets: dict[str, pd.DataFrame] = {}
        self._stale: set[str] = set()
        if self.table_path.exists():
            if not self.table_path.read_bytes().startswith(b"dataset,check,balanced_accuracy"):
                raise InputError(
                    f"{self.table_path} was not made by featurebook. "
                    "Move it, or choose another --out."
                )
            earlier = pd.read_csv(self.table_path, dtype=str).get("picture", [])
            self._stale = {name for name in earlier if PICTURE_NAME.fullmatch(str(name))}

    def add(self, audit: Audit) -> list[Path]:
        """Write a dataset's rows and pictures, and return the pictures in order of finding."""
        while self._stale:
            (self.folder / self._stale.pop()).unlink(missing_ok=True)
        plt.switch_backend("agg")
        use_style("".join(audit.classes) + "".join(one.sentence for one in audit.findings))
        stem = f"{len(self.datasets) + 1}-{re.sub(r'[^A-Za-z0-9_]+', '-', audit.dataset)[-40:]}"
        names = {one.check: f"{PICTURES}/{stem}-{one.check}.png" for one in audit.findings}
        for finding in audit.findings:
            figure = findings([finding])
            with replacing(self.folder / names[finding.check]) as file:
                figure.savefig(file, format="png")
            plt.close(figure)
        table = audit.table()
        self.datasets[audit.dataset] = table.assign(
            picture=[names.get(check, "") for check in table["check"]]
        )
        write_csv(pd.concat(self.datasets.values()), self.table_path)
        return [self.folder / name for name in names.values()]
