"""The record's tables. A change adds a step to MIGRATIONS; a released step is never edited."""

import sqlite3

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
]
VERSION = len(MIGRATIONS)


class NewerSchema(Exception):
    def __str__(self) -> str:
        return "it was written by a newer Neurotable"


def migrate(db: sqlite3.Connection) -> None:
    if version_of(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version_of(db) :]:  # asked again: another process may have been first
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerSchema
    return version
