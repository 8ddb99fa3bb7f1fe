"""Fixtures for all tests. Data that the repository does not hold is found through variables."""

import os
from pathlib import Path

import pytest


def folder_from(variable, marker):
    folder = os.environ.get(variable)
    if not folder or not (Path(folder) / marker).exists():
        pytest.skip(f"set {variable} to a folder that holds {marker}")
    return Path(folder)


@pytest.fixture(scope="session")
def wafer_folder():
    return folder_from("FEATUREBOOK_DATA", "Wafer") / "Wafer"


@pytest.fixture(scope="session")
def reference_folder():
    """Outputs of Kats, pycatch22, Orion and the archive's resampler."""
    return folder_from("FEATUREBOOK_REFERENCE", "wafer_kats.csv.gz")


@pytest.fixture(scope="session")
def inputs_folder():
    """Small files as users save them."""
    return folder_from("FEATUREBOOK_INPUTS", "clean.csv")
