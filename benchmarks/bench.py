"""How often, and how fast, sight reads random amai! benches: `python benchmarks/bench.py [BENCHES_IN_EACH_ROOM]`."""

import statistics
import sys
import time
from collections import Counter
from random import Random

import cv2

from engine.amai.contentfile import shipped
from engine.sighting import Unsure
from neurotable.sim.amai.bench import random_bench
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.render import Room
from vision.amai.sight import AmaiSight

ROOMS = {
    "bright, 2304 by 1296": Room(size=(2304, 1296)),
    "warm and upside down, 1080p": Room(size=(1920, 1080), tilt=14, turn=176, light=(0.6, 0.85, 1), noise=4),
    "tilted by 25 degrees, 1600 by 1000": Room(tilt=25, turn=-3),
    "dim, 720p": Room(size=(1280, 720), tilt=12, light=(0.3, 0.38, 0.45), noise=4),
}


def main(benches):
    cv2.setNumThreads(1)
    for name, room in ROOMS.items():
        renderer, sight, results = BenchRenderer(shipped(), room), AmaiSight(), Counter()
        whole, one_card = [], []
        for seed in range(benches):
            bench = random_bench(Random(seed))
            last = bench.cards.popitem()
            for times in (whole, None, one_card):  # the second look checks the first, as at the table
                bench.cards.update([last] * (times is one_card))
                frame, began = renderer.frame(renderer.still(bench)), time.process_time()
                seen = sight.look(frame)
                if times is not None:
                    times.append((time.process_time() - began) * 1000)
                    results[
                        "unsure" if isinstance(seen, Unsure) else "right" if seen == bench.truth() else "wrong"
                    ] += 1
        print(
            f"{name}: {results['right']} right, {results['unsure']} unsure, {results['wrong']} wrong; "
            f"a new bench {statistics.median(whole):.0f} ms, one more card {statistics.median(one_card):.0f} ms"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
