import sqlite3
from contextlib import closing

import pytest

from engine.commands import TakeBack
from record.store import FILE_NAME, RecordError, Store
from tests.support import Tabletop


def events():
    table = Tabletop().turn("Bo", "FWD", "g4").put("Bo", "d2").turn("Mo", "FWD", "b6").obey(TakeBack())
    return [table.started, *table.events]


def test_events_are_on_the_disk_for_another_reader_when_append_returns(store):
    store.append("a", events())
    with Store(store.path.parent, write=False) as reader:
        assert [type(event) for event in reader.events(" A")] == [type(event) for event in events()]
        assert reader.events("a")[1] == events()[1]
        (match,) = reader.matches()
    assert (match.players, match.turns, match.over) == (["turquoise", "red"], 1, False)


def test_commits_are_durable(store):
    assert [store._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["wal", 2]


def test_a_batch_is_stored_whole_or_not_at_all(store):
    with pytest.raises(RecordError):
        store.append("a", events() + events())
    assert store.matches() == []


def test_the_newest_match_is_listed_first(store):
    for name in "bca":
        store.append(name, events())
    assert [match.id for match in store.matches()] == ["a", "c", "b"]


def test_reading_makes_no_folder(tmp_path):
    with Store(tmp_path / "none", write=False) as reader:
        assert reader.matches() == []
    assert not (tmp_path / "none").exists()


def test_a_newer_or_damaged_record_is_refused_untouched(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, cause in ((path.read_bytes(), "newer Neurotable"), (b"not a database" * 99, "not a database")):
        path.write_bytes(content)
        with pytest.raises(RecordError, match=cause):
            Store(tmp_path, write=True)
        assert path.read_bytes() == content
