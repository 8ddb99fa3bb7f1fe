"""The 40 features of Kats 0.2.0, written from their definitions."""

from collections.abc import Iterator

import numpy as np

from helpers.features.fourier import lagged_products, power_spectrum
from helpers.features.glossary import names_from
from helpers.features.kats import descriptive, smoothing, stl

NAMES = names_from("Kats")
# The power of the series' unit that a feature carries. The others are free of scale.
DEGREES = {
    "mean": 1,
    "var": 2,
    "lumpiness": 4,
    "stability": 2,
    "std1st_der": 1,
    "histogram_mode": 1,
    "spikiness": 4,
    "level_shift_size": 1,
}


def of_constant(value: float, n: int) -> dict[str, float]:
    """Return the features that a constant series has."""
    return dict.fromkeys([*DEGREES, "hurst", "crossing_points", "binarize_mean"], 0.0) | {
        "length": n,
        "mean": value,
        "histogram_mode": value,
        "flat_spots": descriptive.flat_spots(np.zeros(n)),
        "level_shift_size": descriptive.level_shift(np.zeros(n))[1],
    }


def of_rows(block: np.ndarray) -> Iterator[dict[str, float]]:
    """Yield the features of each row. Rows vary, and their largest values are about 1."""
    n = block.shape[1]
    # Summed in order, so that a value equal to the mean falls on the same side as in Kats.
    means = block.cumsum(axis=1)[:, -1] / n
    centred = block - means[:, None]
    shares_above = (centred > 0).sum(axis=1) / n
    ordered = np.sort(block, axis=1)
    medians = (ordered[:, (n - 1) // 2] + ordered[:, n // 2]) / 2
    power, products = power_spectrum(centred, n), np.ascontiguousarray(lagged_products(centred))
    trends, seasons = stl.decompose(centred)
    for i, x in enumerate(block):
        f: dict[str, float] = {"length": n, "var": descriptive.moments(x)[1]}
        f["mean"], f["binarize_mean"] = means[i], shares_above[i]
        f["entropy"] = descriptive.entropy(power[i], n)
        f["lumpiness"], f["stability"] = descriptive.lumpiness_and_stability(x)
        f["flat_spots"] = descriptive.flat_spots(x)
        f["hurst"] = descriptive.hurst(x)
        f["std1st_der"] = descriptive.gradient_spread(x)
        f["crossing_points"] = descriptive.crossing_points(x, medians[i])
        f["heterogeneity"] = descriptive.heterogeneity(x)
        f["histogram_mode"] = descriptive.histogram_mode(x, ordered[i, 0], ordered[i, -1])
        f["level_shift_idx"], f["level_shift_size"] = descriptive.level_shift(x)
        f["firstmin_ac"], f["firstzero_ac"] = descriptive.first_lags(products[i])
        f["trend_strength"], f["seasonality_strength"], f["spikiness"], f["peak"], f["trough"] = (
            descriptive.stl_features(centred[i], trends[i], seasons[i])
        )

        steps = x[1:] - x[:-1]
        f["y_acf1"], f["y_acf5"], f["y_pacf5"], f["seas_acf1"], f["seas_pacf1"] = (
            descriptive.correlations(x)
        )
        f["diff1y_acf1"], f["diff1y_acf5"], f["diff1y_pacf5"], *_ = descriptive.correlations(steps)
        f["diff2y_acf1"], f["diff2y_acf5"], f["diff2y_pacf5"], *_ = descriptive.correlations(
            steps[1:] - steps[:-1]
        )

        residuals, f["linearity"] = descriptive.line_residuals(x)
        if descriptive.moments(residuals)[1] > descriptive.ROUNDING:
            f["unitroot_kpss"] = descriptive.kpss(residuals)
            f["holt_alpha"], f["holt_beta"] = smoothing.holt(residuals)
        if ordered[i, 0] > 0:
            f["hw_alpha"], f["hw_beta"], f["hw_gamma"] = smoothing.holt_winters(x, stl.PERIOD)
        yield f
