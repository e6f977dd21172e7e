"""The record's tables. A change adds a step to MIGRATIONS; a released step is never edited."""

import sqlite3

MIGRATIONS = [
    (
        # A summary of the events, for listing matches without reading them.
        """CREATE TABLE matches (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            level TEXT NOT NULL,
            players TEXT NOT NULL,
            started TEXT NOT NULL,
            turns INTEGER NOT NULL DEFAULT 0,
            over INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE events (
            number INTEGER PRIMARY KEY,
            match INTEGER NOT NULL REFERENCES matches,
            at TEXT NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX events_of_match ON events (match, number)",
    ),
]
VERSION = len(MIGRATIONS)


class NewerSchema(Exception):
    def __str__(self) -> str:
        return "it was written by a newer Neurotable"


def migrate(db: sqlite3.Connection) -> None:
    if _version(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[_version(db) :]:  # asked again: another process may have been first
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerSchema
    return version
