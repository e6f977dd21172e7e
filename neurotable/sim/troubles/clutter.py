"""Things that are left lying on the mat."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

import numpy as np

from kit.geometry import MAT_MM
from kit.pen import Size
from neurotable.sim.pieces import DIE_MM, draw_die
from neurotable.sim.render import ROUND, SQUARE, Stage, placed
from neurotable.sim.spot import Disc, Spot
from neurotable.sim.troubles.free_room import footprint, is_clear
from neurotable.sim.troubles.trouble import Trouble
from vision.images import Image, Points

TRIES = 150
MARGIN_MM = 45  # so that it lies among the places, and not on the border
SHADE, SHADOW_REACH = (0.74, 0.72, 0.7), (0.35, 0.45)


@dataclass(frozen=True)
class Thing:
    """Something that is no piece."""

    size: Size  # the longer side first
    height: float
    draw: Callable[[Stage[Any], Image, Spot], None]

    @property
    def shape(self) -> Points:
        length, width = self.size
        reach = (length - width) / 2
        along = np.linspace(-reach, reach, 1 + math.ceil(length / width))
        radius = width * 0.7 + self.height / 2  # seen from the side, its top hides a little more
        return np.array([(x, 0, radius) for x in along])


def _block(left: float, right: float, width: float, spot: Spot) -> Points:
    return placed(SQUARE * ((right - left) / 2, width / 2) + ((left + right) / 2, 0), spot)


def _pencil(stage: Stage[Any], image: Image, spot: Spot) -> None:
    stage.solid(image, _block(-70, -62, 6.6, spot), 0, 7, (150, 140, 235))
    stage.solid(image, _block(-62, -54, 7, spot), 0, 7, (185, 190, 192))
    stage.solid(image, _block(-54, 52, 7, spot), 0, 6, (25, 170, 232))
    stage.fill(image, stage.project(_block(-54, 52, 2.6, spot), 7), (50, 200, 248))
    for base, half, colour in ((52, 3.5, (150, 195, 225)), (64, 1.2, (55, 52, 52))):
        stage.fill(image, stage.project(placed(np.array([(base, -half), (base, half), (70, 0)]), spot), 5), colour)


def _rubber(stage: Stage[Any], image: Image, spot: Spot) -> None:
    stage.solid(image, _block(-21, 21, 18, spot), 0, 9, (120, 125, 228))
    stage.fill(image, stage.project(_block(6, 21, 18, spot), 9), (185, 125, 70))


def _deck(stage: Stage[Any], image: Image, spot: Spot) -> None:
    for height, askew in ((3, 5), (6, -3), (9, 0)):
        card = _block(-34, 34, 44, Spot(spot.x, spot.y, spot.degrees + askew))
        stage.solid(image, card, height - 3, height, (232, 236, 238))
    stage.fill(image, stage.project(_block(-31, 31, 38, spot), 9), (125, 70, 48))
    for x in range(-24, 25, 12):
        for y in (-12, 0, 12):
            stage.fill(image, stage.project(placed(ROUND[::5] * 4 + (x, y), spot), 9), (205, 170, 140))


PENCIL, RUBBER, DECK = Thing((140, 7), 7, _pencil), Thing((42, 18), 9, _rubber), Thing((68, 44), 9, _deck)
SPARE_DIE = Thing((DIE_MM, DIE_MM), DIE_MM, lambda stage, image, spot: draw_die(stage, image, spot, 5))


class Clutter(Trouble):
    """A pencil, a rubber, a face-down deck and a spare die lie about. Each is pushed aside when it is in the way."""

    hides = True
    THINGS: ClassVar[tuple[Thing, ...]] = (PENCIL, DECK, RUBBER, SPARE_DIE)

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._spots: dict[Thing, Spot] = {}

    def make_way(self, needed: Sequence[Disc], t: float) -> list[Disc]:
        taken: list[Disc] = []
        for thing in self.THINGS:
            if spot := self._find_room(thing, self._spots.pop(thing, None), [*needed, *taken]):
                self._spots[thing] = spot
                taken += [(x, y, radius) for x, y, radius in footprint(thing.shape, spot)]
        return taken

    def _find_room(self, thing: Thing, was: Spot | None, needed: Sequence[Disc]) -> Spot | None:
        shape, uniform = thing.shape, self._rng.uniform
        if was and is_clear(shape, was, needed):
            return was
        width, height = (side - MARGIN_MM for side in MAT_MM)
        spots = [Spot(uniform(MARGIN_MM, width), uniform(MARGIN_MM, height), uniform(0, 360)) for _ in range(TRIES)]
        if was:
            spots.sort(key=lambda spot: math.dist((spot.x, spot.y), (was.x, was.y)))
        return next((spot for spot in spots if is_clear(shape, spot, needed)), None)

    def lay(self, image: Image) -> None:
        for thing, spot in self._spots.items():
            foot = placed(SQUARE * thing.size / 2, spot)
            self._stage.cast(image, np.vstack([foot, foot + np.array(SHADOW_REACH) * thing.height]), SHADE, 2.5)
            thing.draw(self._stage, image, spot)


class Pencil(Clutter):
    """A pencil lies across places that are not in use."""

    THINGS = (PENCIL,)
