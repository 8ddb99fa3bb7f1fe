"""What several commands need."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from helpers.cli import reading
from helpers.errors import InputError
from helpers.models.registry import MODELS, model_named
from helpers.settings import FULL, Settings
from helpers.system.files import check_writable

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


def check_output(
    path: Path, is_ours: Callable[[Path], bool], *inputs: str | None, option: str = "--out"
) -> None:
    """Refuse to write a file into the input, or over one that the command did not make."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; {option} takes the name of a file.")
    if any(is_within(path, source) for source in inputs):
        raise InputError(f"{path} would be part of the input; choose another {option}.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_ours(path))):
        raise InputError(
            f"{path} was not made by this command. Move it, or choose another {option}."
        )
    check_writable(path.parent)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def _models(text: str) -> list[str]:
    try:
        return list({model_named(name.strip().lower()).name: None for name in text.split(",")})
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
