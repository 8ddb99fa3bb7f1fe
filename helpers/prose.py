"""Computed values as they read in a sentence."""

import inspect
import math
import re
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.features.glossary import describe
from helpers.models.registry import MODELS

PUBLISHED_TITLES = {"HC2": "HIVE-COTE 2", "MR-Hydra": "MultiRocket-Hydra"}
SMALL_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905
UNDEFINED = "–"
NOTHING = "[]{}"  # An empty span. A blank line would end the paragraph.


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
    # A word joiner keeps Typst from setting two hyphens as a dash.
    one_line = re.sub("(?<=-)(?=-)", "\u2060", " ".join(str(value).split()))
    return Markdown(re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", one_line))


def percent(share: float, digits: int | None = None) -> str:
    """Format a share, by default with the decimals needed to tell it from 100%.

    >>> percent(0.892), percent(0.9908), percent(0.99996), percent(1)
    ('89.2%', '99.08%', '99.996%', '100%')
    """
    if math.isnan(share):
        return UNDEFINED
    return f"{share:.{_decimals(share) if digits is None else digits}%}"


def percents(shares: Iterable[float]) -> list[str]:
    """Format a column of shares, all with the same decimals."""
    shares = list(shares)
    digits = max([1, *(_decimals(share) for share in shares if not math.isnan(share))])
    return [percent(share, digits) for share in shares]


def _decimals(share: float) -> int:
    rest = round(1 - share, 9)
    return 0 if rest == 0 else 1 if rest > 0.02 else max(2, -math.floor(math.log10(rest)) - 2)


def rounded(value: float) -> str:
    """Format a value of any size to two significant figures.

    >>> rounded(0.00324), rounded(27.8)
    ('0.0032', '28')
    """
    return np.format_float_positional(value, 2, fractional=False, trim="-")


def some_of(part: int, whole: int) -> str:
    """Say how many of a whole.

    >>> some_of(0, 30), some_of(4, 30), some_of(30, 30)
    ('none of the 30', '4 of the 30', 'all 30')
    """
    if part == whole:
        return "both" if whole == 2 else f"all {count(int(whole))}"
    return f"{number(part) if part else 'none'} of the {number(whole)}"


def tally(wins: int, ties: int, losses: int) -> str:
    """Give a record over resamples, leaving out what never happened.

    >>> tally(0, 0, 30), tally(2, 0, 28)
    ('loses on all 30', 'wins on 2 and loses on 28 of the 30')
    """
    total = wins + ties + losses
    outcomes = {"wins": wins, "ties": ties, "loses": losses}
    *first, (verb, last) = [(verb, times) for verb, times in outcomes.items() if times]
    earlier = ", ".join(f"{verb} on {times}" for verb, times in first)
    return f"{earlier}{' and ' * bool(first)}{verb} on {some_of(last, total)}"


def points(difference: float) -> str:
    """Format the size of a difference between two shares, in percentage points."""
    return f"{100 * abs(difference):.{2 if abs(difference) < 0.02 else 1}f} points"


def lead(difference: float) -> str:
    """Say where one score stands against another.

    >>> lead(-0.05), lead(0), lead(0.00001)
    ('5.0 points behind', 'level with', 'all but level with')
    """
    if round(difference, 4) == 0:
        return "all but level with" if round(difference, 9) else "level with"
    return f"{points(difference)} {'ahead of' if difference > 0 else 'behind'}"


def number(value: float, digits: int = 0) -> str:
    """Format with thousands separators and a true minus sign."""
    if math.isnan(value):
        return UNDEFINED
    return f"{round(value, digits) + 0:,.{digits}f}".replace("-", "−")


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else number(p, 3)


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


def network_name(model: str) -> str:
    """Name a network in the middle of a sentence."""
    title = model_title(model)
    return title if title.isupper() else title.lower()


def significance(test: Any) -> str:
    """Give the outcome of a row of `scores.paired`, to follow "the difference"."""
    return f"is {'' if test.significant else 'not '}significant"


def class_name(name: str) -> Markdown:
    """Name a class in a sentence, where a bare number or letter would be misread."""
    is_word = len(name) > 1 and any(character.isalpha() for character in name)
    return text(name if is_word else f"class {name}")


def model_title(name: str) -> str:
    """Return the book's name for a model; a published classifier keeps its own."""
    return MODELS[name].title if name in MODELS else PUBLISHED_TITLES.get(name, name)


def source(*functions: Any) -> Markdown:
    """Show functions' own source, so that the page cannot drift from what ran."""
    code = "\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    return Markdown(f"```python\n{code}```")


def either(condition: Any, yes: str, no: str = NOTHING) -> Markdown:
    """Choose between two wordings. Both are Markdown, so pass users' names through `text`."""
    return Markdown(yes if condition else no)
