"""Downloading an archive dataset from its Zenodo record."""

import os
from hashlib import md5
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from helpers.errors import InputError

ZENODO = "https://zenodo.org"
TRIES = 3
TIMEOUT = (3, 30)  # seconds to connect, and to wait for an answer
LONGEST_WAIT = 60  # seconds, whatever Retry-After asks for


class DownloadError(InputError):
    """A dataset is neither here nor to be had. `reason` holds no path, so it can be published."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


def download(name: str, record: int, folder: Path) -> tuple[Path, Path]:
    """Fetch the TRAIN and TEST file, and move them to `folder` once both match their checksums."""
    import requests

    server = (os.environ.get("FEATUREBOOK_ARCHIVE_URL") or ZENODO).rstrip("/")
    keys = [f"{name}_TRAIN.ts", f"{name}_TEST.ts"]
    # A busy or slow server is asked again; no network at all is reported at once.
    retry = requests.adapters.Retry(
        TRIES,
        connect=0,
        read=1,
        other=0,
        status_forcelist=[429, 500, 502, 503, 504],
        backoff_factor=2,
        raise_on_status=False,
        retry_after_max=LONGEST_WAIT,
    )
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(dir=folder.parent, prefix=".download-")
        with requests.Session() as session, scratch:
            session.headers["User-Agent"] = f"featurebook/{version('featurebook')}"
            session.mount(server, requests.adapters.HTTPAdapter(max_retries=retry))
            response = session.get(f"{server}/api/records/{record}", timeout=TIMEOUT)
            response.raise_for_status()
            files = {file["key"]: file for file in response.json()["files"]}
            fetched = [_fetch(session, server, files[key], Path(scratch.name, key)) for key in keys]
            folder.mkdir(exist_ok=True)
            for file in fetched:
                if not (folder / file.name).exists():
                    file.replace(folder / file.name)
        return folder / keys[0], folder / keys[1]
    except requests.HTTPError as error:
        reason = f"the server answered with error {getattr(error.response, 'status_code', '')}"
    except (requests.JSONDecodeError, KeyError, TypeError):
        reason = "the server's answer does not list the files"
    except requests.RequestException:
        reason = "the server could not be reached"
    except DownloadError as error:
        reason = str(error)
    except OSError:
        reason = "the data folder could not be written to"
    message = (
        f"{name} could not be downloaded: {reason}.\n"
        f"Put {keys[0]} and {keys[1]} (or .tsv) from {ZENODO}/records/{record} in {folder}."
    )
    if any(folder.glob(f"{name}_T*")):
        raise InputError(f"The local copy is incomplete, and {message}")
    raise DownloadError(message, reason)


def _fetch(session: Any, server: str, file: dict[str, Any], path: Path) -> Path:
    import requests
    from tqdm import tqdm

    link = file["links"]["self"]  # A mirror's copy of the record may still point at Zenodo.
    url = link if link.startswith(server + "/") else f"{server}/{urlsplit(link).path.lstrip('/')}"
    for _ in range(TRIES):
        with session.get(url, timeout=TIMEOUT, stream=True) as response, path.open("wb") as out:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            digest, reason = md5(usedforsecurity=False), "a file did not match its checksum"
            try:
                with tqdm.wrapattr(out, "write", total=size, desc=path.name) as counted:
                    for chunk in response.iter_content(1 << 16):
                        digest.update(chunk)
                        counted.write(chunk)
            except requests.RequestException:
                reason = "the transfer was cut off"
        if file["checksum"] == f"md5:{digest.hexdigest()}":
            return path
    raise DownloadError(reason)
