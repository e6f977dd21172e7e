"""Sets a damaged record aside, and puts what can be read of it into a new one."""

import mmap
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count, groupby, takewhile
from pathlib import Path

import msgspec

from engine.events import MatchStarted
from record.database import connect, guard
from record.match import Entry, Recorded
from record.store import FILE_NAME, ROW, Row, Store

RESCUED = "rescued.sqlite3"
SUFFIXES = ("-shm", "-wal", "")  # the database goes last, so that no log is left behind for the new one

# JSON holds no control character, and SQLite's own bytes before the next row nearly always do.
_BODY = re.compile(rb'\{"match":"[^\x00-\x1f]*')


@dataclass(frozen=True)
class Rescue:
    kept_in: Path
    matches: int

    def __str__(self) -> str:
        return f"The record was damaged. Matches rescued: {self.matches}. The damaged file is in {self.kept_in}."


def rescue(folder: Path) -> Rescue:
    """The caller holds the folder's lock. The damaged files are moved only once the new one is whole."""
    path = folder / FILE_NAME
    with guard("rescue", path):
        matches, latest = _matches(path)
        for suffix in SUFFIXES:
            (folder / f"{RESCUED}{suffix}").unlink(missing_ok=True)
        with Store(folder, write=True, name=RESCUED) as fresh:
            for at_the_table, some in groupby(matches, lambda match: match.id == latest):
                fresh.save(some, at_the_table=at_the_table)
        aside = set_aside(path)
        finish_rescue(folder)
    return Rescue(aside, len(matches))


def set_aside(path: Path) -> Path:
    aside = next(folder for n in count(1) if not (folder := path.with_name(f"damaged-{n}")).exists())
    aside.mkdir()
    for name in (path.name + suffix for suffix in SUFFIXES):
        with suppress(FileNotFoundError):
            path.with_name(name).rename(aside / name)
    return aside


def finish_rescue(folder: Path) -> None:
    """The power may have gone between the two moves."""
    if (folder / RESCUED).exists() and not (folder / FILE_NAME).exists():
        (folder / RESCUED).rename(folder / FILE_NAME)


def _matches(path: Path) -> tuple[list[Recorded], str | None]:
    """Each match, up to its first event that is lost, and the one that was last written to."""
    found: dict[str, dict[int, Row]] = defaultdict(dict)
    log, latest = path.with_name(f"{path.name}-wal"), None
    carved = (*_carved(path), *_carved(log))
    logged = _selected(path, "mode=ro") if log.exists() else ()
    for row in (*_selected(path, "immutable=1"), *logged, *carved):
        if row.n not in found[row.match]:
            found[row.match][row.n] = row
            latest = row.match
    matches = [
        Recorded(id_, [Entry(rows[n].at, rows[n].event) for n in takewhile(rows.__contains__, count())])
        for id_, rows in found.items()
        if 0 in rows and isinstance(rows[0].event, MatchStarted)
    ]
    return matches, latest


def _selected(path: Path, how: str) -> Iterator[Row]:
    """What SQLite still gives, from either end. Only it can join a row that is longer than a page."""
    for order in ("ASC", "DESC"):
        rows = []
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(path, how)) as db:
            db.execute("PRAGMA writable_schema = ON")  # lets it open a file that is cut off
            for (body,) in db.execute(f"SELECT CAST(body AS BLOB) FROM events ORDER BY rowid {order}"):
                with suppress(ValueError, TypeError, msgspec.DecodeError):
                    rows.append(ROW.decode(body))
        yield from rows if order == "ASC" else reversed(rows)


def _carved(path: Path) -> Iterator[Row]:
    """Rows found by their text alone, so that neither the file's header nor its tree of pages is needed."""
    if not path.exists() or not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        texts = _BODY.findall(content)
    for text in texts:
        end = len(text)
        while (end := text.rfind(b"}}", 0, end + 1)) > 0:
            with suppress(ValueError, msgspec.DecodeError):
                yield ROW.decode(text[: end + 2])
                break
