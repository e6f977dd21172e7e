import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.commands import TakeBack
from record.formats.whole import read_json
from record.match import Recorded, RecordError
from record.store import FILE_NAME, Store
from tests.support import DATA, Tabletop, recorded


@pytest.fixture
def store(data):
    with Store(data, write=True) as opened:
        yield opened


def match(match_id="a"):
    table = Tabletop().turn("Bo", "FWD", "g4").put("Bo", "d2").turn("Mo", "FWD", "b6").obey(TakeBack())
    return recorded(table, match_id)


def test_events_are_on_the_disk_for_another_reader_when_save_returns(store, library):
    store.save([Recorded("a", match().entries[:2])])
    store.save([match()])
    assert [type(event) for event in library.match(" A").events] == [type(event) for event in match().events]
    (summary,) = library.matches()
    assert (summary.players, summary.turns, summary.over) == (("turquoise", "red"), 1, False)


def test_commits_are_durable(store):
    assert [store._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["wal", 2]


def test_a_batch_is_stored_whole_or_not_at_all(store):
    def failing():
        yield match()
        raise OSError

    with pytest.raises(RecordError):
        store.save(failing())
    assert list(store.matches()) == []


def test_matches_are_listed_by_the_order_of_storing_whatever_the_clock_said(store, library):
    for name, year in zip("bca", (2030, 1970, 2000), strict=True):
        store.save([Recorded(name, [type(entry)(f"{year}-01-01T00:00:00", entry.event) for entry in match().entries])])
    assert [one.id for one in library.matches()] == ["a", "c", "b"]
    assert [one.id for one in library.matches(after="a", most=1)] == ["c"]


def test_reading_makes_no_folder(library, data):
    assert library.matches() == []
    assert not data.exists()


def test_a_newer_record_is_refused_untouched(data, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 99; CREATE TABLE later (x)")
        shutil.copytree(tmp_path, data, ignore=shutil.ignore_patterns("*-shm", "data"))  # as a power cut leaves it
    before = {path: path.read_bytes() for path in data.iterdir()}
    for write in (True, False):
        with pytest.raises(RecordError, match="newer Neurotable"):
            Store(data, write=write)
    assert {path: path.read_bytes() for path in before} == before


def test_a_data_folder_of_version_1_opens_whole(data, library):
    shutil.copytree(DATA / "record-1", data)
    (summary,) = library.matches()
    assert read_json(library.export(summary.id, "json")) == read_json((DATA / "match-1.json").read_text("utf-8"))
    assert library.export(summary.id, "text") == (DATA / "match-1.txt").read_text("utf-8")
    assert any(step["photo"] for step in library.replay(summary.id)["steps"])
    with Store(data, write=True) as store:
        store.save([match()])
    assert len(library.matches()) == 2


@pytest.mark.parametrize("name", ["match-1.json", "match-1.txt"])
def test_exports_of_version_1_import(name, library):
    match_id, _ = library.take_in((DATA / name).read_bytes())
    assert library.export(match_id, "text") == (DATA / "match-1.txt").read_text("utf-8")
