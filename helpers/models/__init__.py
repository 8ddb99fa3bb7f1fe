"""Unfitted scikit-learn estimators. `registry` lists those that the commands can run.

Anything that is fitted to rows belongs here, inside `fit`, where it sees training rows only.
"""

from typing import TYPE_CHECKING

from helpers.system.lazy import exports

if TYPE_CHECKING:
    from helpers.models.ledger.classifier import LedgerClassifier
    from helpers.models.pipelines import feature_forest, majority, pca_forest, preparation, stump

__all__ = ["LedgerClassifier", "feature_forest", "majority", "pca_forest", "preparation", "stump"]
__getattr__ = exports(
    __name__,
    LedgerClassifier="ledger.classifier",
    feature_forest="pipelines",
    majority="pipelines",
    pca_forest="pipelines",
    preparation="pipelines",
    stump="pipelines",
)
