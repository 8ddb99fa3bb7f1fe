"""Checks that a dataset's labels cannot be read from something beside the point."""

from typing import TYPE_CHECKING

from helpers.audit.findings import CLEAR, SHORTCUT, SUSPECT, Audit, Finding
from helpers.system.lazy import exports

if TYPE_CHECKING:
    from helpers.audit.running import run_audit

__all__ = ["CLEAR", "SHORTCUT", "SUSPECT", "Audit", "Finding", "run_audit"]
__getattr__ = exports(__name__, run_audit="running")
