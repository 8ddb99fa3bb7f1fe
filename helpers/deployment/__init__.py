"""A fitted ledger in use: its file, and its answers on new recordings. See docs/models.md."""

from helpers.deployment.model import Model, fit
from helpers.deployment.storage import load, save

__all__ = ["Model", "fit", "load", "save"]
