"""Reading datasets."""

from helpers.data.dataset import Dataset, Recordings, Windows, checksum, count_copies, on_both_sides
from helpers.data.description import summary
from helpers.data.loading import load, load_default, load_recordings

__all__ = [
    "Dataset",
    "Recordings",
    "Windows",
    "checksum",
    "count_copies",
    "load",
    "load_default",
    "load_recordings",
    "on_both_sides",
    "summary",
]
