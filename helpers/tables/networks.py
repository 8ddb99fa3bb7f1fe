"""Tables of the neural-network chapter."""

import numpy as np
import pandas as pd

from helpers.neural.backprop import Layers, Step
from helpers.neural.designs import DESIGNS
from helpers.prose import Markdown, model_title, number
from helpers.tables.markdown import each, table


def designs(sizes: pd.DataFrame) -> Markdown:
    columns = {
        "Network": each(sizes.index, model_title),
        "Layers": [DESIGNS[model].description for model in sizes.index],
        "Epochs": sizes["epochs"],
        "Weights": each(sizes["parameters"], number),
    }
    return table(columns, left=2)


def worked_step(step: Step, automatic: Layers) -> Markdown:
    def flat(layers: Layers) -> np.ndarray:
        return np.concatenate([matrix.ravel() for matrix in layers])

    names = [
        f"{source} {j + 1} to {target} {i + 1}"
        for (source, target), matrix in zip(
            (("input", "hidden"), ("hidden", "output")), step.weights, strict=True
        )
        for i, j in np.ndindex(matrix.shape)
    ]
    columns = {
        "Weight": names,
        "Before": each(flat(step.weights), number, 2),
        "Gradient by hand": each(flat(step.gradients), number, 5),
        "Gradient by PyTorch": each(flat(automatic), number, 5),
        "After": each(flat(step.new_weights), number, 3),
    }
    return table(columns)
