"""Turns what simulated players do into frames, with any troubles."""

import math
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Generic

import cv2
import numpy as np

from neurotable.sim.act import BEFORE, FRAME_RATE, LONG_REST, Act
from neurotable.sim.arms import Arm, draw_arm
from neurotable.sim.render import PLAIN, Hand, Stage, Things
from neurotable.sim.spot import Spot
from neurotable.sim.troubles import TROUBLES, make_troubles
from vision.images import Image

__all__ = ["FRAME_RATE", "LONG_REST", "Act", "Filming", "film", "photo", "setup_photo"]

APPROACH_MM = 70  # how far off a hand is, a frame before it arrives
MID_MATCH = 23.0  # seconds, by which every trouble has set in
FULL_LIGHT = 128  # as a byte, which leaves room for twice as much


class Filming(Generic[Things]):
    """A camera that runs over one table. The seed decides all that the troubles leave to chance."""

    def __init__(self, table: Things, renderer: Stage[Things], troubles: Iterable[str] = (), seed: int = 0) -> None:
        self._table, self._renderer = table, renderer
        self._troubles = make_troubles(troubles, renderer, seed)
        self._style = reduce(lambda style, trouble: trouble.restyle(style), self._troubles, PLAIN)
        self._frames = 0
        self.t = 0.0  # of the latest frame
        self.act: Act | None = None  # the latest that has changed the table
        self._still = self._after_change()

    @property
    def blind(self) -> bool:
        """The picture is frozen or black."""
        return any(trouble.blind for trouble in self._troubles)

    def play(self, acts: Iterable[Act]) -> Iterator[Image]:
        """A hand comes from its player's side, the table changes under it, and it leaves."""
        yield from self.rest(BEFORE)
        for act in acts:
            for trouble in self._troubles:
                yield from self.rest(trouble.pause_before(act))
                act = trouble.pace(act)
            shoulder = self._renderer.shoulder(self._table, act.player)
            way = math.radians(shoulder)
            near = (act.at[0] + APPROACH_MM * math.cos(way), act.at[1] + APPROACH_MM * math.sin(way))
            yield self._next((near, shoulder, act.player))
            self.act, self._still = act, self._after_change()
            for _ in range(round(act.linger * FRAME_RATE)):
                yield self._next((act.at, shoulder, act.player))
            yield from self.rest(act.rest)

    def rest(self, seconds: float) -> Iterator[Image]:
        """No player moves."""
        return (self._next() for _ in range(round(seconds * FRAME_RATE)))

    def frame_at(self, t: float, hand: Hand | None = None) -> Image:
        renderer = self._renderer
        if not self._troubles:
            return renderer.frame(self._still, hand)
        arms = [arm for trouble in self._troubles for arm in trouble.arms(t)]
        if hand:
            arms.append(Arm(Spot(*hand[0], hand[1]), renderer.sleeves[hand[2]]))
        image = self._still.copy()
        for arm in arms:
            draw_arm(renderer, image, arm)
        if gains := [gain for trouble in self._troubles if (gain := trouble.light(t)) is not None]:
            light = cv2.resize(cv2.convertScaleAbs(reduce(np.multiply, gains), alpha=FULL_LIGHT), renderer.room.size)
            cv2.multiply(image, light, image, 1 / FULL_LIGHT)
        for trouble in self._troubles:
            image = trouble.through_lens(image, t)
        image = renderer.frame(image)
        for trouble in self._troubles:
            image = trouble.delivered(image)
        return image

    def _next(self, hand: Hand | None = None) -> Image:
        self.t, self._frames = self._frames / FRAME_RATE, self._frames + 1
        return self.frame_at(self.t, hand)

    def _after_change(self) -> Image:
        for trouble in self._troubles:
            trouble.meddle(self._table)
        needed = self._renderer.needed(self._table)
        for trouble in self._troubles:
            needed += trouble.make_way(needed, self.t)
        return self._renderer.still(self._table, self._style, [trouble.lay for trouble in self._troubles])


def film(
    table: Things, acts: Iterable[Act], renderer: Stage[Things], troubles: Iterable[str] = (), seed: int = 0
) -> Iterator[Image]:
    """The table at rest and then the acts, at FRAME_RATE. `troubles` are names in TROUBLES."""
    yield from Filming(table, renderer, troubles, seed).play(acts)


def photo(
    table: Things, renderer: Stage[Things], troubles: Iterable[str] = (), seed: int = 0, t: float = MID_MATCH
) -> Image:
    """A moment of a match. Ask the table for its truth afterwards, as a trouble may roll the die off the pad."""
    return Filming(table, renderer, troubles, seed).frame_at(t)


def setup_photo(table: Things, renderer: Stage[Things], troubles: Iterable[str] = (), seed: int = 0) -> Image:
    """The same pieces, print and camera as a photo with that seed, with nothing in the way."""
    harmless = [name for name in troubles if name not in TROUBLES or not TROUBLES[name].hides]
    return photo(table, renderer, harmless, seed, t=0)
