"""A render replaces its own files and no others."""

import errno
import shutil
from pathlib import Path

import pytest

from helpers.book.output import DRAFT, install, record, strangers
from helpers.errors import InputError


@pytest.fixture
def publish(tmp_path_factory, tmp_path):
    def publish(**files):
        book = tmp_path_factory.mktemp("book")
        for name, content in files.items():
            (book / name).write_text(content)
        install(book, tmp_path)

    return publish


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("[!.]*")}


def test_an_earlier_book_is_replaced_and_other_files_stay(publish, tmp_path):
    (tmp_path / "notes").write_text("mine")
    publish(index="one", old="one")
    publish(index="two")
    assert contents(tmp_path) == {"index": "two", "notes": "mine"}


def test_a_strangers_file_stops_the_render_before_any_change(publish, tmp_path):
    (tmp_path / "paper").write_text("mine")
    with pytest.raises(InputError, match="paper was not made by featurebook"):
        publish(index="one", paper="one")
    assert contents(tmp_path) == {"paper": "mine"}


def test_an_edited_file_is_neither_replaced_nor_deleted(publish, tmp_path):
    publish(index="one", notebook="one")
    (tmp_path / "notebook").write_text("my answers")
    with pytest.raises(InputError, match="notebook"):
        publish(index="two", notebook="two")
    publish(index="two")
    assert contents(tmp_path) == {"index": "two", "notebook": "my answers"}


def test_a_preview_does_not_adopt_the_users_files(publish, tmp_path):
    publish(index="one")
    (tmp_path / "notes").write_text("mine")
    before = strangers(tmp_path)
    (tmp_path / "index").write_text("previewed")
    record(tmp_path, but=before)
    publish(index="two")
    assert contents(tmp_path) == {"index": "two", "notes": "mine"}


def test_a_full_disk_leaves_the_old_book_and_a_retry_works(publish, tmp_path, monkeypatch):
    def half_copy(source, target):
        Path(target).write_text("tw")
        raise OSError(errno.ENOSPC, "No space left on device")

    publish(index="one", paper="one")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", half_copy)
        with pytest.raises(InputError, match=r"unchanged.*No space left"):
            publish(index="two", paper="two")
    assert contents(tmp_path) == {"index": "one", "paper": "one"}
    assert not (tmp_path / DRAFT).exists()
    publish(index="two", paper="two")
    assert contents(tmp_path) == {"index": "two", "paper": "two"}


def test_a_retry_knows_the_files_of_an_install_that_was_cut_off(publish, tmp_path, monkeypatch):
    real = Path.replace

    def stop_at_the_paper(source, target):
        if target.name == "paper":
            raise KeyboardInterrupt
        return real(source, target)

    publish(index="one", paper="one")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop_at_the_paper)
        with pytest.raises(KeyboardInterrupt):
            publish(index="two", paper="two")
    assert contents(tmp_path) == {"index": "two", "paper": "one"}
    publish(index="three", paper="three")
    assert contents(tmp_path) == {"index": "three", "paper": "three"}
