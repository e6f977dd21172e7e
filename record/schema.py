"""The record's tables. A change adds a step to MIGRATIONS; a released step is never edited.

Each release that adds a step must change a table, or its version could be taken for a flipped bit.
"""

import sqlite3
from contextlib import closing
from functools import cache

from record.database import NewerSchema, one_moment

MIGRATIONS = [
    (
        # A summary of the events, for listing matches without reading them.
        """CREATE TABLE matches (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            summary TEXT NOT NULL,
            words TEXT NOT NULL,
            length INTEGER NOT NULL,
            in_play INTEGER NOT NULL
        )""",
        "CREATE INDEX match_in_play ON matches (in_play) WHERE in_play",
        # Each body names its match and its place, so that it can be found in a file whose pages have come apart.
        "CREATE TABLE events (match TEXT NOT NULL, n INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (match, n))",
    ),
    (
        # A match of release 1 gets its checksums later, from `Store.seal`: checking them all would delay the start.
        "ALTER TABLE matches ADD COLUMN checksum INTEGER",
        "CREATE INDEX match_unsealed ON matches (number) WHERE checksum IS NULL",
        # A second list of the matches, so that one that has dropped out of the first is missed.
        "CREATE INDEX match_number ON matches (number)",
    ),
    # A search reads the summaries, since the words that the list shows depend on the language.
    ("UPDATE matches SET words = '' WHERE checksum IS NULL",),
]
VERSION = len(MIGRATIONS)

_AS_IF_MIGRATED = """CREATE TEMP VIEW matches AS
    SELECT number, id, summary, words, length, in_play, NULL AS checksum FROM main.matches"""
_COLUMNS = """SELECT part.name, field.name, field.type, field.pk
    FROM sqlite_master AS part LEFT JOIN pragma_table_info(part.name, 'main') AS field
    WHERE part.type IN ('table', 'index')"""


def migrate(db: sqlite3.Connection) -> None:
    if version_of(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        _take_steps(db, version_of(db), VERSION)  # asked again: another process may have been first


def read_as_migrated(db: sqlite3.Connection) -> None:
    """Lets one connection read a record of version 1 as today's. The file does not change."""
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute(_AS_IF_MIGRATED)


def empty_record() -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db)
        return db.serialize()


def version_of(db: sqlite3.Connection) -> int:
    """Raises NewerSchema, or sqlite3.DatabaseError if the version and the tables disagree."""
    with one_moment(db):  # another process may be migrating
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        found = frozenset(db.execute(_COLUMNS))
    if version > VERSION and found not in map(_columns_of, _are_one_bit_from(version)):
        raise NewerSchema
    if not 0 <= version <= VERSION or not _fits(found, version):
        raise sqlite3.DatabaseError(f"its tables are not those of version {version}")
    return version


def _are_one_bit_from(version: int) -> list[int]:
    return [known for known in range(1, VERSION + 1) if (known ^ version).bit_count() == 1]


def _fits(found: frozenset[object], version: int) -> bool:
    """An owner may have added tables or indexes."""
    return found & _columns_of(VERSION) == _columns_of(version)


@cache
def _columns_of(version: int) -> frozenset[object]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        _take_steps(db, 0, version)
        return frozenset(db.execute(_COLUMNS))


def _take_steps(db: sqlite3.Connection, start: int, end: int) -> None:
    for step in MIGRATIONS[start:end]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {end}")
