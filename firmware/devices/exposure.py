"""Lets a camera's focus, exposure and white balance settle, and then holds them until the room changes.

Left to itself, a camera hunts whenever a sleeve comes into view, and the Bots change colour.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from firmware.devices.focus import SCANNING, SEEK, Focus
from vision.images import Image

SETTLE = {"AeEnable": True, "AwbEnable": True} | SEEK
SHORTEST, LONGEST = 1.5, 6.0  # seconds of settling
STEADY_FRAMES, STEADY = 5, 0.03  # the exposure is within this share of itself for so many frames

BRIGHTER, TINTED = 0.2, 0.08  # shares by which the light has changed
ALIKE = 0.6  # correlation with the held picture; below it the camera looks at something else
STILL = 3.0  # of 255, the mean change from one frame to the next
LASTING = 3.0  # seconds; an arm goes away again


class Exposure:
    """Decides from each frame which of the camera's automatic controls to hold, and which to let go."""

    def __init__(self) -> None:
        self._focus = Focus()
        self._began: float | None = None
        self._amounts: deque[float] = deque(maxlen=STEADY_FRAMES)
        self._held: Image | None = None
        self._before: Image | None = None
        self._same_at, self._boost = 0.0, 1.0

    def follow(self, small: Image, metadata: Mapping[str, Any], t: float) -> dict[str, Any]:
        """The controls to set after this frame."""
        glance = cv2.resize(small, (32, 18), interpolation=cv2.INTER_AREA).astype(np.float32) + 1
        before, self._before = self._before, glance
        still = before is not None and bool(np.abs(glance - before).mean() < STILL)
        light = self._follow_light(glance, metadata, t, still=still)
        return light | self._focus.follow(small, metadata, t, still=still)

    def _follow_light(self, glance: Image, metadata: Mapping[str, Any], t: float, *, still: bool) -> dict[str, Any]:
        boost, self._boost = self._boost, metadata.get("DigitalGain", 1.0)
        if self._held is None:
            return self._settle(glance, metadata, t, still=still)
        if abs(self._boost - boost) > STEADY * boost:  # holding ends a dim room's digital gain: the light is the same
            self._held = glance
        if not still or not _differs(glance, self._held):
            self._same_at = t
        if t - self._same_at < LASTING:
            return {}
        self._held = self._began = None
        return SETTLE | self._focus.let_go()  # the camera may have been moved

    def _settle(self, glance: Image, metadata: Mapping[str, Any], t: float, *, still: bool) -> dict[str, Any]:
        self._began = t if self._began is None else self._began
        self._amounts.append(metadata.get("ExposureTime", 1) * metadata.get("AnalogueGain", 1))
        steady = max(self._amounts) <= min(self._amounts) * (1 + STEADY) and metadata.get("AfState") != SCANNING
        if t - self._began < (SHORTEST if steady and still else LONGEST):
            return {}
        self._held, self._same_at = glance, t
        return {"AeEnable": False, "AwbEnable": False}


def _differs(now: Image, held: Image) -> bool:
    gains = np.median(now / held, axis=(0, 1))
    if abs(gains.mean() - 1) > BRIGHTER or np.ptp(gains) / gains.mean() > TINTED:
        return True
    return bool(cv2.matchTemplate(now.mean(2), held.mean(2), cv2.TM_CCOEFF_NORMED)[0, 0] < ALIKE and held.std() > STILL)
