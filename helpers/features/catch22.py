"""The 24 catch22 features, from pycatch22."""

from collections.abc import Iterator

import numpy as np
import pycatch22

from helpers.features.glossary import names_from

NAMES = names_from("catch22")
DEGREES = {"DN_Mean": 1, "DN_Spread_Std": 1}
FUNCTIONS = {name: getattr(pycatch22, name) for name in NAMES}


def of_constant(value: float, n: int) -> dict[str, float]:
    """The other 22 standardise the series, so pycatch22's numbers for them are arbitrary."""
    return {"DN_Mean": value, "DN_Spread_Std": 0.0}


def of_rows(block: np.ndarray) -> Iterator[dict[str, float]]:
    """Yield the features of each row. Rows vary, and their largest values are about 1."""
    for x in block:
        values = x.tolist()
        yield {name: function(values) for name, function in FUNCTIONS.items()}
