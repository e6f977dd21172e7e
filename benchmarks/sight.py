"""Times sight against pyzbar alone, QR only, on the same whole frames: `python benchmarks/sight.py`.

It ends with status 1 if any work takes more than its share of the baseline.
"""

import statistics
import sys
import time
from collections import defaultdict
from itertools import takewhile
from random import Random

import cv2
from pyzbar import pyzbar

from engine.amai.rules.contentfile import shipped
from engine.mindz.rules.boardfile import classic
from engine.sighting import Unsure
from firmware.devices.camera import Frame
from kit.mindz.plan import Plan
from neurotable import Position
from neurotable.sim.amai.bench import random_bench
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.film import FRAME_RATE, film
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.script import Script
from neurotable.sim.mindz.table import SimTable
from neurotable.sim.render import Room
from vision.amai.sight import AmaiSight
from vision.mindz.sight import MindzSight
from vision.motion import Watcher

BASELINE = "pyzbar"
COLD, CHANGED, IDLE, BENCH = "a cold photo", "a hand moves and a piece has changed", "no change", "a new amai! bench"
MOST = {COLD: 0.6, CHANGED: 0.2, IDLE: 0.02, BENCH: 1.0}
ROOM, TURNS, BENCHES = Room(size=(2304, 1296)), 8, 30


def timed(job, *arguments, **options):
    """The thread's own time, which other programs disturb least."""
    began = time.thread_time()
    result = job(*arguments, **options)
    return result, (time.thread_time() - began) * 1000


def match(plan, troubles):
    table = SimTable(plan, Random(1))
    script = Script(table, Position.start("2.2", ["red", "purple", "green", "turquoise"]), 1)
    return film(table, takewhile(lambda act: act.turn <= TURNS, script.acts()), Renderer(plan, ROOM), troubles)


def watched(plan, troubles):
    """Each frame of a match, with what was seen, how long that took, and whether anything moved."""
    watcher = Watcher(MindzSight(plan))
    for n, image in enumerate(match(plan, troubles)):
        seen, took = timed(watcher.watch, Frame(image, 0), n / FRAME_RATE, learn=n < FRAME_RATE)
        if n > FRAME_RATE:
            yield image, seen, took, watcher.moving


def time_a_bare_table(plan, times):
    before = None
    for image, seen, took, moving in watched(plan, ()):
        if seen != before:
            grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
            times[BASELINE].append(timed(pyzbar.decode, grey, symbols=[pyzbar.ZBarSymbol.QRCODE])[1])
            position, took = timed(MindzSight(plan).look, image)
            if not isinstance(position, Unsure):
                times[COLD].append(took)
        elif not moving:
            times[IDLE].append(took)
        before = seen


def time_a_wandering_hand(plan, times):
    """A change is found in one frame and confirmed in the next. Both count."""
    before, took_before = None, 0
    for _, seen, took, moving in watched(plan, ["finger"]):
        if before is not None and seen != before and moving:
            times[CHANGED] += [took_before, took]
        before, took_before = seen, took


def time_benches(times):
    renderer = BenchRenderer(shipped(), ROOM)
    for seed in range(BENCHES):
        times[BENCH].append(timed(AmaiSight().look, renderer.frame(renderer.still(random_bench(Random(seed)))))[1])


def main():
    cv2.setNumThreads(1)  # pyzbar has one
    plan, times = Plan(classic()), defaultdict(list)
    time_a_bare_table(plan, times)
    time_a_wandering_hand(plan, times)
    time_benches(times)
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    print(f"{BASELINE}: {medians[BASELINE]:.1f} ms")
    for name, most in MOST.items():
        share = medians[name] / medians[BASELINE]
        print(f"{name}: {medians[name]:.1f} ms, {share:.3f} of the baseline (at most {most}), of {len(times[name])}")
    return int(any(medians[name] > most * medians[BASELINE] for name, most in MOST.items()))


if __name__ == "__main__":
    sys.exit(main())
