"""Which of the package's source a result depends on, so that an edit recomputes only that."""

import ast
import functools
import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Values from these enter a key themselves: the data's checksum, settings, a model's entry.
KEYED_BY_VALUE = ("helpers.data", "helpers.settings", "helpers.models.registry")


@functools.cache
def snapshot() -> dict[str, tuple[Path, bytes]]:
    """Return each module's file and source, as this process first saw them."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        found[".".join(parts).removesuffix(".__init__")] = path, path.read_bytes()
    return found


@functools.cache
def reachable(modules: tuple[str, ...]) -> tuple[str, ...]:
    """Return these modules and all of the package's that they import, however indirectly."""
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and not module.startswith(KEYED_BY_VALUE):
            found.add(module)
            waiting += _imports(module)
    return tuple(sorted(found))


@functools.cache
def checksum(modules: tuple[str, ...]) -> str:
    digest = hashlib.sha256()
    for module in reachable(modules):
        digest.update(snapshot()[module][1].replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def edited(modules: tuple[str, ...]) -> bool:
    """Say whether any of that source has changed since the snapshot."""
    files = (snapshot()[module] for module in reachable(modules))
    return any(not path.is_file() or path.read_bytes() != source for path, source in files)


@functools.cache
def _imports(module: str) -> list[str]:
    """Imports inside functions count too. The linter rules out relative ones."""
    names = []
    for node in ast.walk(ast.parse(snapshot()[module][1])):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            names += [name if name in snapshot() else str(node.module) for name in inner]
    return [name for name in names if name in snapshot()]
