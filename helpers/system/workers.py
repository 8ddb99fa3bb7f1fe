"""Worker processes that end when their parent does."""

import os
import threading
import time
from typing import Any

import psutil
from joblib import Parallel

WATCH_SECONDS = 0.5


def pool(jobs: int | None, **options: Any) -> Parallel:
    """Return joblib's `Parallel`, whose own workers outlive a killed parent by minutes."""
    return Parallel(jobs, initializer=_follow, initargs=(os.getpid(),), **options)


def _follow(owner: int) -> None:
    parent = os.getppid()

    def watch() -> None:
        # An orphan gets a new parent at once on Unix, but not on Windows.
        while os.getppid() == parent and psutil.pid_exists(owner):
            time.sleep(WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
