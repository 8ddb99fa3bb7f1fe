"""The one store of computed results. It can be deleted at any time."""

import functools
import hashlib
import os
import pickle
import platform
import time
import uuid
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

PACKAGE = Path(__file__).parent
# These only read files or present results. The data's own checksum stands in for the readers.
UNKEYED = {
    *("book", "cli", "data", "export", "inference", "plots", "prose"),
    *("published", "segments", "summaries", "tables"),
}
LIBRARIES = (
    "numpy",
    "pandas",
    "scipy",
    "numba",
    "scikit-learn",
    "scikit-learn-intelex",
    "statsmodels",
    "pycatch22",
    "torch",
)
CHECKSUM_BYTES = 32

Key = tuple[Any, ...]


def library_versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    """Return the version of Python and of each of these libraries that is installed."""
    versions = {"python": platform.python_version()}
    for name in names:
        for distribution in metadata.distributions(name=name):
            versions.setdefault(name, distribution.version)
    return versions


def code_checksum() -> str:
    """Return a checksum of all the source that can change a stored result."""
    checksum = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*.py")):
        if Path(path.relative_to(PACKAGE).parts[0]).stem not in UNKEYED:
            checksum.update(path.read_bytes())
    return checksum.hexdigest()


@functools.cache
def _software() -> tuple[str, str]:
    """Describe the code and libraries as this process first saw them."""
    return code_checksum(), repr((library_versions(), platform.machine()))


class Cache:
    """Pickles under a key made of the caller's description, the code and the libraries."""

    def __init__(self, folder: Path | None = None) -> None:
        default = platformdirs.user_cache_path("featurebook") / "results"
        self.folder = Path(folder or os.environ.get("FEATUREBOOK_CACHE") or default).absolute()
        _software()

    def _path(self, key: Key) -> Path:
        name = hashlib.sha256(repr((key, _software())).encode()).hexdigest()
        return self.folder / name[:2] / f"{name}.pickle"

    def read(self, key: Key) -> Any:
        """Return the stored value, or None if it is absent or damaged."""
        try:
            content = self._path(key).read_bytes()
        except FileNotFoundError:
            return None
        checksum, payload = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        return pickle.loads(payload) if hashlib.sha256(payload).digest() == checksum else None

    def write(self, key: Key, value: Any) -> None:
        """Store a value in one step, so that no reader or second writer sees half of it."""
        if code_checksum() != _software()[0]:
            return  # Edited while running: which version made the value is unknown.
        path = self._path(key)
        path.parent.mkdir(parents=True, exist_ok=True)
        payload = pickle.dumps(value, protocol=pickle.HIGHEST_PROTOCOL)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(path)


class Entry(NamedTuple):
    value: Any
    seconds: float  # that computing it took


class Store:
    """The entries about one subject, kept in memory once read."""

    def __init__(self, cache: Cache, subject: Key) -> None:
        self._cache = cache
        self._subject = subject
        self._entries: dict[Key, Entry] = {}

    def __contains__(self, key: Key) -> bool:
        if key not in self._entries and (entry := self._cache.read(self._subject + key)):
            self._entries[key] = entry
        return key in self._entries

    def __getitem__(self, key: Key) -> Entry:
        return self._entries[key]

    def keep(self, key: Key, value: Any, seconds: float) -> None:
        self._entries[key] = Entry(value, seconds)
        self._cache.write(self._subject + key, self._entries[key])

    def get(self, key: Key, compute: Callable[[], Any]) -> Any:
        """Return a value, computing and keeping it if need be."""
        if key not in self:
            started = time.perf_counter()
            self.keep(key, compute(), time.perf_counter() - started)
        return self[key].value
