"""Computed values as they read in a sentence."""

import inspect
import math
import re
import textwrap
from collections.abc import Iterable
from typing import Any

from helpers.features.glossary import describe

MODEL_TITLES = {
    "published": "Published protocol",
    "pca_forest": "Component forest",
    "feature_forest": "Feature forest",
    "stump": "Best single feature",
    "majority": "Majority class",
    "catch22_forest": "catch22 alone",
    "kats_forest": "Kats alone",
    "shuffled": "Shuffled labels",
    "perceptron": "Perceptron",
    "mlp": "MLP",
    "fcn": "FCN",
    "gru": "GRU",
}
SMALL_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905
UNDEFINED = "–"


class Markdown(str):
    """Text that Quarto and Jupyter show as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)


def text(value: Any) -> Markdown:
    """Return a value as literal text: no character in it can act as markup.

    >>> print(text("@a"))
    &#64;a
    """
    if isinstance(value, Markdown):
        return value
    one_line = " ".join(str(value).split())
    return Markdown(re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", one_line))


def percent(share: float, digits: int | None = None) -> str:
    """Format a share, by default with the decimals needed to tell it from 100%.

    >>> percent(0.892), percent(0.9908), percent(0.99996), percent(1)
    ('89.2%', '99.08%', '99.996%', '100%')
    """
    if math.isnan(share):
        return UNDEFINED
    if digits is None:
        rest = round(1 - share, 9)
        digits = 0 if rest == 0 else 1 if rest > 0.02 else max(2, -math.floor(math.log10(rest)) - 2)
    return f"{share:.{digits}%}"


def points(difference: float) -> str:
    """Format the size of a difference between two shares, in percentage points."""
    return f"{100 * abs(difference):.{2 if abs(difference) < 0.02 else 1}f} points"


def lead(difference: float) -> str:
    """Say where one score stands against another.

    >>> lead(-0.05), lead(0)
    ('5.0 points behind', 'level with')
    """
    if round(difference, 9) == 0:
        return "level with"
    return f"{points(difference)} {'ahead of' if difference > 0 else 'behind'}"


def number(value: float, digits: int = 0) -> str:
    """Format with thousands separators and a true minus sign."""
    if math.isnan(value):
        return UNDEFINED
    return f"{round(value, digits) + 0:,.{digits}f}".replace("-", "−")


def vector(values: Iterable[float], digits: int = 3) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def count(value: int, noun: str = "", plural: str = "") -> str:
    """Spell out a small count, and make its noun agree.

    >>> count(1, "class", "classes"), count(0, "error"), count(7164)
    ('one class', 'no errors', '7,164')
    """
    word = SMALL_NUMBERS[value] if value < len(SMALL_NUMBERS) else number(value)
    return f"{word} {noun if value == 1 else plural or noun + 's'}" if noun else word


def listing(items: Iterable[Any], most: int = 8) -> Markdown:
    """Join items as "a, b and c", counting those past `most`."""
    names = [text(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [Markdown(f"{len(names) - most + 1} others")]
    if len(names) < 2:
        return Markdown("".join(names) or "none")
    return Markdown(f"{', '.join(names[:-1])} and {names[-1]}")


def span(values: Any) -> str:
    """Give the range of some whole numbers."""
    low, high = number(min(values)), number(max(values))
    return low if low == high else f"{low} to {high}"


def features(*columns: str) -> Markdown:
    """Name features by their plain titles, in italics."""
    return listing(Markdown(f"*{text(describe(column).title)}*") for column in columns)


def model_title(name: str) -> str:
    """Return the book's name for a model; a published classifier keeps its own."""
    return MODEL_TITLES.get(name, name)


def source(code: Any) -> Markdown:
    """Show a function's own source, so that the page cannot drift from what ran."""
    return Markdown(f"```python\n{textwrap.dedent(inspect.getsource(code))}```")


def either(condition: Any, yes: str, no: str = " ") -> Markdown:
    """Choose between two wordings. Both are Markdown, so pass users' names through `text`."""
    return Markdown(yes if condition else no)
