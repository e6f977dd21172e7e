"""Matches as lists of events in SQLite. They are on the disk before `save` returns."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from engine.events import Event, MatchPaused, MatchStarted, public
from record.database import DamagedRecord, connect, connect_to_read, guard, transaction
from record.match import Entry, NoSuchMatch, Recorded, Summary
from record.schema import VERSION, migrate, version_of

FILE_NAME = "matches.sqlite3"
MOST_WORDS = 8  # of a search


class Row(msgspec.Struct, frozen=True):
    match: str
    n: int
    at: str
    event: Event


ROW, _SUMMARY = msgspec.json.Decoder(Row), msgspec.json.Decoder(Summary)


class Store:
    def __init__(self, folder: Path, *, write: bool, name: str = FILE_NAME) -> None:
        """Without `write`, nothing is changed, and a folder that has no record yet reads as empty."""
        self.path = folder / name
        with guard("write" if write else "read", self.path):
            if write:
                folder.mkdir(parents=True, exist_ok=True)
            elif folder.is_file():
                raise NotADirectoryError
            self._db = self._to_write() if write else self._to_read()

    def _to_read(self) -> sqlite3.Connection:
        if self._version() == VERSION:
            return connect_to_read(self.path)
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        if self.path.exists():
            with closing(connect_to_read(self.path)) as older:
                older.backup(copy)
        migrate(copy)
        return copy

    def _to_write(self) -> sqlite3.Connection:
        self._version()  # even closing a connection that can write would change a newer file
        db = connect(self.path)
        try:
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                db.execute(f"PRAGMA {pragma}")
            migrate(db)
            with transaction(db):  # a read-only file fails now, not at the first turn
                db.execute("DELETE FROM matches WHERE 0")
        except BaseException:
            db.close()
            raise
        return db

    def _version(self) -> int:
        if not self.path.exists():
            return 0
        with closing(connect_to_read(self.path)) as db:
            return version_of(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def save(self, matches: Iterable[Recorded], *, at_the_table: bool = False) -> None:
        """Adds the events that are not yet stored: all of them, or none."""
        with guard("write", self.path), transaction(self._db):
            for match in matches:
                self._save(match, at_the_table)

    def _save(self, match: Recorded, at_the_table: bool) -> None:
        db, summary = self._db, match.summary
        (stored,) = db.execute("SELECT length FROM matches WHERE id = ?", (match.id,)).fetchone() or (0,)
        if stored and not self._agrees(match, min(stored, len(match.entries)) - 1):
            self._move_aside(match.id)
            stored = 0
        if stored >= len(match.entries):
            return
        rows = (Row(match.id, n, entry.at, entry.event) for n, entry in enumerate(match.entries[stored:], stored))
        db.executemany("INSERT INTO events VALUES (?, ?, ?)", ((row.match, row.n, _json(row)) for row in rows))
        in_play = at_the_table and not summary.over and not isinstance(match.entries[-1].event, MatchPaused)
        if in_play:
            db.execute("UPDATE matches SET in_play = 0 WHERE in_play")
        db.execute(
            "INSERT INTO matches (id, summary, words, length, in_play) VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (id) DO UPDATE SET summary = ?2, length = ?4, in_play = ?5",
            (match.id, _json(summary), _words(summary), len(match.entries), in_play),
        )

    def _agrees(self, match: Recorded, n: int) -> bool:
        bodies = self._db.execute("SELECT body FROM events WHERE match = ? AND n = ?", (match.id, n))
        ours = Row(match.id, n, match.entries[n].at, public(match.entries[n].event))
        rows = (ROW.decode(body) for (body,) in bodies)
        return all(_json(msgspec.structs.replace(row, event=public(row.event))) == _json(ours) for row in rows)

    def _move_aside(self, match_id: str) -> None:
        """An import or a restore has added turns to a match that went on otherwise at the table. Both are kept."""
        free = next(id_ for n in count(2) if self.find(id_ := f"{match_id}-{n}") is None)
        self._save(Recorded(free, self.match(match_id).entries), at_the_table=False)
        self._db.execute("DELETE FROM events WHERE match = ?", (match_id,))

    def matches(self, search: str = "", *, after: str | None = None, most: int = -1) -> Iterator[Summary]:
        """Newest first, by the order of storing. `after` is the last match of the page before."""
        words = _plain(search).split()[:MOST_WORDS]
        tests = ["instr(words, ?)"] * len(words) + ["number < (SELECT number FROM matches WHERE id = ?)"] * bool(after)
        query = f"SELECT summary FROM matches WHERE {' AND '.join(tests) or 1} ORDER BY number DESC LIMIT ?"
        with guard("read", self.path):
            for (summary,) in self._db.execute(query, (*words, *filter(None, [after]), most)):
                yield _SUMMARY.decode(summary)

    def find(self, match_id: str) -> Recorded | None:
        wanted = _plain(match_id).strip()
        with guard("read", self.path):
            bodies = self._db.execute("SELECT body FROM events WHERE match = ? ORDER BY n", (wanted,))
            rows = [ROW.decode(body) for (body,) in bodies]
        if rows and (rows[-1].n != len(rows) - 1 or not isinstance(rows[0].event, MatchStarted)):
            raise DamagedRecord(f"cannot read the record {self.path}: it is damaged (events are missing)")
        return Recorded(wanted, [Entry(row.at, row.event) for row in rows]) if rows else None

    def match(self, match_id: str) -> Recorded:
        if (found := self.find(match_id)) is None:
            raise NoSuchMatch(f"there is no match {match_id[:40]!r}")
        return found

    def in_play(self) -> Recorded | None:
        """The match that was on the table when it last stopped."""
        with guard("read", self.path):
            found = self._db.execute("SELECT id FROM matches WHERE in_play").fetchone()
        return self.find(found[0]) if found else None

    def delete(self, match_id: str) -> None:
        wanted = self.match(match_id).id
        with guard("write", self.path):
            with transaction(self._db):
                self._db.execute("DELETE FROM events WHERE match = ?", (wanted,))
                self._db.execute("DELETE FROM matches WHERE id = ?", (wanted,))
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or a rescue would find it in the log

    def veil(self) -> None:
        """For a copy that players could read: wipes what is hidden in the matches that are open."""
        for match in [self.match(summary.id) for summary in list(self.matches()) if not summary.over]:
            rows = [Row(match.id, n, entry.at, entry.event) for n, entry in enumerate(match.veiled.entries)]
            with guard("write", self.path), transaction(self._db):
                self._db.executemany(
                    "UPDATE events SET body = ? WHERE match = ? AND n = ?", [(_json(r), r.match, r.n) for r in rows]
                )
        with guard("write", self.path):
            self._db.execute("VACUUM")

    def check(self) -> None:
        """Reads the whole file. Raises DamagedRecord."""
        with guard("read", self.path):
            (finding,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise DamagedRecord(f"cannot read the record {self.path}: it is damaged")

    def interrupt(self) -> None:
        """Stops a `check` on another thread."""
        self._db.interrupt()


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _words(summary: Summary) -> str:
    about = (summary.id, summary.game, summary.level, summary.started[:10])
    return _plain(" ".join([*about, *summary.players, *summary.names.values()]))


def _plain(text: str) -> str:
    """So that zoe finds Zoë."""
    letters = unicodedata.normalize("NFKD", text.encode(errors="replace").decode().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
