"""What each command does. Each returns its exit status."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import data
from helpers.book.request import Request, report
from helpers.cache import Cache
from helpers.cli.arguments import COLUMNS
from helpers.errors import InputError
from helpers.experiments import FEATURE_MODELS
from helpers.export import write_csv
from helpers.settings import FULL, Settings
from helpers.study import Study

NAMED_SERIES = 3
SCHEDULER_SECONDS = 10


def render(options: Namespace) -> int:
    from helpers.book.render import render_book

    if _is_within(options.out, options.data):
        raise InputError(f"{options.out} is inside the input; choose another --out.")
    render_book(Request(options.data, options.quick, _columns(options)), options.out, options.jobs)
    _say(f"Wrote {options.out / 'index.html'} and {options.out / 'paper.pdf'}.")
    return 0


def features(options: Namespace) -> int:
    out = options.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes the name of a CSV file.")
    if out.exists() and _is_within(out, options.data):
        raise InputError(f"{out} is part of the input; choose another --out.")
    study = _study(options.data, options)
    dataset, table = study.dataset, study.features()
    split = np.where(dataset.is_train, "train", "test")
    rows = pd.DataFrame({"id": dataset.ids, "split": split, "label": dataset.labels}, dtype="str")
    write_csv(pd.concat([rows, table], axis=1), out)

    never = table.isna().all()
    if never.any():
        _say(f"Undefined for every series, so left missing: {', '.join(table.columns[never])}.")
    affected = dataset.ids[table.loc[:, ~never].isna().any(axis=1)]
    if len(affected):
        named = ", ".join(affected[:NAMED_SERIES]) + (", ..." * (len(affected) > NAMED_SERIES))
        _say(f"Undefined features are left missing for {len(affected)} series (id {named}).")
    _say(f"Wrote {len(table)} series and {table.shape[1]} features to {out}.")
    return 0


def evaluate(options: Namespace) -> int:
    if options.out.is_file():
        raise InputError(f"{options.out} is a file; --out takes a folder.")
    scores_path, means_path = options.out / "scores.csv", options.out / "means.csv"
    for path in (scores_path, means_path):
        if path.exists() and not path.read_bytes().startswith(b"dataset,model,resample"):
            raise InputError(
                f"{path} was not made by featurebook. Move it, or choose another --out."
            )
    settings = Settings.with_resamples(options.resamples) if options.resamples else FULL
    tables: dict[str, pd.DataFrame] = {}
    failures = []
    with _cluster(options.scheduler):
        for source in dict.fromkeys(options.data):
            try:
                study = _study(source, options, settings)
                name = source if study.dataset.name in tables else study.dataset.name
                tables[name] = study.scores(options.models or FEATURE_MODELS).assign(dataset=name)
            except Exception as error:  # One dataset's failure must not cost the others' results.
                reason = str(error) if isinstance(error, InputError) else repr(error)
                failures.append(reason if source in reason else f"{source}: {reason}")
    if tables:
        scores = pd.concat(tables.values())
        by_model = scores.groupby(["dataset", "model"], sort=False, as_index=False)
        means = by_model.agg(
            resamples=("resample", "size"),
            accuracy=("accuracy", "mean"),
            balanced_accuracy=("balanced_accuracy", "mean"),
        ).round(6)
        write_csv(scores, scores_path)
        write_csv(means, means_path)
        print(means.to_string(index=False), flush=True)
    for failure in failures:
        _say(f"featurebook: failed: {failure}")
    return 1 if failures else 0


def verify(options: Namespace) -> int:
    from helpers.book import verification

    saved = verification.read_saved(options.results)
    with tempfile.TemporaryDirectory() as empty:
        source = options.data or saved.dataset
        study = _study(source, options, saved.settings, Cache(Path(empty)))
        return 0 if verification.verify(study, saved, options.models) else 1


def _study(
    source: str, options: Namespace, settings: Settings = FULL, cache: Cache | None = None
) -> Study:
    dataset = data.load(source, **_columns(options))
    report(dataset)
    return Study(dataset, settings, cache=cache, jobs=options.jobs, progress=True)


def _is_within(path: Path, source: str | None) -> bool:
    """Say whether a path is the input file, or lies in the input folder."""
    return bool(
        source and Path(source).exists() and path.resolve().is_relative_to(Path(source).resolve())
    )


def _columns(options: Namespace) -> dict[str, Any]:
    return {name: column for name in COLUMNS if (column := getattr(options, name))}


@contextmanager
def _cluster(address: str | None) -> Iterator[None]:
    """Send joblib's work to a Dask scheduler, if one is given."""
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: run `pip install distributed`.") from None
    from joblib import parallel_config

    try:
        client = Client(address, timeout=SCHEDULER_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client, parallel_config(backend="dask"):
        yield


def _say(message: str) -> None:
    print(message, file=sys.stderr)
