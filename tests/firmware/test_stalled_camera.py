"""The table's loop with its real reader thread, and a camera whose every call waits for the test."""

import queue
import threading
import weakref
from contextlib import contextmanager

import numpy as np
import pytest

from engine.commands import LetStand, TakeBack
from engine.i18n.messages import _
from engine.sighting import Unsure
from firmware.devices.camera import CameraError, Frame
from firmware.devices.sources import CameraSource
from firmware.table.loop import REOPEN, STALL, TableLoop
from firmware.table.requests import Configure, MakeReport
from tests.support import FakeClock, lit

NEVER = 60  # seconds after which a test gives up waiting for a thread
PICTURE = np.zeros((9, 16, 3), np.uint8)


class TimerWithoutTicks(FakeClock):
    """Only the bell wakes the loop, so whatever is answered was answered at once."""

    def __init__(self):
        super().__init__()
        self.to_pass, self._stepped = queue.SimpleQueue(), threading.Event()

    def wait(self, bell, seconds):
        self._stepped.set()
        if self.to_pass.empty():
            assert bell.wait(NEVER)
        if not self.to_pass.empty():
            passing, self._stepped = self.to_pass.get()
            self.sleep(passing)


class Rig:
    """A running loop, and its camera."""

    def __init__(self, told):
        self.handle, self.timer, self.stop = told.table.handle, TimerWithoutTicks(), threading.Event()
        self.calls, self.results, self.beats = queue.SimpleQueue(), queue.SimpleQueue(), []

    def _call(self, name):
        self.calls.put(name)
        result = None if self.stop.is_set() else self.results.get(timeout=NEVER)
        if isinstance(result, Exception):
            raise result
        return result

    def open(self):
        self._call("open")
        return self

    def read(self):
        return self._call("read")

    def close(self):
        self._call("close")

    def stalls_in(self, name):
        assert self.calls.get(timeout=NEVER) == name

    def returns(self, result=None, *, then):
        self.results.put(result)
        self.stalls_in(then)

    def wait(self, seconds):
        """Returns once the table has made a step at the new time, and waits again."""
        self.timer.to_pass.put((seconds, stepped := threading.Event()))
        self.handle.inbox.bell.set()
        assert stepped.wait(NEVER)


@contextmanager
def running(told, *, live=True):
    rig = Rig(told)
    loop = TableLoop(told.table, CameraSource(rig.open, live), rig.stop, rig.timer, beat=lambda: rig.beats.append(None))
    (thread := threading.Thread(target=loop.run)).start()
    try:
        rig.stalls_in("open")
        yield rig
    finally:
        rig.stop.set()
        rig.results.put(None)
        rig.handle.inbox.bell.set()
        thread.join(NEVER)
    assert not thread.is_alive()


@pytest.mark.parametrize("call", ["open", "read", "close"])
def test_a_command_is_answered_while_the_camera_stalls(told, call):
    told.begin().turn("Bo", "FWD", "d2")
    with running(told) as rig:
        if call != "open":
            rig.returns(then="read")
        if call == "close":
            rig.returns(CameraError("it was pulled out"), then="close")
        rig.handle.ask(TakeBack())
        assert told.state["turns"] == []


def test_a_stall_reaches_the_referee_as_no_picture_and_time_goes_on(told, pins, monkeypatch):
    told.begin().turn("Bo", "FWD", "d2")
    referee, sightings = told.table._manager.session.referee, []
    monkeypatch.setattr(referee, "see", lambda seen, t, see=referee.see: sightings.append((seen, t)) or see(seen, t))
    with running(told) as rig:
        rig.returns(then="read")
        rig.returns(Frame(PICTURE, 100), then="read")
        _, last_frame_at = sightings[-1]
        rig.wait(STALL / 2)
        assert (told.state["doubt"], sightings[-1][1]) == (None, last_frame_at)
        rig.wait(STALL)
        assert (told.state["doubt"], lit(pins)) == ("The camera has stopped sending pictures.", {"WAIT"})
        seen, t = sightings[-1]
        assert (type(seen), t - last_frame_at) == (Unsure, pytest.approx(1.5 * STALL))
        rig.returns(Frame(PICTURE, 100 + 1.5 * STALL), then="read")
        assert (told.state["doubt"], sightings[-1][1]) == (None, pytest.approx(t))


def test_a_film_that_stalls_loses_no_frame_and_keeps_its_times(told):
    times = []
    told.listen(lambda update: times.append(update.t))
    with running(told, live=False) as rig:
        rig.wait(10)
        rig.returns(then="read")
        for t in (0, 0.25, 5):
            rig.returns(Frame(PICTURE, t), then="read")
            rig.wait(10)
            assert told.state["doubt"] is None
    assert list(dict.fromkeys(times)) == [0, 0.25, 5]


def test_the_watchdog_is_not_fed_while_the_camera_hangs_so_that_a_restart_can_cure_it(told):
    with running(told) as rig:
        rig.returns(then="read")
        rig.returns(CameraError("it has hung"), then="close")
        rig.wait(REOPEN)  # the next `open` now waits for that `close`
        beats = len(rig.beats)
        rig.wait(60)
        assert len(rig.beats) == beats
        rig.returns(then="open")
        rig.returns(then="read")
        assert len(rig.beats) > beats


def test_a_lent_frame_is_not_touched_once_the_next_is_asked_for(told, library):
    def lent(t):
        def large():
            assert rig.calls.empty() and t == lending[-1]
            return PICTURE

        lending.append(t)
        return Frame(large, t, small=PICTURE)

    lending = []
    told.begin().turn("Bo", "FWD", "g4")
    with running(told) as rig:
        rig.returns(then="read")
        for t in (0, 0.1, 0.2):
            rig.returns(lent(t), then="read")
        lending.append(None)
        rig.handle.ask(LetStand())
        last = rig.handle.ask(MakeReport()).items[-1]
    assert (bool(last.jpeg), last.blank) == (True, False)
    match = library.match(told.state["match"]["id"])
    assert len(match.events) - 1 in library.album.numbers(match.id)


def test_only_the_latest_frame_stays_in_memory(told):
    def frame(t):
        image = np.full_like(PICTURE, 50 * t)
        images.append(weakref.ref(image))
        return Frame(image, t)

    images = []
    with running(told.begin()) as rig:
        rig.returns(then="read")
        for t in range(4):
            rig.returns(frame(t), then="read")
        assert [image() is not None for image in images] == [False, False, False, True]


def test_a_camera_fails_in_the_language_of_the_table(told):
    def refuse():
        raise CameraError(_("no Pi camera is connected"))

    told.ask(Configure({"table": {"language": "nl"}}))
    stop = threading.Event()
    told.listen(lambda update: update.state.doubt and "Pi" in update.state.doubt and stop.set())
    TableLoop(told.table, CameraSource(refuse, live=True), stop, TimerWithoutTicks()).run()
    assert "connected" not in told.state["doubt"]


def test_a_fault_in_a_camera_s_driver_is_not_lost_with_its_thread(told):
    with pytest.raises(ZeroDivisionError):
        TableLoop(told.table, CameraSource(lambda: 1 / 0, live=True), threading.Event(), TimerWithoutTicks()).run()
