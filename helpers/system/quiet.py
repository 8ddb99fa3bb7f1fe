"""Libraries' warnings that do not apply here."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def about_many_classes() -> Iterator[None]:
    """With under two rows a class, scikit-learn warns that the classes may be measurements."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes is greater than 50%")
        yield
