"""Small neural networks on raw series. Importing this loads neither PyTorch nor scikit-learn."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from helpers.neural.classifier import NetworkClassifier

__all__ = ["NetworkClassifier"]


def __getattr__(name: str) -> Any:
    if name == "NetworkClassifier":
        from helpers.neural.classifier import NetworkClassifier

        return NetworkClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
