"""Worker processes that end when their parent does."""

import os
import threading
import time
from typing import Any

import psutil
from joblib import Parallel
from joblib.externals.loky import process_executor

from helpers.system.garbage import collect_less_often

WATCH_SECONDS = 0.5
LEAK_BYTES = 1_000_000_000


def pool(jobs: int | None, **options: Any) -> Parallel:
    """Return joblib's `Parallel`, whose own workers outlive a killed parent by minutes."""
    return Parallel(jobs, initializer=_start, initargs=(os.getpid(),), **options)


def _start(owner: int) -> None:
    collect_less_often()
    # joblib restarts a worker that grows by 300 MB, as one does on importing PyTorch.
    process_executor._MAX_MEMORY_LEAK_SIZE = LEAK_BYTES
    _follow(owner)


def _follow(owner: int) -> None:
    parent = os.getppid()

    def watch() -> None:
        # An orphan gets a new parent at once on Unix, but not on Windows.
        while os.getppid() == parent and psutil.pid_exists(owner):
            time.sleep(WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
