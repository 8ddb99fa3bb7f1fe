"""Look for shortcuts: ways to read the labels that have nothing to do with the signal."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.cli.shared import DATA_HELP, open_study, say
from helpers.errors import InputError
from helpers.system.files import check_writable

if TYPE_CHECKING:
    from helpers.audit import Audit

EXAMPLES = ["audit mydata.csv --out audit", "audit Wafer FordA FordB --out audit"]
WIDEST = 100


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", nargs="+", metavar="DATA", help=DATA_HELP)
    command.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="folder for audit.csv and a picture of each finding",
    )


def run(options: Namespace) -> int:
    from dataclasses import replace

    from helpers.cli.audit_folder import AuditFolder
    from helpers.summaries.audit import checked

    if options.out.is_file():
        raise InputError(f"{options.out} is a file; --out takes a folder.")
    check_writable(options.out)
    folder, failures = AuditFolder(options.out), []
    for source in dict.fromkeys(options.data):
        try:
            audit = checked(open_study(source, options))
            if audit.dataset in folder.datasets:
                audit = replace(audit, dataset=source)
            print(_describe(audit, folder.add(audit)), flush=True)
        except Exception as error:  # One dataset's failure must not cost the others' results.
            reason = str(error) if isinstance(error, InputError) else repr(error)
            failures.append(reason if source in reason else f"{source}: {reason}")
    if folder.datasets:
        say(f"Wrote {folder.table_path}.")
    for failure in failures:
        say(f"featurebook: failed: {failure}")
    return 1 if failures else 0


def _describe(audit: "Audit", pictures: list[Path]) -> str:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    lines = [textwrap.fill(f"{audit.dataset}: {audit.summary()}", width)]
    for finding, picture in zip(audit.findings, pictures, strict=True):
        words = f"{finding.verdict} ({finding.check}): {audit.describe(finding)}"
        lines += ["", textwrap.indent(textwrap.fill(words, width - 2), "  "), f"  See {picture}"]
    return "\n".join([*lines, ""])
