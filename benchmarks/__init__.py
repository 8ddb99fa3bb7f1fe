"""Timings beside the original tools."""
