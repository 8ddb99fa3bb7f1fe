"""Splits, the one resample loop, and the scores of its predictions."""
