"""Pieces of the audit's plain-text sentences."""

from collections.abc import Sequence


def joined(items: Sequence[str]) -> str:
    """Join items as "a, b and c".

    >>> joined(["a", "b", "c"]), joined(["a"]), joined([])
    ('a, b and c', 'a', '')
    """
    return " and ".join(part for part in (", ".join(items[:-1]), *items[-1:]) if part)


def share(value: float) -> str:
    """Format a share in whole percent, without rounding it to all or none.

    >>> share(0.5), share(0.999), share(0.001), share(1), share(0)
    ('50%', 'over 99%', 'under 1%', 'all', 'none')
    """
    if value in (0, 1):
        return "all" if value else "none"
    return "over 99%" if value > 0.99 else "under 1%" if value < 0.01 else f"{value:.0%}"
