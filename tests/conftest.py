"""Fixtures for all tests. Data that the repository does not hold is found through variables."""

import os
from pathlib import Path

import pytest

from helpers import data
from helpers.data.archive import data_folder
from helpers.study import Study


def folder_from(variable, marker):
    folder = os.environ.get(variable)
    if not folder or not (Path(folder) / marker).exists():
        pytest.skip(f"set {variable} to a folder that holds {marker}")
    return Path(folder)


@pytest.fixture(scope="session")
def wafer_folder():
    """Wafer where the product itself keeps it, so that one downloaded by `make` is found."""
    if not (folder := data_folder() / "Wafer").is_dir():
        pytest.skip(
            "run `make` to download Wafer, or set FEATUREBOOK_DATA to a folder that holds it"
        )
    return folder


@pytest.fixture(scope="session")
def reference_folder():
    """Outputs of Kats, pycatch22, Orion and the archive's resampler."""
    return folder_from("FEATUREBOOK_REFERENCE", "wafer_kats.csv.gz")


@pytest.fixture(scope="session")
def inputs_folder():
    """Small files as users save them."""
    return folder_from("FEATUREBOOK_INPUTS", "clean.csv")


@pytest.fixture(scope="session")
def exports_folder():
    """Layouts that other tools export."""
    return folder_from("FEATUREBOOK_EXPORTS", "running_log.csv")


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Keep the tests off the network, and out of the user's cache unless one is named."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FEATUREBOOK_ARCHIVE_URL", "http://127.0.0.1:9")
        if "FEATUREBOOK_CACHE" not in os.environ:
            patch.setenv("FEATUREBOOK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def wafer(wafer_folder):
    """The whole study of Wafer. Computing it takes a minute or two."""
    return Study(data.load("Wafer"))


def pytest_collection_modifyitems(items):
    """Whatever needs a render or the whole study of Wafer is slow without having to say so."""
    for item in items:
        if {"quarto", "wafer_folder"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
