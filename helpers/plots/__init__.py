"""Results as Matplotlib figures. Each function takes results and returns a figure."""

from helpers.plots.components import MOST_COMPONENTS, MOST_FEATURES, loadings, scatter, scree
from helpers.plots.counts import confusion_matrices
from helpers.plots.events import event_matrices, stream_excerpt, timeline
from helpers.plots.features import by_class, correlations, screen
from helpers.plots.importance import (
    MOST_ROWS,
    feature_importances,
    matched_components,
    mean_importance,
    rank_counts,
)
from helpers.plots.ledger import evidence, ledger_features, ledger_page, snippet_match
from helpers.plots.networks import (
    MAPPED_CLASSES,
    activation_maps,
    activations,
    error_against_time,
    learning_curves,
)
from helpers.plots.scores import (
    accuracy_by_resample,
    against_rivals,
    benchmarks,
    component_curve,
    noise,
)
from helpers.plots.series import close_ups, examples, extremes
from helpers.plots.style import SHOWN_CLASSES
