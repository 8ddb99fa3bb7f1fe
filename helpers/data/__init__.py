"""Reading datasets."""

from helpers.data.dataset import Dataset, checksum, count_copies, on_both_sides
from helpers.data.loading import load, load_default

__all__ = ["Dataset", "checksum", "count_copies", "load", "load_default", "on_both_sides"]
