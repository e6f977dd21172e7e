"""Turns what simulated players do into frames."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kit.pen import Point
from neurotable.sim.render import Stage, Things
from vision.images import Image

FRAME_RATE = 5
BEFORE = 2.0  # seconds of a table at rest, before a match
APPROACH_MM = 70  # how far off a hand is, a frame before it arrives
LONG_REST = 3.0  # seconds, for a viewer to read what the table says


@dataclass(frozen=True)
class Act:
    """A hand has just changed the table."""

    player: str
    at: Point
    rest: float = 0.8  # seconds until the next hand comes
    linger: float = 0.2  # seconds that this one stays


def film(table: Things, acts: Iterable[Act], renderer: Stage[Things]) -> Iterator[Image]:
    """A hand comes from its player's side, the table changes under it, and it leaves."""
    still = renderer.still(table)
    yield from (renderer.frame(still) for _ in range(round(BEFORE * FRAME_RATE)))
    for act in acts:
        shoulder = renderer.shoulder(table, act.player)
        way = math.radians(shoulder)
        near = (act.at[0] + APPROACH_MM * math.cos(way), act.at[1] + APPROACH_MM * math.sin(way))
        yield renderer.frame(still, (near, shoulder, act.player))
        still = renderer.still(table)
        yield from (
            renderer.frame(still, (act.at, shoulder, act.player)) for _ in range(round(act.linger * FRAME_RATE))
        )
        yield from (renderer.frame(still) for _ in range(round(act.rest * FRAME_RATE)))
