"""Python's garbage collector, set for a process that imports large libraries."""

import atexit
import gc


def collect_less_often() -> None:
    """By default, a third of the time to import them goes on searching their objects."""
    gc.set_threshold(5000, 10, 100)
    atexit.register(gc.freeze)  # Leaving would search them all again.
