"""Small datasets, and ways to run the product, that several test files use."""

import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers.book.execution import INLINE, read_chapter
from helpers.data import Dataset
from helpers.series import as_series
from helpers.settings import Method, Settings
from helpers.study import Study

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "index.qmd", *sorted(ROOT.glob("chapters/*.qmd"))]
CHAPTERS = sorted(ROOT.glob("chapters/[0-9]*.qmd"))
SMALL = Settings(Method(trees=25, component_counts=(1, 4, 1000)), 3, 3, 2)


def waves(counts, length=40, noise=0.5, seed=0):
    """Return noisy sine waves, faster in each later class, and their class numbers."""
    generator = np.random.default_rng(seed)
    classes = np.repeat(range(len(counts)), counts)
    phases = generator.uniform(0, 6, (len(classes), 1))
    series = np.sin(np.arange(length) * (0.3 + 0.3 * classes[:, None]) + phases)
    return series + generator.normal(0, noise, series.shape), classes


def small_study(series, classes, *, settings=SMALL, groups=None, is_train=None, **options):
    """Study some series, with every other one for training."""
    rows = np.arange(len(classes))
    is_train = rows % 2 == 0 if is_train is None else is_train
    series = as_series(series)
    channels = tuple(f"c{number}" for number in range(len(series[0])))
    labels = np.asarray(classes).astype(str)
    dataset = Dataset("made-up", series, labels, rows.astype(str), is_train, channels, groups)
    return Study(dataset, settings, **{"jobs": 1} | options)


def write_table(path, series, labels):
    table = pd.DataFrame(series).add_prefix("t")
    table.insert(0, "label", labels)
    table.to_csv(path, index=False)
    return path


def featurebook(*arguments, cwd=None, python=sys.executable, **variables):
    """Run the command in a process of its own."""
    command = [python, "-m", "helpers", *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def run_chapter(path, study):
    """Run a chapter's code in this process, and return its inline values by their source."""
    values, names = {}, {}
    plt.switch_backend("agg")
    with mock.patch("helpers.book.chapter.open_study", lambda: study):
        for cell in read_chapter(path).cells:
            if cell.cell_type == "code":
                exec(compile(cell.source, path.name, "exec"), names)
                for number in plt.get_fignums():
                    plt.figure(number).draw_without_rendering()
                plt.close("all")
            else:
                values |= {code: eval(code, names) for code in INLINE.findall(cell.source)}
    return values
