"""Results as Matplotlib figures. Each function takes results and returns a figure."""

from helpers.plots.archive import against_rivals, cost_and_calibration
from helpers.plots.audit import close_ups, distinct_values, findings, noise
from helpers.plots.components import MOST_COMPONENTS, MOST_FEATURES, loadings, scatter, scree
from helpers.plots.counts import confusion_matrices
from helpers.plots.events import event_matrices, stream_excerpt, timeline
from helpers.plots.features import by_class, correlations
from helpers.plots.front import three_results, two_results
from helpers.plots.importance import (
    MOST_ROWS,
    feature_importances,
    matched_components,
    mean_importance,
    rank_counts,
)
from helpers.plots.ledger import evidence, ledger_features, ledger_page, snippet_match
from helpers.plots.networks import (
    activations,
    error_against_time,
    learning_curves,
)
from helpers.plots.scores import (
    accuracy_by_resample,
    benchmarks,
    error_curves,
)
from helpers.plots.series import MOST_CHANNELS, examples
from helpers.plots.style import SHOWN_CLASSES
