"""The one store of computed results. It can be deleted at any time."""

import functools
import hashlib
import os
import pickle
import platform
import sys
import time
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from helpers.study import sources
from helpers.system.files import replacing

LIBRARIES = (
    "numpy",
    "pandas",
    "scipy",
    "numba",
    "scikit-learn",
    "scikit-learn-intelex",
    "pycatch22",
    "torch",
)
CHECKSUM_BYTES = 32


def library_versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    """Return the version of Python and of each of these libraries that is installed."""
    versions = {"python": platform.python_version()}
    for name in names:
        for distribution in metadata.distributions(name=name):
            versions.setdefault(name, distribution.version)
    return versions


@functools.cache
def _platform() -> str:
    return repr((library_versions(), platform.machine()))


class Key(NamedTuple):
    """All that a result depends on, apart from the libraries."""

    facts: tuple[Any, ...] = ()  # compared by their repr
    code: tuple[str, ...] = ()  # modules, which stand for all that they import too

    def including(self, *others: "Key") -> "Key":
        code = {module for key in (self, *others) for module in key.code}
        return Key((self.facts, *(key.facts for key in others)), tuple(sorted(code)))

    def digest(self) -> str:
        everything = self.facts, sources.checksum(self.code), _platform()
        return hashlib.sha256(repr(everything).encode()).hexdigest()


class Entry(NamedTuple):
    value: Any
    seconds: float  # that computing it took


class Cache:
    """Pickles in a folder, kept in memory once read. Pickling the cache takes those along."""

    def __init__(self, folder: Path | None = None) -> None:
        default = platformdirs.user_cache_path("featurebook") / "results"
        self.folder = Path(folder or os.environ.get("FEATUREBOOK_CACHE") or default).absolute()
        self._entries: dict[str, Entry] = {}
        self._writable = True
        sources.snapshot()

    def read(self, key: Key) -> Entry | None:
        """Return the entry, or None if it is absent or damaged."""
        name = key.digest()
        if name not in self._entries:
            try:
                content = self._path(name).read_bytes()
            except OSError:
                return None
            checksum, payload = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() != checksum:
                return None
            self._entries[name] = pickle.loads(payload)
        return self._entries[name]

    def write(self, key: Key, entry: Entry) -> None:
        name = key.digest()
        self._entries[name] = entry
        # After an edit under a run, which version made the value is unknown.
        if not self._writable or sources.edited(key.code):
            return
        payload = pickle.dumps(entry, protocol=pickle.HIGHEST_PROTOCOL)
        try:
            with replacing(self._path(name)) as file:
                file.write(hashlib.sha256(payload).digest() + payload)
        except OSError as error:
            self._writable = False
            print(
                f"Cannot write to the cache in {self.folder}: {error.strerror}. Carrying on "
                "without it, so the next run will compute these results again.",
                file=sys.stderr,
            )

    def get(self, key: Key, compute: Callable[[], Any]) -> Entry:
        """Return an entry, computing and keeping it if need be."""
        if (entry := self.read(key)) is None:
            started = time.perf_counter()
            entry = Entry(compute(), time.perf_counter() - started)
            self.write(key, entry)
        return entry

    def _path(self, name: str) -> Path:
        return self.folder / name[:2] / f"{name}.pickle"
