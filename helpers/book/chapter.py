"""The first cell of every chapter."""

import os
import pickle
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.book.paths import HANDOVER
from helpers.book.request import Request
from helpers.data import checksum as data_checksum
from helpers.plots.style import use_style
from helpers.study import Study

OTHER_DATA = (
    "This is not the data that the notebook's text describes: its values, labels, split or groups "
    "differ. The cells will use it, but the numbers and conclusions in the text may not hold. "
    "Run `featurebook render` on it for notebooks that match."
)


def open_study(
    data: str | None = None,
    *,
    quick: bool = False,
    changes: Sequence[str] = (),
    positive: str | None = None,
    checksum: str = "",
    **columns: Any,
) -> Study:
    """Return the study of `data`; with no argument, of the dataset being rendered, or Wafer.

    `columns` are the reading options of the command line, such as `label` and `group`.
    `changes` are as for --set.
    A notebook passes the start of the `checksum` of the data that its text describes.
    """
    if data is None and "QUARTO_PROJECT_ROOT" in os.environ:
        handed = (os.environ["QUARTO_PROJECT_ROOT"] / HANDOVER).read_bytes()
        dataset, settings, cache = pickle.loads(handed)
        study = Study(dataset, settings, cache=cache)
    else:
        study, _ = Request(data, quick, columns, changes, positive).open(progress=False)
    if checksum and not data_checksum(study.dataset).startswith(checksum):
        warnings.warn(OTHER_DATA, stacklevel=2)
    np.set_printoptions(legacy="1.25")  # so that a number in a sentence prints without its type
    use_style("".join([study.dataset.name, *study.classes, *study.dataset.channels]))
    return study
