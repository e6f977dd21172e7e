"""The data folder is deleted or replaced while the table runs."""

import shutil
from contextlib import closing

import pytest

from engine.commands import Pause
from firmware.table.recorder import Recorder
from record.lock import is_in_use
from record.store import FILE_NAME, Store
from tests.support import Tabletop, recorded


def other_folder(data):
    with Store(data.with_name("other"), write=True) as store:
        store.save([recorded(Tabletop(), "other")])
    return store.path.parent


def replace_folder(data):
    data.rename(data.with_name("old"))
    other_folder(data).rename(data)


def replace_with_a_copy(data):
    copy = shutil.copytree(data, data.with_name("copy"))
    shutil.rmtree(data)
    copy.rename(data)


LOSSES = {
    "deleted": (shutil.rmtree, []),
    "emptied": (lambda data: [path.unlink() for path in data.iterdir()], []),
    "record deleted": (lambda data: (data / FILE_NAME).unlink(), []),
    "replaced": (replace_folder, [0]),
    "replaced with a copy": (replace_with_a_copy, []),
    "record replaced": (lambda data: (other_folder(data) / FILE_NAME).replace(data / FILE_NAME), [0]),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("plays_on", [True, False])
def test_the_match_is_written_again(told, data, library, loss, plays_on):
    lose, others = LOSSES[loss]
    told.begin().turn("Bo", "FWD", "d2")
    lose(data)
    if plays_on:
        told.turn("Mo", "FWD", "b6")
    else:
        told.show(6)
    assert "deleted or replaced" in told.state["warning"]
    assert [match.turns for match in library.matches()] == [2 if plays_on else 1, *others]
    assert is_in_use(data)
    with Store(data, write=False) as store:
        store.check()
        assert store.in_play().id == told.state["match"]["id"]


@pytest.mark.parametrize("size", [None, 0])
def test_a_record_that_is_overwritten_in_place_gets_the_match_again(told, recorder, data, library, size):
    told.begin().turn("Bo", "FWD", "d2")
    recorder._store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # as SQLite does now and then
    (data / FILE_NAME).write_bytes((other_folder(data) / FILE_NAME).read_bytes()[:size])
    told.turn("Mo", "FWD", "b6")
    assert "damaged" in told.state["warning"]
    assert [match.turns for match in library.matches()] == ([2, 0] if size is None else [2])


def test_a_record_that_is_overwritten_with_its_older_self_gets_the_later_turns_again(told, recorder, data, library):
    told.begin().turn("Bo", "FWD", "d2")
    recorder._store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    older = (data / FILE_NAME).read_bytes()
    told.turn("Mo", "FWD", "b6")
    recorder._store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (data / FILE_NAME).write_bytes(older)
    assert "damaged" in told.show(6).state["warning"]
    assert [match.turns for match in library.matches()] == [2]


def test_the_loss_is_told_after_an_earlier_rescue(told, recorder, data):
    recorder.damage_seen.set()
    assert "damaged" in told.show(6).state["warning"]
    shutil.rmtree(data)
    assert "deleted or replaced" in told.show(6).state["warning"]


def test_a_stop_just_after_the_loss_saves_the_match(told, recorder, data, library):
    told.begin().turn("Bo", "FWD", "d2")
    shutil.rmtree(data)
    recorder.close()
    assert [match.turns for match in library.matches()] == [1]


def test_a_match_that_was_put_away_stays_deleted(told, data, library):
    told.begin().turn("Bo", "FWD", "d2").ask(Pause())
    shutil.rmtree(data)
    told.show(6)
    assert (library.matches(), is_in_use(data)) == ([], True)


def test_a_lost_lock_alone_is_taken_again_without_a_warning(told, data):
    told.begin()
    (data / "table.lock").unlink()
    told.show(6)
    assert (told.state["warning"], is_in_use(data)) == (None, True)


def test_the_table_waits_while_another_has_the_new_folder(told, data, library):
    told.begin().turn("Bo", "FWD", "d2")
    shutil.rmtree(data)
    with closing(Recorder(data)):
        told.turn("Mo", "FWD", "b6")
        assert ("another table" in told.state["warning"], told.verdicts[-1]["saved"]) == (True, False)
        assert (library.matches(), is_in_use(data)) == ([], True)
    told.show(6)
    assert [match.turns for match in library.matches()] == [2]
