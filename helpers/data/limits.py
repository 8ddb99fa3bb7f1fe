"""How much data is accepted."""

from helpers.errors import InputError

MOST = {
    "bytes": 2_000_000_000,  # Arrow addresses text with 32 bits
    "cells": 100_000_000,
    "series": 2_000_000,
    "points in one series": 2_000_000,  # the features' memory grows with it
    "channels": 2_000,
    "classes": 1_000,
}


def check_limit(what: str, count: int, source: str = "") -> None:
    if count > MOST[what]:
        where = f"{source}: " if source else ""
        raise InputError(f"{where}{count:,} {what}; the limit is {MOST[what]:,}.")
