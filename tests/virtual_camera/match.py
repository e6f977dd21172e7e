"""Run by scripts/try-picamera: the installed table referees a rendered match, while its camera fails in every way."""

import gc
import math
import shutil
import tempfile
import threading
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from random import Random

import bench
import cv2
import libcamera
import numpy as np

from engine.events import FoulCalled, FoulMended, Setup, TurnPlayed
from engine.mindz.rules.boardfile import classic
from engine.mindz.rules.position import Position
from firmware.devices.sources import CameraSource, source
from firmware.feedback.lamp_output import LampOutput
from firmware.table.loop import RealTimer, TableLoop
from firmware.table.recorder import Recorder
from firmware.table.table import Table
from firmware.table.workers import AtOnce
from kit.mindz.plan import Plan
from neurotable.games import library_in
from neurotable.games.mindz import mindz
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room

SETUP, SEED, TURNS = Setup("1.1", ("turquoise", "red")), 1, 3
FRAME_GAP = 0.2
FAILED_OPENS = 50


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def wait(self, bell, seconds):
        if not bell.is_set():
            self.sleep(seconds)


class Lamps:
    lit = frozenset()

    def show(self, lit):
        self.lit = lit


def render(folder):
    """Two reels, cut while the foul stands. Returns them, and the moves and fouls that they show."""
    plan = Plan(classic())
    table, renderer = SimTable(plan, Random(SEED)), Renderer(plan, Room(size=bench.SIZE, height=760))
    script = Script(table, Position.start(SETUP.level, SETUP.players, (), plan.board), SEED)
    reels = [folder / "first"]

    def shoot(picture, seconds):
        reels[-1].mkdir(exist_ok=True)
        for _ in range(math.ceil(seconds / FRAME_GAP / bench.FRAMES_A_FILE)):
            cv2.imwrite(str(reels[-1] / f"{len(list(reels[-1].iterdir())):03}.jpg"), picture)

    shoot(renderer.frame(still := renderer.still(table)), 2)
    for act in script.acts():
        if len(script.moves) > TURNS:
            break
        if script.fouls and len(reels) == 1:
            reels.append(folder / "second")
            shoot(renderer.frame(still), 2)
        still = renderer.still(table)
        shoot(renderer.frame(still, (act.at, plan.board.facing[act.player] * 45 + 90, act.player)), act.linger)
        shoot(renderer.frame(still), act.rest)
    return reels, script.moves[:TURNS], script.fouls


def descriptors():
    gc.collect()
    return len(list(Path("/proc/self/fd").iterdir()))


class Trial:
    def __init__(self, table, lamps, reels):
        self._table, self._lamps, self._reels = table, lamps, reels
        self.clock, self._opens, self._open = Clock(), 0, False
        self._source = source("picamera", bench.SIZE, self.clock)

    def open(self):
        self._opens, self._open = self._opens + 1, False
        camera = self._source.open()
        self._open = True
        return camera

    def steps(self):
        """Resumed before each step of the table's loop."""
        first, second = self._reels
        bench.unplug()
        yield from self._fails("no Pi camera is connected")
        bench.plug_in(first)
        yield from self._plays(first)
        assert self._table.handle.state.match, "no match"
        yield  # with no frame, so the capture times out
        self._says("has stopped sending pictures")

        bench.unplug()
        yield from self._fails("no Pi camera is connected")
        bench.plug_in(second)
        bench.PlainMemory.refuses = True
        yield from self._fails("no access to the DMA heap", 3)
        bench.PlainMemory.refuses = False
        # A virtual camera has no device to lock, so the rival must be in this process.
        rival = libcamera.CameraManager.singleton().cameras[0]
        rival.acquire()
        yield from self._fails("another program is using")
        rival.release()
        yield from self._plays(second)

    def _says(self, why):
        doubt, lit = self._table.handle.state.doubt, {lamp.value for lamp in self._lamps.lit}
        assert why in doubt and "WAIT" in lit, (doubt, lit)
        print(f"WAIT: {doubt}")

    def _tries(self, times):
        last = self._opens + times
        while self._opens < last:
            yield

    def _fails(self, why, times=FAILED_OPENS):
        yield from self._tries(1)
        before = descriptors()
        yield from self._tries(times)
        self._says(why)
        print(f"  file descriptors: {before}, and {descriptors()} after {times} more attempts")
        assert descriptors() <= before

    def _plays(self, reel):
        yield from self._tries(1)
        assert self._open, self._table.handle.state.doubt
        files = sorted(reel.iterdir())
        for _ in range(len(files) * bench.FRAMES_A_FILE):
            self.clock.sleep(FRAME_GAP)
            bench.expose()
            yield
        # The virtual camera stretches the contrast a little. Skewed rows are far worse.
        error = np.abs(self._table.handle.picture.image.astype(int) - cv2.imread(str(files[-1]))).mean()
        print(f"{len(files) * bench.FRAMES_A_FILE} frames, the last off by {error:.1f} of 255")
        assert error < 15 and self._table.handle.state.doubt is None, self._table.handle.state.doubt


def hold_a_frame(folder):
    """With the camera running free, a frame's large picture is still that of its small one when it is asked for."""
    folder.mkdir()
    for n, colour in enumerate(np.eye(3) * 200):
        cv2.imwrite(str(folder / f"{n}.jpg"), np.full((*bench.SIZE[::-1], 3), colour, np.uint8))
    bench.plug_in(folder)
    bench.run_free()
    seen = set()
    with closing(source("picamera", bench.SIZE, time).open()) as camera:
        for _ in range(40):
            frame = camera.read()
            time.sleep(0.05)
            assert (frame.small.shape, frame.image.shape) == ((432, 768, 3), (1296, 2304, 3))
            seen.add((int(np.argmax(cv2.mean(frame.small))), int(np.argmax(cv2.mean(frame.image)))))
    assert seen == {(0, 0), (1, 1), (2, 2)}, seen
    print("Running free, the two streams agree.")


def on_its_own_thread(folder, picture):
    """As `run` has it: the reader's thread opens, reads and closes the camera, and the table's fetches the pictures."""
    (folder / "reel").mkdir(parents=True)
    shutil.copy(picture, folder / "reel")
    bench.plug_in(folder / "reel")
    bench.run_free()
    stop, states = threading.Event(), []
    with closing(Recorder(folder / "data", photo_bytes=10**7)) as recorder:
        table = Table(mindz(classic()), recorder, new_worker=AtOnce)
        table.start(SETUP)

        def beat():
            states.append(table.handle.state)
            if len(states) == 60:
                stop.set()

        TableLoop(table, source("picamera", bench.SIZE, time), stop, RealTimer(), beat=beat).run()
    assert states[-1].doubt is None, states[-1].doubt
    assert table.handle.picture.image.shape == (1296, 2304, 3)
    assert "camera" not in [thread.name for thread in threading.enumerate()]
    source("picamera", bench.SIZE, time).open().close()  # so the table has let go of it
    print("On the reader's thread, the camera opens, shows the mat and closes.")


def refuse(damage):
    raise damage


def main(folder):
    bench.unplug()
    print("picamera2", version("picamera2"), "libcamera", libcamera.CameraManager.singleton().version, flush=True)
    reels, moves, fouls = render(folder)
    stop, lamps = threading.Event(), Lamps()
    with closing(Recorder(folder / "data", photo_bytes=10**7)) as recorder:
        table = Table(mindz(classic()), recorder, new_worker=AtOnce)
        table.handle.subscribe("lamps", LampOutput(lamps).hear)
        table.start(SETUP)
        trial = Trial(table, lamps, reels)
        steps = trial.steps()

        def beat():
            if next(steps, "done") == "done":
                stop.set()

        beat()
        TableLoop(table, CameraSource(trial.open, live=True), stop, trial.clock, beat=beat, new_worker=AtOnce).run()
    library = library_in(folder / "data", refuse)
    [match] = library.matches()
    events = library.match(match.id).events
    turns = [(event.player, event.play["bot"]) for event in events if isinstance(event, TurnPlayed)]
    called = [event.foul for event in events if isinstance(event, FoulCalled)]
    print("Recorded:", turns, called)
    assert turns == [(move.position.player, move.ending.bot) for move in moves] and len(turns) == TURNS
    assert called == fouls == ["wrong_circle"]
    assert sum(isinstance(event, FoulMended) for event in events) == 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
        hold_a_frame(Path(temporary) / "colours")
        on_its_own_thread(Path(temporary) / "thread", Path(temporary) / "first/000.jpg")
