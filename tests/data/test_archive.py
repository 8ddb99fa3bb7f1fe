"""Archive names, and downloads from a server on loopback."""

import hashlib
import json
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version

import pytest

from helpers.data import download, load, load_default
from helpers.errors import InputError

BODY = b"@classLabel true a b\n@data\n1,2,3,4,5,6,7,8,9,0:a\n3,1,4,1,5,9,2,6,5,3:b\n"
KEYS = ["Coffee_TEST.ts", "Coffee_TRAIN.ts"]


class Mirror(BaseHTTPRequestHandler):
    """Answers as Zenodo does, but for the faults queued on the server for a path's last word."""

    def do_GET(self):
        target = "record" if self.path[-1].isdigit() else self.path.rsplit("_", 1)[-1]
        fault = (self.server.faults.get(target) or [None]).pop(0)
        checksum = f"md5:{hashlib.md5(BODY).hexdigest()}"
        # The links name no usable host, so only a client that stays with the mirror succeeds.
        files = [
            {"key": key, "checksum": checksum, "links": {"self": f"elsewhere://x/files/{key}"}}
            for key in KEYS
        ]
        body = json.dumps({"files": files}).encode() if target == "record" else BODY
        if fault == "slow":
            threading.Event().wait(0.3)
            return
        body = {"page": b"<html>Busy</html>", "changed": body.replace(b"9", b"8")}.get(fault, body)
        self.server.agents.add(self.headers["User-Agent"])
        status, wait = fault if isinstance(fault, tuple) else (fault, None)
        self.send_response(status if isinstance(status, int) else 200)
        if wait:
            self.send_header("Retry-After", str(wait))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("FEATUREBOOK_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def server(store, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.faults, server.agents, server.waits = {}, set(), []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("FEATUREBOOK_ARCHIVE_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("time.sleep", server.waits.append)
        yield server
        server.shutdown()


def test_download_is_kept_for_next_time(server, store, capsys):
    dataset = load("coffee")
    assert (dataset.name, dataset.from_archive) == ("Coffee", True)
    assert dataset.ids.tolist() == list("1234")
    assert sorted(path.name for path in store.rglob("*")) == ["Coffee", *KEYS]
    printed = capsys.readouterr()
    assert not printed.out
    assert "100%" in printed.err
    server.faults = {"record": [403]}
    assert len(load("Coffee").series) == 4


@pytest.mark.parametrize(
    ("target", "fault", "reason"),
    [
        ("TEST.ts", "cut", "cut off"),
        ("TEST.ts", "page", "checksum"),
        ("TEST.ts", "changed", "checksum"),
        ("TRAIN.ts", 403, "error 403"),
        ("record", 503, "error 503"),
        ("record", "page", "does not list the files"),
    ],
)
def test_failed_download_leaves_nothing(server, store, target, fault, reason):
    server.faults = {target: [fault] * 9}
    with pytest.raises(InputError, match=reason):
        load("Coffee")
    assert not list(store.iterdir())


def test_passing_faults_are_retried(server):
    server.faults = {"record": [503], "TRAIN.ts": ["cut", 500], "TEST.ts": ["page"]}
    assert len(load("Coffee").series) == 4
    assert not any(server.faults.values())


def test_the_download_names_itself_and_waits_as_long_as_asked_up_to_a_cap(server):
    server.faults = {"record": [(429, 7)], "TEST.ts": [(503, 86400)]}
    assert len(load("Coffee").series) == 4
    assert server.waits == [7, download.LONGEST_WAIT]
    assert server.agents == {f"featurebook/{version('featurebook')}"}


def test_a_slow_record_gets_a_second_try(server, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", (3, 0.2))
    server.faults = {"record": ["slow"]}
    assert len(load("Coffee").series) == 4


def test_simultaneous_downloads_do_no_harm(server, store):
    with ThreadPoolExecutor(3) as pool:
        assert [len(one.series) for one in pool.map(load, ["Coffee"] * 3)] == [4] * 3
    assert [path.read_bytes() for path in store.rglob("*") if path.is_file()] == [BODY] * 2


def test_only_the_default_falls_back(server, store):
    server.shutdown()
    server.server_close()
    dataset, reason = load_default()
    assert (dataset.name, dataset.class_names["2"]) == ("GunPoint", "Point")
    assert reason.endswith("could not be reached.")
    assert "/" not in reason
    assert not server.waits
    with pytest.raises(InputError, match="Wafer could not be downloaded"):
        load("Wafer")


def test_wrong_local_wafer_is_an_error(store):
    (store / "Wafer").mkdir()
    (store / "Wafer/Wafer_TRAIN.ts").write_bytes(BODY)
    with pytest.raises(InputError, match="incomplete"):
        load_default()
    (store / "Wafer/Wafer_TEST.ts").write_bytes(BODY)
    with pytest.raises(InputError, match="not the archive's Wafer"):
        load_default()


def test_wafer_by_name_and_by_folder(wafer_folder, tmp_path):
    copy = shutil.copytree(wafer_folder, tmp_path / "copy")
    for dataset in (load_default()[0], load(copy)):
        assert (dataset.name, dataset.from_archive) == ("Wafer", True)
        assert dataset.class_names == {"1": "Normal", "-1": "Abnormal"}
        assert dataset.is_train.tolist() == [True] * 1000 + [False] * 6164


def test_bundled_sets_keep_their_short_series(store):
    dataset = load("JapaneseVowels")
    assert min(one.shape for one in dataset.series) == (12, 7)


def test_own_data_in_the_data_folder_is_not_the_archives(store):
    (store / "Mine").mkdir()
    for side in ("TRAIN", "TEST"):
        (store / f"Mine/Mine_{side}.ts").write_bytes(BODY)
    assert not load("mine").from_archive


def test_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean GunPoint"):
        load("gunpiont")


def test_loading_imports_no_heavy_library(store):
    code = "import sys, helpers.data; helpers.data.load('GunPoint'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aeon", "requests", "scipy", "sklearn"} & set(modules)
