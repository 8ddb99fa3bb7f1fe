"""Small pieces of the report's sentences."""

import html
import textwrap

from helpers import prose
from helpers.data.partition import RUNS
from helpers.prose import Markdown
from helpers.report.findings import Findings
from helpers.report.intervals import Estimate
from helpers.report.limits import LONGEST_NAME


def passage(*sentences: str) -> Markdown:
    """Join the sentences that are not empty."""
    return Markdown(" ".join(filter(None, sentences)) or prose.NOTHING)


def plain(markdown: str) -> str:
    """Return a passage for the terminal. A user's own asterisks are escaped, so they stay."""
    bare = html.unescape(markdown.replace("*", "").replace("`", ""))
    return textwrap.fill(bare.replace("\u2060", ""), 100)


def clipped(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 11]}…{name[-10:]}"


def class_name(found: Findings, label: str) -> Markdown:
    return Markdown(f"*{prose.class_name(clipped(found.name(label)))}*")


def ledger_name(model: str) -> str:
    return "short ledger" if model == "short_ledger" else "full ledger"


def share(value: float) -> str:
    """Give one decimal, or more where that would round up to 100%.

    >>> share(0.9851), share(0.99996), share(1)
    ('98.5%', '99.996%', '100%')
    """
    return prose.percent(value, 1 if value < 0.9995 else None)


def interval(score: Estimate) -> str:
    return f"{share(score.low)} to {share(round(score.high, 3))}"


def gain_interval(gain: Estimate) -> str:
    low, high = (prose.number(100 * end, 1) for end in (gain.low, gain.high))
    return f"95% interval {low} to {high}"


def points(gain: Estimate) -> str:
    return f"{100 * abs(gain.value):.1f} points"


def group_noun(found: Findings) -> str:
    """Name one group: by its column, where there is one."""
    dataset = found.dataset
    if dataset.group_column and not dataset.group_column.isdecimal():
        return f"*{prose.text(clipped(dataset.group_column))}*"
    return "unbroken run of the log" if dataset.group_source == RUNS else "group"


def n_groups(found: Findings) -> int:
    return found.predictions["group"].nunique()
