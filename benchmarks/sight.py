"""Times sight against pyzbar alone, QR only, on the same whole frames: `python benchmarks/sight.py`."""

import statistics
import time
from collections import defaultdict
from itertools import islice
from random import Random

import cv2
from pyzbar import pyzbar

from engine.mindz.boardfile import classic
from firmware.devices.camera import Frame
from kit.mindz.plan import Plan
from neurotable import Position
from neurotable.sim.film import FRAME_RATE, film
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room
from vision.mindz.sight import MindzSight
from vision.motion import MOVING, Watcher

BASELINE, COLD, CHANGED, IDLE = "pyzbar", "a cold photo", "a changed frame", "no change, or a hand moving"


class Counted(MindzSight):
    looks = 0

    def look(self, image, *, learn=False):
        self.looks += 1
        return super().look(image, learn=learn)


def timed(job, *arguments, **options):
    began = time.perf_counter()
    result = job(*arguments, **options)
    return result, (time.perf_counter() - began) * 1000


def main():
    cv2.setNumThreads(1)  # pyzbar has one
    plan, times = Plan(classic()), defaultdict(list)
    table = SimTable(plan, Random(1))
    acts = islice(Script(table, Position.start("2.2", ["red", "purple", "green", "turquoise"]), 1).acts(), 50)
    sight, before = Counted(plan), MOVING
    watcher = Watcher(sight)
    for n, image in enumerate(film(table, acts, Renderer(plan, Room(size=(2304, 1296))))):
        looks = sight.looks
        seen, took = timed(watcher.watch, Frame(image, 0), n / FRAME_RATE, learn=n < 5)
        if sight.looks == looks:
            times[IDLE].append(took)
        elif seen != before and n > 5:
            times[CHANGED].append(took)
            grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
            times[BASELINE].append(timed(pyzbar.decode, grey, symbols=[pyzbar.ZBarSymbol.QRCODE])[1])
            times[COLD].append(timed(MindzSight(plan).look, image)[1])
        before = seen
    for name in (BASELINE, COLD, CHANGED, IDLE):
        median = statistics.median(times[name])
        print(f"{name}: {median:.1f} ms, {median / statistics.median(times[BASELINE]):.3f} of the baseline")


if __name__ == "__main__":
    main()
