"""Times the search for endings and the strong player: `python benchmarks/endings.py`."""

import statistics
import time
from dataclasses import replace
from random import Random

from engine.mindz.players.strategies import STRATEGIES
from engine.mindz.rules.cards import BASIC, COLOURS
from engine.mindz.rules.placement import random_tokens
from neurotable import Position

LARGE = ["FUNC", "ANY2", "ANY1", "FWD", "LEFT", "RIGHT", "SHOOT"]


def positions(count, rng):
    """Level 2.2, with four Bots and eight tokens anywhere."""
    start = Position.start("2.2", COLOURS).with_function(["ANY2", "ANY2", "ANY1"])
    board = start.board
    for _ in range(count):
        tokens = random_tokens(board, list(COLOURS), rng)
        free = board.circles - {*board.start.values(), *board.end.values()}.union(*tokens.values())
        yield replace(start, bots=dict(zip(COLOURS, rng.sample(sorted(free), 4), strict=True))).with_tokens(tokens)


def main():
    rng = Random(1)
    pile = [kind for kind, count in BASIC.items() for _ in range(count)]
    jobs = {
        "three Basic cards": lambda position: position.endings(rng.sample(pile, 3)),
        "the large hand": lambda position: position.endings(LARGE),
        "strong, with the large hand": lambda position: STRATEGIES["strong"].ending(position, LARGE[:-1], rng),
    }
    for name, job in jobs.items():
        times = []
        for position in positions(200, rng):
            began = time.perf_counter()
            job(position)
            times.append((time.perf_counter() - began) * 1000)
        print(f"{name}: median {statistics.median(times):.2f} ms, longest {max(times):.1f} ms")


if __name__ == "__main__":
    main()
