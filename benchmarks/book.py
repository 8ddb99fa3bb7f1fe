"""Time the book beside the original tools: `python -m benchmarks.book KATS_PYTHON RSCRIPT`.

tests/oracle/environment.yml and benchmarks/environment.yml give those two programs.
Run it from the repository, in the activated environment. Prints a Markdown table.
"""

import argparse
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.features import kats_seconds, peak_mib
from benchmarks.tables import print_header, print_row
from helpers.data import load
from helpers.study import Study

PREVIEW_PATIENCE = 60  # seconds


def run_caret(rscript: str, study: Study, folder: Path) -> tuple[float, float]:
    """Return caret's seconds and mean accuracy, on the study's own components and resamples."""
    pca = study.components()
    pca.scores[pca.kept].assign(**{"class": study.codes}).to_csv(folder / "pcs.csv", index=False)
    splits = [study.split(number).train for number in range(study.settings.resamples)]
    np.savetxt(folder / "splits.txt", splits, fmt="%d")
    script = Path(__file__).with_name("caret.R")
    command = [rscript, str(script), str(folder / "pcs.csv"), str(folder / "splits.txt")]
    seconds, accuracy = subprocess.run(command, check=True, capture_output=True).stdout.split()
    return float(seconds), float(accuracy)


def timed(command: str, cache: Path) -> float:
    started = time.perf_counter()
    environment = os.environ | {"FEATUREBOOK_CACHE": str(cache)}
    subprocess.run(command.split(), env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def preview_seconds(cache: Path) -> float:
    """Return the time from saving a chapter to its new page, with the preview running."""
    chapter = Path("chapters/05-correction.qmd")
    page = "_preview/_book" / chapter.with_suffix(".html")
    environment = os.environ | {"FEATUREBOOK_CACHE": str(cache)}
    command = ["make", "preview", f"CHAPTER={chapter} --no-browser"]
    with subprocess.Popen(
        command,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as server:
        lines: Iterable[str] = server.stdout or ()
        try:
            next(line for line in lines if "Watching files" in line)
            time.sleep(2)  # for the watcher to take its first look
            started, written = time.perf_counter(), page.stat().st_mtime
            chapter.write_bytes(chapter.read_bytes())
            while not page.exists() or page.stat().st_mtime == written:
                if time.perf_counter() - started > PREVIEW_PATIENCE:
                    raise TimeoutError("The preview did not render the chapter again.")
                time.sleep(0.05)
            return time.perf_counter() - started
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kats_python")
    parser.add_argument("rscript")
    options = parser.parse_args()
    study = Study(load("Wafer"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        evaluate = f"featurebook evaluate Wafer --models published --out {folder}"
        protocol = timed(evaluate, folder / "protocol")
        commands = {
            "`make`, no stored result": "make",
            "`make`, stored results": "make",
            "`quarto render`, stored results": "quarto render",
            "`featurebook verify`": "featurebook verify",
        }
        ours = {title: timed(command, folder / "book") for title, command in commands.items()}
        ours["`make preview`, after a chapter is saved"] = preview_seconds(folder / "book")
        peak = peak_mib()  # Before the original tools run, or theirs would be counted.
        kats = kats_seconds(options.kats_python, list(study.series()))
        caret, accuracy = run_caret(options.rscript, study, folder)

    print(f"Kats {kats:.0f} s; caret {caret:.0f} s, with a mean accuracy of {accuracy:.2%}.")
    print(f"Largest process here: {peak:.0f} MiB.")
    print(
        f"Published protocol, features included: {protocol:.0f} s, {caret / protocol:.1f} x caret."
    )
    print_header("Command", "Seconds", "Share of Kats plus caret")
    for title, seconds in ours.items():
        print_row(title, f"{seconds:.0f}", f"{seconds / (kats + caret):.0%}")


if __name__ == "__main__":
    main()
