"""Public names that load on first use, so that reading stored results starts quickly."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def resolve(path: str) -> Any:
    """Return the object that "module:name" names.

    >>> resolve("math:sqrt")(9)
    3.0
    """
    module, name = path.split(":")
    return getattr(import_module(module), name)


def exports(package: str, **modules: str) -> Callable[[str], Any]:
    """Return a package's `__getattr__`. Each keyword gives the submodule that defines it."""

    def load(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return resolve(f"{package}.{modules[name]}:{name}")

    return load
