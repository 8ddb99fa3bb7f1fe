"""The first cell of every chapter."""

import os
import pickle
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.book.paths import HANDOVER
from helpers.book.request import Request
from helpers.plots.style import use_style
from helpers.study import Study


def open_study(
    data: str | None = None,
    *,
    quick: bool = False,
    changes: Sequence[str] = (),
    positive: str | None = None,
    **columns: Any,
) -> Study:
    """Return the study of `data`; with no argument, of the dataset being rendered, or Wafer.

    `columns` are the reading options of the command line, such as `label` and `group`.
    `changes` are as for --set.
    """
    if data is None and "QUARTO_PROJECT_ROOT" in os.environ:
        handed = (os.environ["QUARTO_PROJECT_ROOT"] / HANDOVER).read_bytes()
        dataset, settings, cache = pickle.loads(handed)
        study = Study(dataset, settings, cache=cache)
    else:
        study, _ = Request(data, quick, columns, changes, positive).open(progress=False)
    np.set_printoptions(legacy="1.25")  # so that a number in a sentence prints without its type
    use_style("".join([study.dataset.name, *study.classes, *study.dataset.channels]))
    return study
