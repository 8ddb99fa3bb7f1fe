"""What several commands need."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from helpers.cli import reading
from helpers.errors import InputError
from helpers.models.registry import MODELS, model_named
from helpers.settings import FULL, Settings

if TYPE_CHECKING:
    from helpers.study import Study

DATA_HELP = (
    "an archive dataset's name, one file, a folder with a TRAIN and a TEST file, "
    "a folder of recordings, or a zip file of either folder"
)


def add_models(command: ArgumentParser, default: str) -> None:
    meaning = f"some of {', '.join(MODELS)} (default: {default})"
    command.add_argument("--models", type=_models, metavar="A,B", help=meaning)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def open_study(source: str, options: Namespace, settings: Settings = FULL, **more: Any) -> "Study":
    """Read the data, say what was read, and return its study."""
    from helpers import data
    from helpers.study import Study

    dataset = data.load(source, **reading.options_from(options))
    say("\n".join(data.summary(dataset)))
    return Study(dataset, settings, jobs=options.jobs, progress=True, **more)


def is_within(path: Path, source: str | None) -> bool:
    """Say whether a path is the input file, or lies in the input folder."""
    return bool(
        source and Path(source).exists() and path.resolve().is_relative_to(Path(source).resolve())
    )


def say(message: str) -> None:
    print(message, file=sys.stderr)


def _models(text: str) -> list[str]:
    try:
        return list({model_named(name.strip().lower()).name: None for name in text.split(",")})
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
