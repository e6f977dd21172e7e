"""The learnt boards that a folder held before its present one, kept so that their matches can be resumed."""

import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from engine.atomic import replacing
from engine.errors import NeurotableError
from engine.mindz.rules.board import Board

FILE_NAME = "earlier.zip"
MOST_BYTES = 20 * 10**6  # of one file; the largest board's artwork is under half of that
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class EarlierBoards:
    """One zip file, with the files of each board under the fingerprint of its layout."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def files_of(self, board: Board) -> dict[str, bytes]:
        """By name. There are none if no board with this layout was kept."""
        prefix = _prefix(board)
        try:
            return {name.removeprefix(prefix): content for name, content in self._read(prefix).items()}
        except OSError as error:
            raise NeurotableError(f"cannot read {self._path}: {error.strerror}") from error
        except _DAMAGE as error:
            raise NeurotableError(f"{self._path} is damaged: learn that match's board again") from error

    def keep(self, board: Board, files: Mapping[str, bytes]) -> None:
        """Raises OSError."""
        self._write(self._readable() | {_prefix(board) + name: content for name, content in files.items()})

    def join(self, other: "EarlierBoards") -> None:
        """Adds the other's boards. A file that is damaged gives none, and does not stay. Raises OSError."""
        if kept := other._readable() | self._readable():
            self._write(kept)
        else:
            self._path.unlink(missing_ok=True)

    def _readable(self) -> dict[str, bytes]:
        with suppress(IsADirectoryError, *_DAMAGE):  # what is lost already must not stop a board from being learnt
            return self._read()
        return {}

    def _write(self, kept: Mapping[str, bytes]) -> None:
        with replacing(self._path) as draft, zipfile.ZipFile(draft, "w") as archive:
            for name, content in kept.items():
                archive.writestr(zipfile.ZipInfo(name), content)  # undated, as a Pi's clock may be before 1980

    def _read(self, prefix: str = "") -> dict[str, bytes]:
        if not self._path.exists():
            return {}
        with zipfile.ZipFile(self._path) as archive:
            members = [member for member in archive.infolist() if member.filename.startswith(prefix)]
            if any(member.file_size > MOST_BYTES for member in members):
                raise zipfile.BadZipFile("a file in it is too large")
            return {member.filename: archive.read(member) for member in members}


def _prefix(board: Board) -> str:
    return f"{board.fingerprint.hex()}/"
