"""What each of the 64 features is, in the order of the table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Feature:
    source: str  # "catch22" or "Kats"
    name: str  # as its source spells it
    title: str  # short enough for a figure
    family: str
    meaning: str
    moment: int = 0  # 1 for the means and the SD, 2 for the variance
    channel: str | None = None  # as a column names it, which it does only among several


LEVEL = "level and size"
HISTOGRAM = "histogram"
AUTOCORRELATION = "autocorrelation"
SEASON = "spectrum and season"
STEPS = "steps and runs"
TREND = "trend and drift"
SCALING = "scaling"
FORECASTING = "forecasting"

# fmt: off
_CATCH22: list[tuple[str, str, str, str]] = [
    ("DN_HistogramMode_5", "mode (5 bins)", HISTOGRAM,
     "The centre of the fullest of 5 equal bins of the standardised values."),
    ("DN_HistogramMode_10", "mode (10 bins)", HISTOGRAM,
     "The centre of the fullest of 10 equal bins of the standardised values."),
    ("CO_f1ecac", "autocorr. decay time", AUTOCORRELATION,
     "The lag at which the autocorrelation first falls to 1/e, about 0.37."),
    ("CO_FirstMin_ac", "autocorr. minimum (catch22)", AUTOCORRELATION,
     "The first lag whose autocorrelation is below that of both neighbouring lags."),
    ("CO_HistogramAMI_even_2_5", "mutual information, lag 2", AUTOCORRELATION,
     "How much a value tells about the one two steps later, once values are put into 5 bins."),
    ("CO_trev_1_num", "time asymmetry", STEPS,
     "The mean cubed step of the standardised series, which is positive when rises are "
     "sharper than falls."),
    ("MD_hrv_classic_pnn40", "large-step share", STEPS,
     "The share of steps larger than 0.04 standard deviations of the series."),
    ("SB_BinaryStats_mean_longstretch1", "longest run above mean", STEPS,
     "The length of the longest stretch that stays above the mean."),
    ("SB_TransitionMatrix_3ac_sumdiagcov", "transition unevenness", STEPS,
     "How unevenly the series moves among low, middle and high values when it is sampled at "
     "the lag where its autocorrelation first reaches zero."),
    ("PD_PeriodicityWang_th0_01", "period", AUTOCORRELATION,
     "The position of the first clear peak in the autocorrelation once a smooth trend is "
     "removed, or 0 if there is none."),
    ("CO_Embed2_Dist_tau_d_expfit_meandiff", "embedding-distance misfit", AUTOCORRELATION,
     "How far the distances between successive points, in a plot of the series against a "
     "delayed copy, are from an exponential distribution."),
    ("IN_AutoMutualInfoStats_40_gaussian_fmmi", "mutual-information minimum", AUTOCORRELATION,
     "The first lag, up to 40, at which the linear dependence between the series and its "
     "delayed copy reaches a minimum."),
    ("FC_LocalSimple_mean1_tauresrat", "memory after differencing", AUTOCORRELATION,
     "The lag at which the steps' autocorrelation first reaches zero, divided by the same lag "
     "for the series."),
    ("DN_OutlierInclude_p_001_mdrmd", "timing of highs", TREND,
     "Where unusually high values tend to fall, from -1 at the start to 1 at the end."),
    ("DN_OutlierInclude_n_001_mdrmd", "timing of lows", TREND,
     "Where unusually low values tend to fall, from -1 at the start to 1 at the end."),
    ("SP_Summaries_welch_rect_area_5_1", "low-frequency power", SEASON,
     "The power of the standardised series in the lowest fifth of the frequencies."),
    ("SB_BinaryStats_diff_longstretch0", "longest fall", STEPS,
     "The length of the longest stretch in which every step goes down."),
    ("SB_MotifThree_quantile_hh", "symbolic entropy", STEPS,
     "How unpredictable pairs of neighbouring values are when each is coded as low, middle "
     "or high."),
    ("SC_FluctAnal_2_rsrangefit_50_1_logi_prop_r1", "scaling break (range)", SCALING,
     "The share of time scales that come before a change in how fast the range of the "
     "detrended running sum grows with the window."),
    ("SC_FluctAnal_2_dfa_50_1_2_logi_prop_r1", "scaling break (DFA)", SCALING,
     "The share of time scales that come before a change in how fast the typical size of the "
     "detrended running sum grows with the window."),
    ("SP_Summaries_welch_rect_centroid", "median frequency", SEASON,
     "The frequency, in radians a step, below which half of the power lies."),
    ("FC_LocalSimple_mean3_stderr", "3-point forecast error", FORECASTING,
     "The spread of the errors when each standardised value is forecast by the mean of the "
     "three before it."),
    ("DN_Mean", "mean (catch22)", LEVEL, "The average of the values."),
    ("DN_Spread_Std", "standard deviation", LEVEL,
     "The typical distance of the values from their mean."),
]

_KATS: list[tuple[str, str, str, str]] = [
    ("length", "length", LEVEL, "The number of values."),
    ("mean", "mean (Kats)", LEVEL, "The average of the values, the same as catch22's."),
    ("var", "variance", LEVEL, "The average squared distance of the values from their mean."),
    ("entropy", "spectral entropy", SEASON,
     "How evenly power is spread over frequencies, from 0 for a pure tone to near 1 for noise."),
    ("lumpiness", "lumpiness", TREND,
     "How much the variance differs among chunks of up to 20 values."),
    ("stability", "variance of chunk means", TREND,
     "How much the mean differs among chunks of up to 20 values."),
    ("flat_spots", "flat spots", STEPS,
     "The longest run of exactly equal values inside any one tenth of the series."),
    ("hurst", "Hurst exponent", SCALING,
     "How fast differences grow with the gap between two values, near 0 for noise and 0.5 for "
     "a random walk."),
    ("std1st_der", "spread of slopes", STEPS, "The standard deviation of the local slope."),
    ("crossing_points", "median crossings", STEPS,
     "The number of times that the series crosses its median."),
    ("binarize_mean", "share above mean", HISTOGRAM, "The share of values above the mean."),
    ("unitroot_kpss", "wandering (KPSS)", TREND,
     "The KPSS statistic, which is large when the series strays from a straight line for long "
     "spells."),
    ("heterogeneity", "volatility clustering", AUTOCORRELATION,
     "Engle's ARCH statistic, which is large when recent squared values predict the next one."),
    ("histogram_mode", "mode (raw values)", HISTOGRAM,
     "The left edge of the fullest of 10 equal bins of the values."),
    ("linearity", "linearity", TREND,
     "The share of the variance that a straight line through time explains."),
    ("trend_strength", "trend strength", TREND,
     "The share of the variance that a smooth trend explains once a 7-step season is removed."),
    ("seasonality_strength", "season strength", SEASON,
     "The share of the variance that a 7-step season explains once the trend is removed."),
    ("spikiness", "spikiness", STEPS,
     "How much the variance left after removing trend and season depends on single values."),
    ("peak", "season peak", SEASON,
     "The position, from 0 to 6, of the highest point of the first 7-step season."),
    ("trough", "season trough", SEASON,
     "The position, from 0 to 6, of the lowest point of the first 7-step season."),
    ("level_shift_idx", "level-shift position", TREND,
     "Where the 20-point rolling mean changes most in one step."),
    ("level_shift_size", "level-shift size", TREND,
     "The largest one-step change in the 20-point rolling mean."),
    ("y_acf1", "autocorr. lag 1", AUTOCORRELATION,
     "The correlation between each value and the next."),
    ("y_acf5", "autocorr. lags 1-5", AUTOCORRELATION,
     "The sum of the squared autocorrelations at lags 1 to 5."),
    ("diff1y_acf1", "step autocorr. lag 1", AUTOCORRELATION,
     "The correlation between each step and the next."),
    ("diff1y_acf5", "step autocorr. lags 1-5", AUTOCORRELATION,
     "The sum of the steps' squared autocorrelations at lags 1 to 5."),
    ("diff2y_acf1", "curvature autocorr. lag 1", AUTOCORRELATION,
     "The correlation between each change of step and the next."),
    ("diff2y_acf5", "curvature autocorr. lags 1-5", AUTOCORRELATION,
     "The sum of the squared autocorrelations of the changes of step at lags 1 to 5."),
    ("y_pacf5", "partial autocorr. lags 1-5", AUTOCORRELATION,
     "The sum of the squared partial autocorrelations at lags 1 to 5, each of which measures "
     "what its lag adds to the shorter ones."),
    ("diff1y_pacf5", "step partial autocorr.", AUTOCORRELATION,
     "The sum of the steps' squared partial autocorrelations at lags 1 to 5."),
    ("diff2y_pacf5", "curvature partial autocorr.", AUTOCORRELATION,
     "The sum of the squared partial autocorrelations of the changes of step at lags 1 to 5."),
    ("seas_acf1", "autocorr. lag 7", AUTOCORRELATION,
     "The correlation between values 7 steps apart."),
    ("seas_pacf1", "partial autocorr. lag 7", AUTOCORRELATION,
     "The correlation between values 7 steps apart that the values between do not explain."),
    ("firstmin_ac", "autocorr. minimum (Kats)", AUTOCORRELATION,
     "The first lag at which the autocorrelation stops falling."),
    ("firstzero_ac", "autocorr. zero crossing", AUTOCORRELATION,
     "The first lag, from 2 on, at which the autocorrelation turns from positive to negative."),
    ("holt_alpha", "level smoothing", FORECASTING,
     "How quickly the best level-and-trend forecast (Holt's) updates its level, from 0 to 1."),
    ("holt_beta", "trend smoothing", FORECASTING,
     "How quickly the best level-and-trend forecast (Holt's) updates its trend, from 0 to 1."),
    ("hw_alpha", "Holt-Winters level", FORECASTING,
     "How quickly the best seasonal forecast (Holt-Winters) of a positive series updates its "
     "level."),
    ("hw_beta", "Holt-Winters trend", FORECASTING,
     "How quickly the best seasonal forecast (Holt-Winters) of a positive series updates its "
     "trend."),
    ("hw_gamma", "Holt-Winters season", FORECASTING,
     "How quickly the best seasonal forecast (Holt-Winters) of a positive series updates its "
     "7-step season."),
]
# fmt: on

_MOMENTS = {"DN_Mean": 1, "DN_Spread_Std": 1, "mean": 1, "var": 2}

GLOSSARY: dict[str, Feature] = {
    f"{source.lower()}__{name}": Feature(
        source, name, title, family, meaning, _MOMENTS.get(name, 0)
    )
    for source, entries in (("catch22", _CATCH22), ("Kats", _KATS))
    for name, title, family, meaning in entries
}


def names_from(source: str) -> list[str]:
    return [feature.name for feature in GLOSSARY.values() if feature.source == source]


def column_name(feature: str, channel: str | None) -> str:
    return feature if channel is None else f"{feature}__{channel}"


def columns(channels: Sequence[str], source: str | None = None) -> list[str]:
    """Name the feature table's columns, or those of one source."""
    features = [key for key, entry in GLOSSARY.items() if source in (None, entry.source)]
    suffixes = [None] if len(channels) == 1 else channels
    return [column_name(feature, channel) for channel in suffixes for feature in features]


def parse(column: str) -> tuple[str, str | None]:
    """Undo `column_name`."""
    parts = column.split("__", 2)
    return "__".join(parts[:2]), parts[2] if parts[2:] else None


def describe(column: str) -> Feature:
    """Return the entry for a column of the feature table, with or without a channel.

    >>> describe("kats__flat_spots__pressure").title
    'flat spots (pressure)'
    """
    key, channel = parse(column)
    feature = GLOSSARY[key]
    if channel is None:
        return feature
    return replace(feature, title=f"{feature.title} ({channel})", channel=channel)
