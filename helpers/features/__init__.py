"""The 64 features: 24 of catch22 and 40 of Kats. Each depends on its own series alone."""

from typing import TYPE_CHECKING

from helpers.system.lazy import exports

if TYPE_CHECKING:
    from helpers.features.extraction import extract
    from helpers.features.transformer import FeatureExtractor

__all__ = ["FeatureExtractor", "extract"]
__getattr__ = exports(__name__, FeatureExtractor="transformer", extract="extraction")
