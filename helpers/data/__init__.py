"""Reading datasets."""

from helpers.data.dataset import Dataset, on_both_sides
from helpers.data.loading import load, load_default

__all__ = ["Dataset", "load", "load_default", "on_both_sides"]
