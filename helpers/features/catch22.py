"""The 24 catch22 features, with the values of pycatch22."""

from collections.abc import Iterator

import numpy as np
import pycatch22

from helpers.features import shortcuts
from helpers.features.glossary import names_from

NAMES = names_from("catch22")
DEGREES = {"DN_Mean": 1, "DN_Spread_Std": 1}
LONG = 2000  # from here on the FFT finds the period sooner than pycatch22 does


def of_constant(value: float, n: int) -> dict[str, float]:
    """The other 22 standardise the series, so pycatch22's numbers for them are arbitrary."""
    return {"DN_Mean": value, "DN_Spread_Std": 0.0}


def of_rows(block: np.ndarray) -> Iterator[dict[str, float]]:
    """Yield the features of each row. Rows vary, and their largest values are about 1."""
    for x in block:
        values = x.tolist()
        z = (x - pycatch22.DN_Mean(values)) / pycatch22.DN_Spread_Std(values)
        known = {
            "DN_OutlierInclude_p_001_mdrmd": shortcuts.outlier_timing(z),
            "DN_OutlierInclude_n_001_mdrmd": shortcuts.outlier_timing(-z),
        }
        if len(x) >= LONG:
            known["PD_PeriodicityWang_th0_01"] = shortcuts.periodicity(z)
        yield known | {
            name: getattr(pycatch22, name)(values) for name in NAMES if name not in known
        }
