"""Score models over the resamples, without the book."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers.cli.shared import DATA_HELP, add_models, open_study, positive, say
from helpers.errors import InputError
from helpers.models.registry import DEFAULT_MODELS, MODELS
from helpers.settings import FULL, Settings
from helpers.system.files import check_writable

EXAMPLES = [
    "evaluate Wafer --out scores",
    "evaluate GunPoint ArrowHead --out scores --models stump,mlp --resamples 10",
]
MEANS = ["resamples", "accuracy", "balanced_accuracy"]
SCHEDULER_SECONDS = 10


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", nargs="+", metavar="DATA", help=DATA_HELP)
    command.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="folder for scores.csv and means.csv"
    )
    add_models(command, ",".join(DEFAULT_MODELS))
    slow = ", ".join(name for name, model in MODELS.items() if model.resamples == "slow_resamples")
    counts = f"default: {FULL.resamples}, or {FULL.slow_resamples} for {slow}"
    command.add_argument("--resamples", type=positive, metavar="N", help=counts)
    command.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def run(options: Namespace) -> int:
    import pandas as pd

    from helpers.export import write_csv
    from helpers.summaries.scores import averaged

    if options.out.is_file():
        raise InputError(f"{options.out} is a file; --out takes a folder.")
    scores_path, means_path = options.out / "scores.csv", options.out / "means.csv"
    for path in (scores_path, means_path):
        if path.exists() and not path.read_bytes().startswith(b"dataset,model,resample"):
            raise InputError(
                f"{path} was not made by featurebook. Move it, or choose another --out."
            )
    check_writable(options.out)
    settings = Settings.with_resamples(options.resamples) if options.resamples else FULL
    tables: dict[str, pd.DataFrame] = {}
    failures = []
    with _cluster(options.scheduler):
        for source in dict.fromkeys(options.data):
            try:
                study = open_study(source, options, settings)
                name = source if study.dataset.name in tables else study.dataset.name
                if study.settings != settings:
                    say(f"{name}: only {study.settings.resamples} distinct splits exist.")
                tables[name] = study.scores(options.models or DEFAULT_MODELS).assign(dataset=name)
            except Exception as error:  # One dataset's failure must not cost the others' results.
                reason = str(error) if isinstance(error, InputError) else repr(error)
                failures.append(reason if source in reason else f"{source}: {reason}")
    if tables:
        scores = pd.concat(tables.values())
        means = averaged(scores, ["dataset", "model"])[MEANS].round(6).reset_index()
        write_csv(scores, scores_path)
        write_csv(means, means_path)
        print(means.to_string(index=False), flush=True)
    for failure in failures:
        say(f"featurebook: failed: {failure}")
    return 1 if failures else 0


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
