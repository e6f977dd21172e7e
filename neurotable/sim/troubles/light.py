"""Troubles with the light."""

import math
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import cv2
import numpy as np

from kit.geometry import MAT_MM
from neurotable.sim.act import BEFORE
from neurotable.sim.render import ROUND, SQUARE, Gain, Stage, Style, placed
from neurotable.sim.spot import Spot
from neurotable.sim.troubles.trouble import Trouble
from vision.images import Image, Points

COARSE = 4  # pixels of the frame to one of a picture of the light, which gives the sun an edge of 2 or 3 mm


class Light(Trouble):
    """A trouble that paints a small picture of the light."""

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._shape = (stage.room.size[1] // COARSE, stage.room.size[0] // COARSE)
        self._phase = rng.uniform(0, 2 * math.pi)

    def _mask(self, outlines: list[Points]) -> Image:
        mask = np.zeros(self._shape, np.uint8)
        for outline in outlines:
            self._stage.fill(mask, self._stage.project(outline) / COARSE, (255,))
        return mask

    @staticmethod
    def _blend(mask: Image, outside: Gain, inside: Gain) -> Image:
        gains = np.linspace(outside, inside, 256, dtype=np.float32)
        return cv2.LUT(cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR), gains[None])

    def _even(self, gain: Gain) -> Image:
        return self._blend(np.zeros(self._shape, np.uint8), gain, gain)


class Heads(Light):
    """Three children lean in and out, and the soft shadows of their heads and shoulders move over the mat."""

    SHADE: Gain = (0.75, 0.71, 0.68)

    def light(self, t: float) -> Image:
        outlines = []
        for child in range(3):
            own = self._phase + child * 2.2
            way = own + 0.25 * math.sin(t * (0.5 + 0.13 * child) + own)
            out = 0.85 + 0.3 * math.sin(t * (0.8 - 0.17 * child) + 2 * own)
            x, y = MAT_MM[0] / 2 * (1 + out * math.cos(way)), MAT_MM[1] / 2 * (1 + out * math.sin(way))
            spot = Spot(x, y, math.degrees(way))
            outlines += [placed(ROUND * (88, 72), spot), placed(ROUND * (110, 150) + (175, 0), spot)]
        soft = (self._shape[0] // 12 | 1,) * 2
        return self._blend(cv2.blur(cv2.blur(self._mask(outlines), soft), soft), (1, 1, 1), self.SHADE)


class Sun(Light):
    """The sun falls through four panes and creeps over the mat. The rest lies in the blue light of the sky."""

    SUNLIT: Gain = (1.02, 1.12, 1.17)
    SHADE: Gain = (0.68, 0.57, 0.5)

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        self._spot = Spot(rng.uniform(200, 420), rng.uniform(130, 290), rng.uniform(10, 80))

    def light(self, t: float) -> Image:
        slant, creep = np.array([(1, 0), (0.35, 1)]), 40 * math.sin(t / 120)
        panes = [(SQUARE * (62, 46) + corner * (69, 53)) @ slant + (creep, 0) for corner in SQUARE]
        return self._blend(self._mask([placed(pane, self._spot) for pane in panes]), self.SHADE, self.SUNLIT)


class Dusk(Light):
    """After the set-up, the daylight turns blue and a little dimmer."""

    SECONDS = 12.0
    BLUE = np.array([1.06, 0.88, 0.7])

    def light(self, t: float) -> Image:
        blue, green, red = 1 + (self.BLUE - 1) * np.clip((t - BEFORE) / self.SECONDS, 0, 1)
        return self._even((blue, green, red))


class Flicker(Light):
    """A lamp on the mains and a rolling shutter make dark bands that crawl down the picture."""

    BANDS, DEPTH = 4.5, 0.22

    def light(self, t: float) -> Image:
        wave = np.sin(np.linspace(0, self.BANDS * 2 * np.pi, self._shape[0]) - t * 5.5 + self._phase)
        bands = np.repeat((127.5 + 127.5 * wave).astype(np.uint8)[:, None], self._shape[1], 1)
        return self._blend(bands, (1, 1, 1), (1 - self.DEPTH,) * 3)


class BlueShadows(Trouble):
    """A low sun gives the Bots and the die shadows that reach the next circle, lit only by the sky."""

    needs_pieces = True
    SHADE: ClassVar[Gain] = (0.78, 0.6, 0.47)
    REACH = 1.8  # times a piece's height

    def restyle(self, style: Style) -> Style:
        way = self._rng.uniform(0, 2 * math.pi)
        return replace(style, shade=self.SHADE, shadow=(self.REACH * math.cos(way), self.REACH * math.sin(way)))


class OrangeShadows(BlueShadows):
    """A window gives the Bots and the die long shadows, lit only by a warm lamp."""

    SHADE = (0.44, 0.62, 0.8)
