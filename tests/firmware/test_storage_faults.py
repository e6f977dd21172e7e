import resource
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from engine.commands import Pause, Resume
from firmware.table.recorder import Recorder
from record.evidence import Album
from record.match import RecordError
from record.rescue import rescue
from record.store import FILE_NAME, Store
from tests.support import Tabletop, ToldSight, recorded


@contextmanager
def full_disk():
    """No file can be written to, for root either."""
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_play_goes_on_with_a_full_disk_and_is_saved_later(told, library):
    told.begin().turn("Bo", "FWD", "d2")
    with full_disk():
        told.turn("Mo", "FWD", "b6")
        flags, warning = [turn.get("saved") for turn in told.state["turns"]], told.state["warning"]
        told.ask(Pause())
        told.begin().turn("Bo", "LEFT", "c1")
    assert (flags, told.verdicts[-1]["saved"]) == ([None, False], False)
    assert "not being saved" in warning
    told.show(6)
    assert (told.state["warning"], "saved" in told.state["verdict"]) == (None, False)
    assert [match.turns for match in library.matches()] == [1, 2]


def test_a_table_starts_and_resumes_on_a_disk_that_takes_nothing(data, library):
    with Store(data, write=True) as store:
        store.save([recorded(Tabletop().turn("Bo", "FWD", "d2"))], at_the_table=True)
    with full_disk():
        told = ToldSight(recorder := Recorder(data))
        told.table.carry_on()
        told.show(bots={"turquoise": "d2", "red": "a6"}).turn("Mo", "FWD", "b6")
    assert [(verdict["turn"], verdict["saved"]) for verdict in told.verdicts] == [(2, False)]
    recorder.close()
    assert library.matches()[0].turns == 2


def test_a_table_that_must_save_stops_instead(data):
    with closing(Recorder(data, must_save=True)) as recorder:
        told = ToldSight(recorder, unattended=True).begin()
        with pytest.raises(RecordError), full_disk():
            told.turn("Bo", "FWD", "d2")
    assert told.verdicts == []


def test_a_second_table_is_refused_while_the_matches_can_be_used(told, data, library):
    told.begin().turn("Bo", "FWD", "d2")
    with pytest.raises(RecordError, match="another table is using"):
        Recorder(data)
    library.take_in(b'[Level "1.1"]\n[Players "red green"]')
    told.turn("Mo", "FWD", "b6")
    assert [match.turns for match in library.matches()] == [0, 2]


def sixty_matches(data):
    table = Tabletop().turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6")
    with Store(data, write=True) as store:
        store.save((recorded(table, f"m{n}") for n in range(60)), at_the_table=True)
    return (data / FILE_NAME).read_bytes()


DAMAGE = {
    "no header": (lambda whole: bytes(4096) + whole[4096:], 60),
    "no root pages": (lambda whole: whole[:4096] + b"\xff" * 5 * 4096 + whole[6 * 4096 :], 60),
    "cut off": (lambda whole: whole[: len(whole) * 2 // 3], 30),
    "a page of noise": (lambda whole: whole[:-8192] + Random(1).randbytes(4096) + whole[-4096:], 54),
    "something else": (lambda whole: b"not a database" * 99, 0),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_record_is_set_aside_and_what_can_be_read_is_saved(kind, data, library):
    damage, fewest = DAMAGE[kind]
    (data / FILE_NAME).write_bytes(damaged := damage(sixty_matches(data)))
    with closing(Recorder(data)) as recorder:
        recorder.check_in_background()
        recorder._checker.thread.join()
        told = ToldSight(recorder).show(6)
        assert "Matches rescued" in told.state["warning"]
        told.begin().turn("Bo", "FWD", "d2")
    assert (data / "damaged-1" / FILE_NAME).read_bytes() == damaged
    new, *rescued = library.matches()
    assert (new.turns, sum(match.turns == 2 for match in rescued) >= fewest) == (1, True)
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_rescue_reads_the_log_and_revives_no_deleted_match(told, data, library, tmp_path):
    told.begin().turn("Bo", "FWD", "d2").ask(Pause())
    library.delete(library.matches()[0].id)
    told.begin().turn("Bo", "LEFT", "c1")
    cut = shutil.copytree(data, tmp_path / "cut")
    for name in (FILE_NAME, f"{FILE_NAME}-wal"):
        (cut / name).write_bytes(b"?" * 100 + (cut / name).read_bytes()[100:])
    (cut / f"{FILE_NAME}-shm").unlink()
    with closing(Recorder(cut)) as recorder:
        assert (recorder.rescued.matches, recorder.in_play().events[-1].play["bot"]) == (1, "c1")


def test_the_cap_drops_the_oldest_photos(tmp_path):
    album = Album(tmp_path, 10**6)
    for n in range(40):
        album.keep("a", {n: bytes(50_000)})
    assert album.numbers("a") == set(range(21, 40))
    assert album.path.stat().st_size <= 10**6


def test_photos_can_be_turned_off(data):
    with closing(Recorder(data, photo_bytes=0)) as recorder:
        assert ToldSight(recorder).begin().turn("Bo", "FWD", "d2").verdicts
    assert not Album(data).path.exists()


def test_a_rescue_keeps_an_older_match_in_play(told, data, library):
    told.begin().turn("Bo", "FWD", "d2").begin().turn("Bo", "LEFT", "c1")
    order = [match.id for match in library.matches()]
    told.ask(Resume(order[1]))
    cut = shutil.copytree(data, data.with_name("cut"))
    rescue(cut)
    with Store(cut, write=False) as store:
        assert ([match.id for match in store.matches()], store.in_play().id) == (order, order[1])


def test_a_rescue_finds_an_event_in_the_log_that_is_longer_than_a_page(told, data):
    told.memory = {"much": "x" * 9000}
    told.begin().turn("Bo", "FWD", "d2")
    assert rescue(shutil.copytree(data, data.with_name("cut"))).matches == 1


def test_a_stop_with_a_full_disk_says_what_is_lost(data, caplog):
    told = ToldSight(recorder := Recorder(data)).begin()
    with full_disk():
        told.turn("Bo", "FWD", "d2")
        recorder.close()
    assert f"match {told.state['match']['id']} are lost" in caplog.text
