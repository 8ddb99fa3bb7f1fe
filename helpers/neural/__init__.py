"""Small neural networks on raw series. Importing this loads neither PyTorch nor scikit-learn."""

from typing import TYPE_CHECKING

from helpers.system.lazy import exports

if TYPE_CHECKING:
    from helpers.neural.classifier import NetworkClassifier

__all__ = ["NetworkClassifier"]
__getattr__ = exports(__name__, NetworkClassifier="classifier")
