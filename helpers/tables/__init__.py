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
from helpers.tables.networks import designs, worked_step
from helpers.tables.scores import (
    MOST_CLASSES,
    accuracy_by_dataset,
    class_scores,
    event_scores,
    head_to_head,
    mean_scores,
    noise,
    paired,
)
