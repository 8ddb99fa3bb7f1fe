"""A dataset, its splits, and the stored results of experiments on them."""

from helpers.study.study import Study

__all__ = ["Study"]
