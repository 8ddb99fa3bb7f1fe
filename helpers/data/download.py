"""Downloading an archive dataset from its Zenodo record."""

import logging
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from helpers.errors import InputError

ZENODO = "https://zenodo.org"
RETRIES = 2
TIMEOUT = (3, 30)  # seconds to connect, and to wait for more bytes
RECORD_TIMEOUT = (3, 5)


class DownloadError(InputError):
    """A dataset is neither here nor to be had. `reason` holds no path, so it can be published."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


def download(name: str, record: int, folder: Path) -> tuple[Path, Path]:
    """Fetch the TRAIN and TEST file into `folder`.

    They are moved there only when both match their checksums, so no
    partial file is kept and two processes cannot spoil each other's work.
    """
    import pooch
    import requests

    server = (os.environ.get("FEATUREBOOK_ARCHIVE_URL") or ZENODO).rstrip("/")
    keys = [f"{name}_TRAIN.ts", f"{name}_TEST.ts"]
    pooch.get_logger().setLevel(logging.ERROR)
    try:
        checksums, urls = _read_record(server, record, keys)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".download-") as scratch:
            store = pooch.create(
                scratch, "", registry=checksums, urls=urls, retry_if_failed=RETRIES
            )
            downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT)
            fetched = [Path(store.fetch(key, downloader=downloader)) for key in keys]
            folder.mkdir(exist_ok=True)
            for file in fetched:
                if not (folder / file.name).exists():
                    file.replace(folder / file.name)
        return folder / keys[0], folder / keys[1]
    except requests.HTTPError as error:
        reason = f"the server answered with error {getattr(error.response, 'status_code', '')}"
    except (requests.JSONDecodeError, KeyError, TypeError):
        reason = "the server's answer does not list the files"
    except requests.exceptions.ChunkedEncodingError:
        reason = "the transfer was cut off"
    except requests.RequestException:
        reason = "the server could not be reached"
    except ValueError:
        reason = "a file did not match its checksum"
    except OSError:
        reason = "the data folder could not be written to"
    message = (
        f"{name} could not be downloaded: {reason}.\n"
        f"Put {keys[0]} and {keys[1]} (or .tsv) from {ZENODO}/records/{record} in {folder}."
    )
    if any(folder.glob(f"{name}_T*")):
        raise InputError(f"The local copy is incomplete, and {message}")
    raise DownloadError(message, reason)


def _read_record(server: str, record: int, keys: list[str]) -> tuple[dict, dict]:
    """Return the files' checksums and addresses."""
    import requests

    # A busy server is asked again; no network at all is reported at once.
    retry = requests.adapters.Retry(
        RETRIES,
        connect=0,
        read=0,
        status_forcelist=[429, 500, 502, 503, 504],
        backoff_factor=0.2,
        raise_on_status=False,
        respect_retry_after_header=False,
    )
    with requests.Session() as session:
        session.mount(server, requests.adapters.HTTPAdapter(max_retries=retry))
        response = session.get(f"{server}/api/records/{record}", timeout=RECORD_TIMEOUT)
    response.raise_for_status()
    files = {file["key"]: file for file in response.json()["files"]}
    urls = {}
    for key in keys:
        if not re.fullmatch(r"md5:[0-9a-f]{32}", files[key]["checksum"]):
            raise KeyError("checksum")
        # A mirror's copy of the record may still point at Zenodo.
        link = files[key]["links"]["self"]
        is_own = link.startswith(server + "/")
        urls[key] = link if is_own else f"{server}/{urlsplit(link).path.lstrip('/')}"
    return {key: files[key]["checksum"] for key in keys}, urls
