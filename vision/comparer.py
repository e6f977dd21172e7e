"""Keeps a scene up to date, working only where the frame has changed."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image
from vision.pose import Pose
from vision.scene import PER_MM, Scene

Area = tuple[slice, slice]

GLANCE = 3  # scene pixels to a pixel of the picture in which change is looked for
CHANGE = 0.075  # of the picture's brightness
SPREAD = 5  # such pixels round a change that are worked on too
CONTEXT = 8  # scene pixels round an area that its filters need
MOST_CHANGED = 0.3  # of the picture; with more, the light is measured again
LOOKS_ON_ONE_LIGHT = 40


class Layers(NamedTuple):
    colour: Image
    hue: Image
    saturation: Image
    paint: Image
    changed: Image
    hidden: Image


class Comparer(ABC):
    def __init__(self, bare: Image) -> None:
        """`bare` is the empty table's hue and saturation."""
        self._bare, self._box = bare, (0, 0, bare.shape[1] / PER_MM, bare.shape[0] / PER_MM)
        self._kept: tuple[Pose, Image, Layers] | None = None
        self._ages = np.zeros(bare.shape[:2], np.int32)
        self._looks = self._measured_at = 0
        self._recheck: Image | None = None

    @abstractmethod
    def _measure(self, flat: Image) -> None:
        """Measures the light on the whole flattened frame. Raises CannotSee."""

    @abstractmethod
    def _compare(self, flat: Image, area: Area) -> Layers:
        """Compares a part of the flattened frame with the empty table, in the light last measured."""

    def scene(self, frame: Image, pose: Pose) -> Scene:
        """Its pictures are valid until the next call."""
        self._looks += 1
        glance = cv2.blur(pose.flatten(frame, self._box, PER_MM / GLANCE), (3, 3))
        areas = self._changed_areas(pose, glance)
        if areas is None or self._kept is None:
            self._kept, flat = None, pose.flatten(frame, self._box, PER_MM)
            self._measure(flat)
            self._kept = (pose, glance, self._compare(flat, np.s_[:, :]))
            self._ages[:] = self._measured_at = self._looks
            self._recheck = _spread(
                cv2.resize(self._kept[2].changed, glance.shape[1::-1], interpolation=cv2.INTER_NEAREST)
            )
        for x, y, w, h in areas or ():
            self._kept[1][y : y + h, x : x + w] = glance[y : y + h, x : x + w]
            self._update(frame, pose, self._kept[2], np.array([x, y, x + w, y + h]) * GLANCE)
        return Scene(frame, pose, *self._kept[2], self._bare, self._ages, np.zeros_like(self._kept[2].hue))

    def forget(self) -> None:
        """The next look starts afresh."""
        self._kept = None

    def _changed_areas(self, pose: Pose, glance: Image) -> list[tuple[int, ...]] | None:
        """None for everywhere. What changed is worked on in the next look too, so that a second look is a real one."""
        recheck, self._recheck = self._recheck, None
        if self._kept is None or self._kept[0] is not pose or self._looks - self._measured_at > LOOKS_ON_ONE_LIGHT:
            return None
        blue, green, red = cv2.split(cv2.absdiff(glance, self._kept[1]))
        differs = cv2.max(cv2.max(blue, green), red) > CHANGE * max(cv2.mean(glance)) + 2
        self._recheck = _spread(differs.view(np.uint8))
        both = self._recheck if recheck is None else cv2.max(self._recheck, recheck)
        areas = [
            tuple(cv2.boundingRect(c)) for c in cv2.findContours(both, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        ]
        return None if sum(w * h for _, _, w, h in areas) > MOST_CHANGED * both.size else areas

    def _update(self, frame: Image, pose: Pose, layers: Layers, box: Image) -> None:
        size = np.tile(self._bare.shape[1::-1], 2)
        inner, outer = np.minimum(box, size), np.clip(box + np.array([-1, -1, 1, 1]) * CONTEXT, 0, size)
        fresh = self._compare(pose.flatten(frame, tuple(outer / PER_MM), PER_MM), _area(outer))
        for layer, part in zip(layers, fresh, strict=True):
            layer[_area(inner)] = part[_area(inner - np.tile(outer[:2], 2))]
        self._ages[_area(inner)] = self._looks


def _spread(mask: Image) -> Image:
    return cv2.dilate(mask, np.ones((2 * SPREAD + 1,) * 2, np.uint8))


def _area(box: Image) -> Area:
    return slice(box[1], box[3]), slice(box[0], box[2])
