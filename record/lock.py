"""One table to a data folder."""

from pathlib import Path

import filelock

from record.database import UnusableRecord, guard
from record.match import RecordError
from record.store import FILE_NAME

LOCK_FILE = "table.lock"


class FolderInUse(UnusableRecord):
    """Another table holds the data folder's lock."""


def lock_folder(folder: Path) -> filelock.BaseFileLock:
    """The system lets go of the lock when its process dies, however that happens."""
    lock = filelock.FileLock(folder / LOCK_FILE, blocking=False, thread_local=False)
    with guard("write", folder / FILE_NAME):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise FolderInUse(f"another table is using {folder}: stop it, or choose another with --data") from None
    return lock


def is_in_use(folder: Path) -> bool:
    try:
        lock_folder(folder).release()
    except RecordError as error:
        return isinstance(error, FolderInUse)
    return False
