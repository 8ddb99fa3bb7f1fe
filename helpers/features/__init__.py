"""The 64 features: 24 of catch22 and 40 of Kats.

The public names load on first use, so that reading the glossary imports nothing heavy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from helpers.features.extraction import extract
    from helpers.features.transformer import FeatureExtractor

__all__ = ["FeatureExtractor", "extract"]
_MODULES = {"FeatureExtractor": "transformer", "extract": "extraction"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
