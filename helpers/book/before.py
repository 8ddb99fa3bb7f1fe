"""Before Quarto runs the chapters: compute everything once, and tell Quarto what was found."""

import json
import os
import pickle
import sys
from pathlib import Path

from helpers.book import plan
from helpers.book.output import strangers
from helpers.book.paths import GENERATED, HANDOVER, METADATA, OPENING, STRANGERS
from helpers.book.quarto import inert
from helpers.book.request import Request
from helpers.book.score_files import result_tables, write_description
from helpers.errors import InputError
from helpers.export import write_csv
from helpers.reproduction import claims
from helpers.reproduction.findings import FLAGS, failed_findings
from helpers.reproduction.variants import departures
from helpers.study import Study
from helpers.summaries import audit, scores
from helpers.summaries.description import is_wafer


def prepare(project: Path, request: Request, study: Study, notice: str) -> None:
    """Fill the cache, and write the files that the chapters and the last step read."""
    plan.compute_all(study)
    for name, table in result_tables(study).items():
        write_csv(table, project / GENERATED / "results" / f"{name}.csv")
    source, options = request.source_name(study.dataset), request.shareable_options()
    write_description(project / GENERATED / "results", study, source, options)
    # The results travel with the dataset, so the chapters need no cache on disk.
    (project / HANDOVER).write_bytes(pickle.dumps((study.dataset, study.requested, study.cache)))
    (project / OPENING).write_text(json.dumps(request.for_notebooks(study.dataset)))

    wafer, variant = is_wafer(study), bool(departures(study.requested))
    reproduces = claims.reproduces(study)
    failed = failed_findings(study, plan.stream(study)) if reproduces else {}
    if missing := [finding for findings in failed.values() for finding in findings]:
        print(
            f"Some Wafer passages are left out. Not found: {'; '.join(missing)}.", file=sys.stderr
        )
    kind = "A variant of the method, on" if variant else "A study and an audit of"
    subtitle = (
        "A reproduction on Wafer, an audit, and a classifier of named features"
        if reproduces
        else f"{kind} {inert(study.dataset.name)}"
    )
    metadata = {
        "book": {"subtitle": subtitle},
        # The chapters show or hide passages by these flags.
        "wafer": wafer,
        "is-variant": variant,
        "reproduces": reproduces,
        **{flag: reproduces and not failed[flag] for flag in FLAGS},
        "findings": bool(audit.checked(study).findings),
        "bakeoff": not scores.bakeoff(study).empty,
        "has-notice": bool(notice),
        "notice": inert(notice),
    }
    (project / METADATA).write_text(json.dumps(metadata, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    try:
        prepare(Path.cwd(), Request(), *Request().open())
    except InputError as error:
        sys.exit(f"featurebook: {error}")
    STRANGERS.write_text(json.dumps(strangers(Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]))))
