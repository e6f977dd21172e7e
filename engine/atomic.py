"""Writes a file so that a crash, a full disk or a power cut leaves the old one or the new one, and never a part."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, private: bool = False, drafts: Path | None = None) -> Iterator[BinaryIO]:
    """A draft that takes the place of `path` when the block ends without an error. Raises OSError.

    A `private` file is for its owner alone. Any other keeps the mode of the one that it replaces.
    `drafts` is another folder on the same disk, for a draft that should not lie beside `path`.
    """
    draft = (drafts or path.parent) / f".{path.name}.{secrets.token_hex(4)}"
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if not private:
                with suppress(OSError):  # there may be no such file yet, and a USB stick has no modes
                    shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Or a power cut could bring the old file back. Windows and some network drives cannot do it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
