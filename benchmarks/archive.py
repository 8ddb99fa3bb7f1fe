"""Make the stored run: score models on the first resamples of every dataset in a folder.

    python -m benchmarks.archive FOLDER --models pca_forest,feature_forest

A dataset is written as soon as it is done, and is not run again while its data and the
model's code keep their checksums.
"""

import argparse
import json
import os
import platform
import tempfile
import time
from pathlib import Path

import pandas as pd
from joblib import delayed

from helpers import data, published
from helpers.evaluation.metrics import calibration_error
from helpers.evaluation.run import Run
from helpers.export import write_csv
from helpers.features import extract
from helpers.models.registry import model_named
from helpers.settings import Settings
from helpers.study import Study, sources
from helpers.study.cache import Cache, library_versions
from helpers.system.workers import pool

SETTINGS = Settings.with_resamples(published.ARCHIVE_RESAMPLES)
DIGITS = 16  # of a checksum


def code_checksum(model: str) -> str:
    entry = model_named(model)
    modules = [entry.build.split(":")[0], *["helpers.features"] * (entry.reads != "series")]
    return sources.checksum(tuple(modules))[:DIGITS]


def calibration(run: Run) -> dict[str, float]:
    assert run.confidence is not None
    error = calibration_error(run.confidence, run.truth == run.predicted)
    return {"confidence": run.confidence.mean(), "calibration_error": error}


def score(name: str, models: list[str], done: set[tuple[str, ...]]) -> pd.DataFrame:
    """Return the rows that `done` lacks. `seconds` is processor time to fit and predict."""
    dataset, tables, features = data.load(name), [], 0.0
    checksum = data.checksum(dataset)[:DIGITS]
    wanted = [
        model for model in models if (name, model, checksum, code_checksum(model)) not in done
    ]
    with tempfile.TemporaryDirectory() as empty:
        study = Study(dataset, SETTINGS, cache=Cache(Path(empty)), jobs=1)
        if on_features := [model for model in wanted if model_named(model).reads != "series"]:
            extract([range(1, 31)])  # Loading compiled code is not part of the cost.
            started = time.thread_time()
            study.features()
            features = time.thread_time() - started
        for model in wanted:
            runs, table = study.runs(model), study.scores([model])
            shared = features * (model in on_features)
            table["seconds"] = [round(shared + r.fit_seconds + r.predict_seconds, 3) for r in runs]
            if model_named(model).calibrated:
                table = table.join(pd.DataFrame(map(calibration, runs)))
            tables.append(table.assign(data_checksum=checksum, code_checksum=code_checksum(model)))
    return pd.concat(tables) if tables else pd.DataFrame()


def store(rows: pd.DataFrame, command: str) -> None:
    for model, new in rows.groupby("model"):
        path = published.ARCHIVE / f"{model}.csv"
        old = [published.read_run(path)] if path.exists() else []
        table = pd.concat([*old, new.round(6)]).drop_duplicates(
            ["dataset", "resample"], keep="last"
        )
        write_csv(table.sort_values(["dataset", "resample"]), path)
        record = {"command": command, "machine": platform.machine(), **library_versions()}
        path.with_suffix(".json").write_text(json.dumps(record, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds a subfolder for each dataset")
    parser.add_argument("--models", required=True)
    parser.add_argument("--datasets", help="some of the subfolders, in the order to run them")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    os.environ["FEATUREBOOK_DATA"] = str(options.folder.resolve())
    every = sorted(path.name for path in options.folder.iterdir())
    names = options.datasets.split(",") if options.datasets else every
    stored = published.archive_scores()
    done = set(map(tuple, stored[["dataset", "model", "data_checksum", "code_checksum"]].values))
    work = (delayed(score)(name, options.models.split(","), done) for name in names)
    for rows in pool(options.jobs, return_as="generator_unordered", batch_size=1)(work):
        if len(rows):
            store(rows, f"python -m benchmarks.archive FOLDER --models {options.models}")
            print(f"{rows['dataset'].iloc[0]}: {rows['seconds'].sum():.0f} s", flush=True)


if __name__ == "__main__":
    main()
