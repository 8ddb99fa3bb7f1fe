"""Every check, in the order in which they are reported."""

from helpers.audit.checks import (
    duplicates,
    filtering,
    grid,
    groups,
    interpolation,
    length,
    level,
    missing,
    noise,
    order,
    padding,
    repeats,
    scale,
)

CHECKS = (
    grid.CHECK,
    repeats.CHECK,
    interpolation.CHECK,
    padding.CHECK,
    missing.CHECK,
    filtering.CHECK,
    length.CHECK,
    level.CHECK,
    scale.CHECK,
    order.CHECK,
    duplicates.CHECK,
    groups.CHECK,
    noise.CHECK,
)
