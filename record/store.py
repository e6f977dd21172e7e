"""Matches as lists of events in SQLite. An event is on the disk before `append` returns."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import msgspec

from engine.errors import NeurotableError
from engine.events import Event, MatchEnded, MatchStarted, TurnPlayed, TurnTakenBack
from record.schema import NewerSchema, migrate

FILE_NAME = "matches.sqlite3"


class RecordError(NeurotableError):
    """The record cannot be read or written."""


class Summary(msgspec.Struct, frozen=True):
    id: str
    game: str
    level: str
    players: list[str]
    started: str
    turns: int
    over: bool


def new_match_id() -> str:
    """Random, so that matches from two tables can be put together, and short enough to type."""
    return secrets.token_hex(5)


class Store:
    def __init__(self, folder: Path, *, write: bool) -> None:
        """Without `write`, a folder that has no record yet is left alone, and reads as empty."""
        self.path = folder / FILE_NAME
        with self._guard("write" if write else "read"):
            if write:
                folder.mkdir(parents=True, exist_ok=True)
            elif folder.is_file():
                raise NotADirectoryError(0, "Not a directory")
            where = self.path if write or self.path.exists() else ":memory:"
            # The table is built on one thread and run on another, never on both at once.
            self._db = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
            try:
                migrate(self._db)
                if write:
                    self._db.execute("PRAGMA journal_mode = WAL")
                    self._db.execute("PRAGMA synchronous = FULL")
                    with self._transaction():  # a read-only file fails now, not at the first turn
                        self._db.execute("DELETE FROM matches WHERE 0")
            except BaseException:
                self._db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    @contextmanager
    def _guard(self, verb: str) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise RecordError(f"cannot {verb} the record {self.path}: {error.filename} is not a folder") from error
        except (OSError, sqlite3.Error, msgspec.DecodeError, NewerSchema) as error:
            cause = getattr(error, "strerror", None) or error
            raise RecordError(f"cannot {verb} the record {self.path}: {cause}") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def append(self, match_id: str, events: Sequence[Event]) -> None:
        """Stores all of the events, or none."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self._guard("write"), self._transaction():
            for event in events:
                self._summarise(match_id, event, now)
                self._db.execute(
                    "INSERT INTO events (match, at, body) VALUES ((SELECT number FROM matches WHERE id = ?), ?, ?)",
                    (match_id, now, msgspec.json.encode(event).decode()),
                )

    def _summarise(self, match_id: str, event: Event, now: str) -> None:
        if isinstance(event, MatchStarted):
            self._db.execute(
                "INSERT INTO matches (id, game, level, players, started) VALUES (?, ?, ?, ?, ?)",
                (match_id, event.game, event.setup.level, msgspec.json.encode(event.setup.players).decode(), now),
            )
        elif isinstance(event, TurnPlayed | TurnTakenBack):
            turns = event.turn - isinstance(event, TurnTakenBack)
            self._db.execute("UPDATE matches SET turns = ? WHERE id = ?", (turns, match_id))
        elif isinstance(event, MatchEnded):
            self._db.execute("UPDATE matches SET over = 1 WHERE id = ?", (match_id,))

    def matches(self) -> list[Summary]:
        """Newest first, by the order of storing: a Pi's clock can be wrong."""
        with self._guard("read"):
            query = "SELECT id, game, level, players, started, turns, over FROM matches ORDER BY number DESC"
            return [
                Summary(id_, game, level, msgspec.json.decode(players), started, turns, bool(over))
                for id_, game, level, players, started, turns, over in self._db.execute(query)
            ]

    def events(self, match_id: str) -> list[Event]:
        with self._guard("read"):
            query = "SELECT body FROM events JOIN matches ON match = matches.number WHERE id = ? ORDER BY events.number"
            wanted = match_id.strip().lower().encode(errors="replace").decode()
            events = [_DECODER.decode(body) for (body,) in self._db.execute(query, (wanted,))]
        if not events:
            raise RecordError(f"there is no match {match_id!r} in {self.path}")
        return events


_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
