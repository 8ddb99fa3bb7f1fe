"""Made-up datasets for calibrating the audit: honest ones, and ones with a planted fault.

In an honest family the classes differ in their signal, often greatly, and are stored alike.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import ndimage, signal

from helpers.data import Dataset
from helpers.series import as_series, fill_gaps

SERIES = 100
Draw = Callable[[int], np.ndarray]  # from a class's number to one of its series
Family = Callable[[Generator], Dataset]


def build(generator: Generator, draw: Draw, counts: tuple[int, ...] = (50, 50)) -> Dataset:
    """Draw series, fill their gaps as reading a file does, and keep 70% for training."""
    codes = np.repeat(range(len(counts)), counts)
    raw = as_series([draw(code) for code in codes])
    filled = np.array([np.isnan(one).sum(axis=1) for one in raw])
    is_train = np.concatenate([generator.permutation(n) < round(0.7 * n) for n in counts])
    return Dataset(
        name="simulated",
        series=as_series([fill_gaps(one, "A series", strict=False) for one in raw]),
        labels=codes.astype(str),
        ids=np.arange(len(codes)).astype(str),
        is_train=is_train,
        channels=tuple(f"c{number}" for number in range(len(raw[0]))),
        filled=filled,
    )


def waves(generator: Generator, length: int | None = None, differ: bool = True) -> Draw:
    """Return a source of noisy waves whose period, memory and noise depend on the class."""
    length = length or int(generator.integers(60, 300))
    periods, memories, noises = generator.uniform([8, 0, 0.1], [40, 0.9, 0.8], (10, 3)).T

    def draw(code: int) -> np.ndarray:
        code *= differ
        noise = signal.lfilter([noises[code]], [1, -memories[code]], generator.normal(size=length))
        phase = generator.uniform(0, 2 * np.pi)
        return np.sin(2 * np.pi * np.arange(length) / periods[code] + phase) + noise

    return draw


def normalised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() or 1)


def printed(values: np.ndarray, digits: int) -> np.ndarray:
    return np.array([float(f"{value:.{digits}g}") for value in values])


def _counts(generator: Generator) -> Draw:
    means = 10 ** generator.uniform(-1, 2) * np.array([1, generator.uniform(1.5, 10)])
    length = generator.integers(60, 300)
    return lambda code: generator.poisson(means[code], length).astype(float)


def _eight_bit(generator: Generator) -> Draw:
    wave, gains = waves(generator), generator.permutation(generator.uniform([2, 20], [10, 90]))
    return lambda code: np.clip((128 + gains[code] * wave(code)).round(), 0, 255)


def _on_off(generator: Generator) -> Draw:
    rates, heights = 10 ** generator.uniform(-1.7, -0.5, 2), generator.uniform(1, 9, 2)
    length, noise = generator.integers(60, 300), generator.choice([0, 0.1])

    def draw(code: int) -> np.ndarray:
        on = (generator.integers(2) + np.cumsum(generator.random(length) < rates[code])) % 2
        return on * (heights[code] + generator.normal(0, noise, length))

    return draw


def continuous(generator: Generator) -> Dataset:
    return build(generator, waves(generator))


def counts(generator: Generator) -> Dataset:
    return build(generator, _counts(generator))


def smooth(generator: Generator) -> Dataset:
    times, noise = np.arange(generator.integers(60, 300)), 10 ** generator.uniform(-3, -1)
    periods = generator.uniform(20, 100, 2)

    def draw(code: int) -> np.ndarray:
        wave = np.sin(2 * np.pi * (times / periods[code] + generator.random()))
        return wave + generator.normal(0, noise, len(times))

    return build(generator, draw)


def rounded(generator: Generator) -> Dataset:
    wave, gains = waves(generator), 10 ** generator.uniform(-0.5, 1.5, 2)
    decimals = generator.integers(0, 5)
    return build(generator, lambda code: (gains[code] * wave(code)).round(decimals))


def significant_digits(generator: Generator) -> Dataset:
    wave, levels = waves(generator), 10 ** generator.uniform(0, 3, 2)
    digits = int(generator.integers(3, 8))
    return build(generator, lambda code: printed(levels[code] * (1 + wave(code) / 5), digits))


def on_off(generator: Generator) -> Dataset:
    return build(generator, _on_off(generator))


def eight_bit(generator: Generator) -> Dataset:
    return build(generator, _eight_bit(generator))


def clipped(generator: Generator) -> Dataset:
    wave, gains = waves(generator), generator.uniform([0.2, 1], [0.6, 4])
    low = generator.choice([-1, 0])
    return build(generator, lambda code: np.clip(gains[code] * wave(code), low, 1))


def normalised_grids(generator: Generator) -> Dataset:
    draw = (_counts, _eight_bit)[generator.integers(2)](generator)
    decimals = generator.choice([4, 6, 8, 15])
    return build(generator, lambda code: normalised(draw(code)).round(decimals))


def stored_twice(generator: Generator) -> Dataset:
    """Series were written with few digits, perhaps normalised, and written again."""
    wave, digits = waves(generator, int(generator.integers(80, 800))), int(generator.integers(3, 6))
    widths, levels = generator.integers(1, 30, 2), generator.uniform(0, 3, 2)
    gains, rescaled = 10 ** generator.uniform(-2, 1, 2), generator.integers(2)

    def draw(code: int) -> np.ndarray:
        values = gains[code] * (levels[code] + ndimage.gaussian_filter1d(wave(code), widths[code]))
        if rescaled:
            return printed(normalised(printed(values, digits)), 8)
        return printed(((values * 328).round() / 327.68).round(6).astype(np.float32), 8)

    return build(generator, draw)


def all_stretched(generator: Generator) -> Dataset:
    wave, decimals = waves(generator, 100), generator.choice([3, 4, 6, 15])
    times = np.linspace(0, 99, generator.integers(105, 300))
    return build(generator, lambda code: np.interp(times, range(100), wave(code)).round(decimals))


def gaps_and_lengths(generator: Generator) -> Dataset:
    draw = (waves, _counts, _eight_bit)[generator.integers(3)](generator)
    rate, shares = 10 ** generator.uniform(-2.5, -1), generator.uniform(0.3, 1, 2)

    def patchy(code: int) -> np.ndarray:
        values = draw(code)
        values = values[: int(len(values) * shares[code] * generator.uniform(0.7, 1))]
        return np.where(generator.random(len(values)) < rate, np.nan, values)

    return build(generator, patchy)


def _any_signal(generator: Generator) -> Draw:
    return (waves, _counts, _eight_bit, _on_off)[generator.integers(4)](generator)


def small(generator: Generator) -> Dataset:
    return build(generator, _any_signal(generator), tuple(generator.integers(4, 16, 2)))


def unbalanced(generator: Generator) -> Dataset:
    return build(generator, _any_signal(generator), (190, 10))


def many_channels(generator: Generator) -> Dataset:
    sources = [_any_signal(generator) for _ in range(12)]
    return build(generator, lambda code: np.array([draw(code)[:60] for draw in sources]))


def mixed_loggers(generator: Generator) -> Dataset:
    """Each of 12 machines has one class, and a logger that rounds or not, at random."""
    wave, rounds = waves(generator), iter(np.repeat(generator.random(12) < 0.5, 10))
    dataset = build(generator, lambda code: wave(code).round(1 if next(rounds) else 8), (60, 60))
    machines = np.arange(120) // 10
    return replace(dataset, groups=machines.astype(str), is_train=machines % 3 > 0)


HONEST: dict[str, Family] = {
    "Continuous": continuous,
    "Smooth": smooth,
    "Counts": counts,
    "Rounded": rounded,
    "Significant digits": significant_digits,
    "On/off": on_off,
    "8-bit": eight_bit,
    "Clipped": clipped,
    "Normalised grids": normalised_grids,
    "Stored twice": stored_twice,
    "All stretched": all_stretched,
    "Gaps, unequal lengths": gaps_and_lengths,
    "Small": small,
    "Unbalanced": unbalanced,
    "Twelve channels": many_channels,
    "Mixed loggers": mixed_loggers,
}


def _planted(generator: Generator, fault: Callable[[np.ndarray], np.ndarray]) -> Dataset:
    """Give one class a fault and nothing else, sometimes in one channel of three."""
    wave, first = waves(generator, differ=False), int(generator.choice([50, 50, 80]))
    decimals, extra = generator.choice([4, 6, 15]), generator.choice([0, 0, 2])

    def draw(code: int) -> np.ndarray:
        values = fault(wave(0)) if code else wave(0)
        others = [wave(0)[: len(values)] for _ in range(extra)]
        return np.array([*others, values]).round(decimals)

    return build(generator, draw, (first, SERIES - first))


def coarser_grid(generator: Generator) -> Dataset:
    step, kind = 10 ** generator.uniform(-2, -0.5), generator.integers(3)
    if kind == 0:
        return _planted(generator, lambda values: (values / step).round() * step)
    wave = waves(generator, differ=False)
    if kind == 1:  # Two grids.
        steps = step / generator.choice([2, 4, 10]), step
        return build(generator, lambda code: (wave(0) / steps[code]).round() * steps[code])
    return build(
        generator,
        lambda code: printed(normalised((wave(0) / step).round() if code else wave(0)), 8),
    )


def held_values(generator: Generator) -> Dataset:
    rate = generator.uniform(0.03, 0.5)

    def hold(values: np.ndarray) -> np.ndarray:
        fresh = generator.random(len(values)) > rate
        return values[np.maximum.accumulate(np.arange(len(values)) * fresh)]

    return _planted(generator, hold)


def straight_lines(generator: Generator) -> Dataset:
    factor = generator.choice([2, 3, generator.uniform(1.25, 2), generator.uniform(2, 5)])

    def stretch(values: np.ndarray) -> np.ndarray:
        times = np.arange(len(values))
        return np.interp(np.linspace(0, round(len(values) / factor), len(values)), times, values)

    return _planted(generator, stretch)


def padded(generator: Generator) -> Dataset:
    most, mode = generator.uniform(0.1, 0.4), generator.choice(["constant", "edge"])
    side = generator.permutation([0, 1])

    def pad(values: np.ndarray) -> np.ndarray:
        cut = int(len(values) * most * generator.uniform(0.5, 1))
        return np.pad(values[cut:], tuple(cut * side), mode)

    return _planted(generator, pad)


def dropouts(generator: Generator) -> Dataset:
    rate = generator.uniform(0.02, 0.15)
    return _planted(generator, lambda x: np.where(generator.random(len(x)) < rate, np.nan, x))


def upsampled(generator: Generator) -> Dataset:
    factor = generator.uniform(1.5, 3)
    return _planted(generator, lambda x: signal.resample(x[: int(len(x) / factor)], len(x)))


def shorter(generator: Generator) -> Dataset:
    kept = generator.uniform(0.5, 0.95)
    return _planted(generator, lambda values: values[: int(len(values) * kept)])


def offset(generator: Generator) -> Dataset:
    shift = generator.uniform(3, 10)
    return _planted(generator, lambda values: values + shift * values.std())


def amplified(generator: Generator) -> Dataset:
    gain = generator.uniform(3, 10)
    return _planted(generator, lambda values: values * gain)


def orderless(generator: Generator) -> Dataset:
    length = generator.integers(100, 300)
    sources = generator.uniform, generator.exponential
    return build(generator, lambda code: normalised(sources[code](size=length)))


def copied(generator: Generator) -> Dataset:
    dataset, jitter = build(generator, waves(generator, differ=False)), generator.uniform(0, 0.02)
    series, share = dataset.series.copy(), generator.uniform(0.3, 1)
    for row in np.flatnonzero(~dataset.is_train & (generator.random(SERIES) < share)):
        source = generator.choice(
            series[dataset.is_train & (dataset.labels == dataset.labels[row])]
        )
        series[row] = source + generator.normal(0, jitter, source.shape)
    return replace(dataset, series=series)


def overlapping(generator: Generator) -> Dataset:
    logs, step = [waves(generator, 4000)(0) for _ in range(2)], generator.integers(10, 60)
    starts = iter(np.arange(SERIES) % 50 * step)
    return build(generator, lambda code: logs[code][next(starts) :][:100])


def subjects(generator: Generator) -> Dataset:
    """Each of 20 subjects has a signal of its own and an arbitrary label."""
    sources = [waves(generator, 100, differ=False) for _ in range(20)]
    scales, whose = generator.uniform(0.5, 3, (20, 2)), np.arange(SERIES) // 5
    draws = (scales[one, 0] * sources[one](0) + scales[one, 1] for one in whose)
    dataset = build(generator, lambda code: next(draws))
    return replace(dataset, attributes={"operator": whose.astype(str)})


# Each under the name of the check that should find it.
PLANTED: dict[str, Family] = {
    "grid": coarser_grid,
    "repeats": held_values,
    "interpolation": straight_lines,
    "padding": padded,
    "missing": dropouts,
    "filtering": upsampled,
    "length": shorter,
    "level": offset,
    "scale": amplified,
    "order": orderless,
    "duplicates": lambda generator: (copied, overlapping)[generator.integers(2)](generator),
    "groups": subjects,
}
