import errno
import os
import stat

import pytest

from engine.atomic import replacing


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    path.chmod(0o640)
    return path


@pytest.mark.parametrize(("private", "mode"), [(False, 0o640), (True, 0o600)])
def test_the_old_file_stays_until_the_new_one_is_whole(old, private, mode):
    with replacing(old, private=private) as draft:
        draft.write(b"new")
        draft.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", mode)
    assert list(old.parent.iterdir()) == [old]


def test_the_draft_is_synced_before_it_takes_its_place_and_the_folder_after(old, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.path.isdir(handle), old.read_bytes())))  # noqa: PTH112
    with replacing(old) as draft:
        draft.write(b"new")
    assert synced == [(False, b"old"), (True, b"new")]


def test_a_full_disk_leaves_the_old_file_and_no_draft(old, monkeypatch):
    def full(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"), replacing(old) as draft:
        draft.write(b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]
