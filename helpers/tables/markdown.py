"""From a data frame to a Markdown table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from helpers.prose import Markdown, text

WIDEST = 90  # Longer cells wrap.
LINE = 80


def table(columns: Mapping[str, Sequence[Any] | pd.Series | pd.Index], left: int = 1) -> Markdown:
    """Lay out headed columns. The first `left` hold words; the rest are aligned right.

    Cells are literal text unless they are `Markdown`.
    """
    cells = [[header, *column] for header, column in columns.items()]
    widths = [
        max(
            min(WIDEST, max(len(str(cell)) for cell in body or [""])),
            *map(len, header.split() or " "),
        )
        + 4
        for header, *body in cells
    ]
    # Pandoc shares out the width by the dashes, but only if the line is long.
    scale = LINE // sum(widths) + 1
    rules = [
        ":" + "-" * width * scale if position < left else "-" * width * scale + ":"
        for position, width in enumerate(widths)
    ]
    header, *rows = ([text(cell) for cell in row] for row in zip(*cells, strict=True))
    lines: list[Sequence[str]] = [header, rules, *rows]
    return Markdown("\n".join(f"| {' | '.join(line)} |" for line in lines))


def each(values: Any, write: Callable[..., str], *arguments: Any) -> list[str]:
    return [write(value, *arguments) for value in values]
