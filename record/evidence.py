"""Photos of the mat, for each turn and foul. They have a file of their own, so they can never cost a move."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from record.database import DamagedRecord, NewerSchema, connect, connect_to_read, guard, transaction
from record.match import RecordError
from record.rescue import set_aside

FILE_NAME = "photos.sqlite3"
VERSION = 1
SPARE_BYTES = 20 * 10**6  # of the disk are left for the moves

_TABLE = """CREATE TABLE IF NOT EXISTS photos (
    number INTEGER PRIMARY KEY, match TEXT NOT NULL, n INTEGER NOT NULL, jpeg BLOB NOT NULL, UNIQUE (match, n)
)"""


def cards_photo(n: int) -> int:
    """The number of the photo of a verdict's cards. Every release can open, cap and restore an album that has them."""
    return -n


class Album:
    """It opens its file for each call, so any thread can use it.

    A verdict's photo has its event's place in the match as its number `n`, and that of its cards `cards_photo(n)`.
    """

    def __init__(self, folder: Path, most_bytes: int | None = None) -> None:
        self.path, self._most_bytes = folder / FILE_NAME, most_bytes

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
                db.executemany("INSERT OR IGNORE INTO photos (match, n, jpeg) VALUES (?, ?, ?)", rows)
                oldest = "DELETE FROM photos WHERE number = (SELECT min(number) FROM photos)"
                while _size(db) > min(most, self._most_bytes or most) and db.execute(oldest).rowcount:
                    pass
        except DamagedRecord:
            with suppress(OSError):
                set_aside(self.path)
            raise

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


def _size(db: sqlite3.Connection) -> int:
    size, pages, free = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("page_size", "page_count", "freelist_count"))
    return int(size * (pages - free))
