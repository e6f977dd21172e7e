"""Troubles with the camera."""

import math
from random import Random
from typing import Any, ClassVar

import cv2
import numpy as np

from neurotable.sim.act import BEFORE, Act
from neurotable.sim.render import SQUARE, Stage
from neurotable.sim.troubles.light import Light
from neurotable.sim.troubles.trouble import Trouble
from vision.images import Image


class Hunting(Light):
    """A webcam never settles on an exposure or a white, and every few seconds it loses its focus for a moment."""

    FOCUS_EVERY, FOCUS_LOST = 6.4, 0.6  # seconds
    BLUR = 1 / 450  # of the picture's height, at the worst

    def light(self, t: float) -> Image:
        exposure = 0.9 + 0.17 * math.sin(t * 1.9 + self._phase) + 0.05 * math.sin(t * 5.3)
        warmth = 0.09 * math.sin(t * 0.83 + 2 * self._phase)
        return self._even((exposure * (1 - warmth), exposure, exposure * (1 + warmth)))

    def through_lens(self, image: Image, t: float) -> Image:
        lost_for = t % self.FOCUS_EVERY - (self.FOCUS_EVERY - self.FOCUS_LOST)
        if lost_for <= 0:
            return image
        worst = len(image) * self.BLUR
        return cv2.GaussianBlur(image, (0, 0), 0.3 + worst * math.sin(math.pi * lost_for / self.FOCUS_LOST))


class Handheld(Trouble):
    """A phone in somebody's hand drifts, tilts and trembles, but keeps the whole mat in view."""

    STEP_BACK = 0.94
    DRIFT, TILT, TREMOR = 0.013, 0.007, 0.0015  # of the picture's height

    def __init__(self, stage: Stage[Any], rng: Random) -> None:
        super().__init__(stage, rng)
        # A pair of waves for each corner, and one for the whole picture.
        self._speeds = np.array([rng.uniform(0.6, 1.9) for _ in range(10)]).reshape(5, 2)
        self._phases = np.array([rng.uniform(0, 2 * math.pi) for _ in range(10)]).reshape(5, 2)

    def through_lens(self, image: Image, t: float) -> Image:
        size = self._stage.room.size
        middle, waves = np.array(size) / 2, np.sin(self._speeds * t + self._phases)
        tremor = np.sin(self._speeds[0] * t * 17 + self._phases[0])
        moved = (self.TILT * waves[:4] + self.DRIFT * waves[4] + self.TREMOR * tremor) * size[1]
        corners = (middle * (1 + SQUARE)).astype(np.float32)
        seen = (middle * (1 + SQUARE * self.STEP_BACK) + moved).astype(np.float32)
        warp = cv2.getPerspectiveTransform(corners, seen)
        return cv2.warpPerspective(image, warp, size, borderMode=cv2.BORDER_REPLICATE)


class Mirror(Trouble):
    """The picture is mirrored, as a front camera's or a video call's is."""

    def through_lens(self, image: Image, t: float) -> Image:
        return cv2.flip(image, 1)


class Outage(Trouble):
    """The picture fails for some whole turns. It comes back when the last is over, before its cards go home.

    A freeze from one empty bench to the next would be the same film as one in which nobody played.
    """

    needs_film = True
    TURNS: ClassVar[tuple[int, ...]] = ()
    _over = False

    def pause_before(self, act: Act) -> float:
        was_blind, self.blind = self.blind, act.turn in self.TURNS and not self._over
        self._over |= act.ends_turn and act.turn == max(self.TURNS)
        return BEFORE if was_blind and not self.blind else 0


class Frozen(Outage):
    """The camera gives the same frame again and again, through the third and fourth turns."""

    TURNS = (3, 4)
    _last: Image | None = None

    def delivered(self, image: Image) -> Image:
        if self._last is None or not self.blind:
            self._last = image
        return self._last.copy()


class Black(Outage):
    """The lens is covered through the third turn."""

    TURNS = (3,)

    def through_lens(self, image: Image, t: float) -> Image:
        return np.full_like(image, 3) if self.blind else image
