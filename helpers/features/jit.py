"""Numba compilation, cached outside the installation.

Numba's cache notices edits to a kernel's own file only, so a kernel never calls one
from another file.
"""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_path


def kernel(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """Compile on first call. Division by zero gives NaN or infinity, as in NumPy."""
    configured = numba.config.CACHE_DIR  # NUMBA_CACHE_DIR
    folder = Path(configured or user_cache_path("featurebook") / "numba")
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    numba.config.CACHE_DIR = str(folder)
    try:
        # Given a folder that it cannot write to, Numba would write beside the source.
        cache = os.access(folder, os.W_OK)
        compiled = numba.njit(
            function, cache=cache, error_model="numpy", no_cfunc_wrapper=True, **options
        )
        if cache and not numba.config.DISABLE_JIT:
            compiled._cache.save_overload = _if_room(compiled._cache.save_overload)
        return compiled
    finally:
        numba.config.CACHE_DIR = configured


def _if_room(save: Callable[..., None]) -> Callable[..., None]:
    """On a full disk Numba would fail the call, though the kernel is compiled and ready."""

    def attempt(*arguments: Any) -> None:
        with contextlib.suppress(OSError):
            save(*arguments)

    return attempt


def summing_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel whose sums may be reordered, so that they vectorise. NaN keeps its meaning."""
    return kernel(function, fastmath={"reassoc", "contract"})
