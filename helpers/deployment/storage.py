"""The model file: a zip of one JSON text and some NumPy arrays. Reading it runs no code."""

import json
import os
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError

import numpy as np

from helpers.data.limits import check_limit
from helpers.deployment.familiarity import Familiarity, aspect_names
from helpers.deployment.model import Model
from helpers.deployment.reading import REMEMBERED
from helpers.errors import InputError
from helpers.models.ledger import state
from helpers.system.files import replacing

FORMAT = 1
CONTENTS = "featurebook-model.json"
EXAMPLES, WEIGHTS = "familiarity.examples", "familiarity.weights"
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, TokenError, MemoryError),
)


def save(model: Model, path: str | os.PathLike) -> None:
    """Write the whole file or none of it. The same model always gives the same bytes."""
    contents = {
        "format": FORMAT,
        "ledger": model.facts,
        "counts": model.counts,
        "reading": model.reading,
    }
    arrays = {
        **model.arrays,
        EXAMPLES: model.familiarity.examples,
        WEIGHTS: model.familiarity.weights,
    }
    with (
        replacing(Path(path)) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        archive.writestr(zipfile.ZipInfo(CONTENTS), json.dumps(contents, indent=1))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load(path: str | os.PathLike) -> Model:
    """Read a model file, or raise `InputError` if it is damaged, newer or something else."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"{path}: no such model file.")
    if not is_model(path):
        raise InputError(f"{path} is not a model. `featurebook fit` and `report` write them.")
    try:
        with zipfile.ZipFile(path) as archive:
            check_limit("bytes", sum(member.file_size for member in archive.infolist()))
            contents = json.loads(archive.read(CONTENTS))
            is_newer = contents["format"] > FORMAT or contents["ledger"]["version"] > state.VERSION
            if not is_newer:
                return _assembled(contents, archive)
    except DAMAGE:
        raise InputError(f"{path} is damaged. Copy it again, or fit the model anew.") from None
    raise InputError(f"{path} was written by a newer featurebook. Upgrade to use it.")


def is_model(path: Path) -> bool:
    """Say whether a file is a model, or what is left of one."""
    with path.open("rb") as file:
        start = file.read(100)
    if start.startswith(b"PK") and CONTENTS.encode() in start:
        return True
    try:
        return zipfile.Path(path, CONTENTS).exists()
    except DAMAGE:
        return False


def _assembled(contents: dict, archive: zipfile.ZipFile) -> Model:
    if archive.testzip():
        raise ValueError("A checksum fails.")
    arrays = {
        name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
        for name in archive.namelist()
        if name != CONTENTS
    }
    familiarity = Familiarity(arrays.pop(EXAMPLES), arrays.pop(WEIGHTS))
    model = Model(arrays, contents["ledger"], familiarity, contents["counts"], contents["reading"])
    aspects = len(aspect_names(model.channels))
    if not (
        len(set(model.classes)) == len(model.counts) == len(model.ledger.baseline)
        and all(isinstance(name, str) for name in model.channels)
        and len(model.channels) == len(model.ledger.features.units)
        and familiarity.weights.shape[1:] == familiarity.examples.shape[:-1] == (aspects,)
        and np.isfinite(familiarity.examples).all()
        and familiarity.examples.size
        and (familiarity.weights > 0).any(axis=1).all()
        and set(model.reading) <= set(REMEMBERED)
    ):
        raise ValueError("The parts do not fit together.")
    return model
