"""What made this copy of the book."""

import json
import platform
import shutil
import subprocess
from importlib import metadata

import joblib

from helpers import data
from helpers.book.paths import SOURCES
from helpers.study import Study, cache, sources

SHOWN_LIBRARIES = (*cache.LIBRARIES, "aeon", "matplotlib", "seaborn", "bokeh")


def record(study: Study) -> dict[str, str]:
    seed, last = study.settings.method.seed, study.settings.resamples - 1
    return {
        "Version": f"featurebook {metadata.version('featurebook')}",
        "Commit": _commit(),
        "Code checksum": sources.checksum(tuple(sources.snapshot()))[:32],
        "Data checksum": data.checksum(study.dataset)[:32],
        "Resamples": f"0 to {last}, drawn from fixed seeds; resample 0 is the first split",
        "Model seeds": f"{seed} to {seed + last}, one for each resample",
        "Seed for noise and the stream": str(seed),
        "Machine": f"{platform.system()} on {platform.machine()}, {joblib.cpu_count()} cores",
    }


def versions() -> str:
    found = cache.library_versions(SHOWN_LIBRARIES)
    return ", ".join(f"{name} {version}" for name, version in found.items())


def _commit() -> str:
    """Ask git in a clone, and otherwise pip's note of where it installed from."""
    if (SOURCES / ".git").exists() and shutil.which("git"):
        command = ["git", "describe", "--always", "--abbrev=12", "--dirty= with local changes"]
        commit = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True).stdout.strip()
    else:
        origin = json.loads(
            metadata.distribution("featurebook").read_text("direct_url.json") or "{}"
        )
        commit = origin.get("vcs_info", {}).get("commit_id", "")[:12]
    return commit or "not recorded"
