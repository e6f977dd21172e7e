"""Photos of the mat, for each turn and foul. They have a file of their own, so they can never cost a move."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from engine.i18n.messages import _
from record.database import DamagedRecord, NewerSchema, connect, connect_to_read, guard, transaction
from record.match import RecordError
from record.rescue import set_aside

FILE_NAME = "photos.sqlite3"
VERSION = 1
SPARE_BYTES = 20 * 10**6  # of the disk are left for the moves

_TABLE = """CREATE TABLE IF NOT EXISTS photos (
    number INTEGER PRIMARY KEY, match TEXT NOT NULL, n INTEGER NOT NULL, jpeg BLOB NOT NULL, UNIQUE (match, n)
)"""
_INSERT = "INSERT OR IGNORE INTO photos (match, n, jpeg) VALUES (?, ?, ?)"


def cards_photo(n: int) -> int:
    """The number of the photo of a verdict's cards. Every release can open, cap and restore an album that has them."""
    return -n


class Album:
    """It opens its file for each call, so any thread can use it.

    A verdict's photo has its event's place in the match as its number `n`, and that of its cards `cards_photo(n)`.
    """

    def __init__(self, folder: Path, most_bytes: int | None = None) -> None:
        self.path, self._most_bytes = folder / FILE_NAME, most_bytes
        self.failure: RecordError | None = None  # why the last photos could not be kept
        self.damaged_in: Path | None = None  # the folder in which a damaged file was set aside

    def _to_write(self) -> sqlite3.Connection:
        db = connect(self.path)
        try:
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise NewerSchema
            if not version:  # with auto_vacuum the file shrinks, so its size is that of the photos
                db.executescript(f"PRAGMA auto_vacuum = FULL; {_TABLE}; PRAGMA user_version = {VERSION}")
                db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            db.close()
            raise
        return db

    def keep(self, match_id: str, photos: dict[int, bytes]) -> None:
        """Drops the oldest photos for them where it must. Raises RecordError."""
        try:
            with guard("write", self.path), closing(self._to_write()) as db, transaction(db):
                most = _size(db) + shutil.disk_usage(self.path.parent).free - SPARE_BYTES
                rows = [(match_id, n, jpeg) for n, jpeg in photos.items()]
                db.executemany(_INSERT, rows)
                oldest = "DELETE FROM photos WHERE number = (SELECT min(number) FROM photos)"
                while _size(db) > min(most, self._most_bytes or most) and db.execute(oldest).rowcount:
                    pass
        except RecordError as error:
            self.failure = error
            if isinstance(error, DamagedRecord):  # a rescue would hold the table up
                with suppress(OSError):
                    self.damaged_in, self.failure = set_aside(self.path), None
            raise
        self.failure = None

    def check(self) -> None:
        """Reads the whole file. Raises DamagedRecord, or RecordError if it cannot tell."""
        if self._ask("PRAGMA quick_check(1)") not in ("ok", None):
            raise DamagedRecord(f"cannot read the record {self.path}: it is damaged")

    def prepare(self) -> None:
        """Rescues a file that cannot even be opened. It is quick for any other, so a table does it as it starts."""
        try:
            try:
                self._ask("SELECT count(*) FROM sqlite_master")
            except DamagedRecord:
                self.rescue()
        except RecordError as error:
            self.failure = error

    def rescue(self) -> None:
        """Sets the damaged file aside, and keeps what can be read of it in a new one. Raises RecordError."""
        with guard("rescue", self.path):
            self.damaged_in = set_aside(self.path)
        self.salvage(self.damaged_in / FILE_NAME)

    def salvage(self, damaged: Path) -> None:
        """Adds the photos that can still be read from that file. Raises RecordError."""
        with guard("write", self.path), closing(self._to_write()) as db, transaction(db):
            db.executemany(_INSERT, _readable(damaged))

    def _ask(self, query: str) -> object:
        with guard("read", self.path):
            if not self.path.exists():
                return None
            if not self.path.is_file():
                raise RecordError(_("{path} is not a file").format(path=self.path))
            with closing(connect_to_read(self.path)) as db:
                return db.execute(query).fetchone()[0]

    def _select(self, query: str, *values: str | int) -> list[tuple[int, bytes]]:
        """A photo that cannot be read is as good as dropped."""
        with suppress(RecordError), guard("read", self.path):
            if self.path.exists():
                with closing(connect_to_read(self.path)) as db:
                    return db.execute(query, values).fetchall()
        return []

    def numbers(self, match_id: str) -> set[int]:
        """The places of the verdicts that have their photo."""
        return {n for n in self._stored(match_id) if n >= 0}

    def with_cards(self, match_id: str) -> set[int]:
        """The places of those that have a photo of their cards."""
        return {-n for n in self._stored(match_id) if n < 0}

    def _stored(self, match_id: str) -> list[int]:
        return [n for n, _ in self._select("SELECT n, 0 FROM photos WHERE match = ?", match_id)]

    def photos(self, match_id: str) -> dict[int, bytes]:
        return dict(self._select("SELECT n, jpeg FROM photos WHERE match = ? ORDER BY abs(n), n", match_id))

    def photo(self, match_id: str, n: int) -> bytes | None:
        return dict(self._select("SELECT n, jpeg FROM photos WHERE match = ? AND n = ?", match_id, n)).get(n)

    def delete(self, match_id: str) -> None:
        if self._stored(match_id):
            with guard("write", self.path), closing(self._to_write()) as db:
                db.execute("DELETE FROM photos WHERE match = ?", (match_id,))


def _readable(path: Path) -> Iterator[tuple[str, int, bytes]]:
    """Each photo is asked for by itself, so that a lost page costs only its own."""
    with suppress(sqlite3.Error), closing(connect(path, "immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # lets it open a file that is cut off
        numbers: set[int] = set()
        for order in ("number", "number DESC", "match, n", "match DESC, n DESC"):  # table and index, from either end
            with suppress(sqlite3.Error, UnicodeDecodeError):
                numbers.update(number for (number,) in db.execute(f"SELECT number FROM photos ORDER BY {order}"))
        for number in sorted(number for number in numbers if isinstance(number, int)):
            with suppress(sqlite3.Error, UnicodeDecodeError):
                yield from db.execute("SELECT match, n, jpeg FROM photos WHERE number = ?", (number,)).fetchall()


def _size(db: sqlite3.Connection) -> int:
    size, pages, free = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("page_size", "page_count", "freelist_count"))
    return int(size * (pages - free))
