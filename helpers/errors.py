"""The one error that users are meant to read, and how their text is quoted in it."""

from collections.abc import Callable, Sequence


class InputError(ValueError):
    """A refusal. The command line prints its message, without a traceback."""


def shown(text: object) -> str:
    """Quote a user's text for a message, on one short line."""
    text = str(text)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(names: Sequence[str], show: Callable[[str], str] = shown, most: int = 12) -> str:
    """Join names for a message, counting those that would make it too long.

    >>> listed(["a", "b", "c"], most=2)
    "'a', 'b' and 1 more"
    """
    return ", ".join(map(show, names[:most])) + f" and {len(names) - most} more" * (
        len(names) > most
    )
