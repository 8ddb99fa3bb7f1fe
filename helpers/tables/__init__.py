"""Results as Markdown tables. Labels and names in them are always literal text."""

from helpers.tables.audit import checks, findings, imitations
from helpers.tables.description import (
    claims,
    class_counts,
    component_leaders,
    facts,
    glossary,
    original_benchmarks,
    redundancy,
)
from helpers.tables.ledger import itemised, reliability, with_noise
from helpers.tables.networks import designs, worked_step
from helpers.tables.scores import (
    MOST_CLASSES,
    accuracy_by_dataset,
    class_scores,
    event_scores,
    mean_scores,
    noise,
    paired,
    standings,
)
