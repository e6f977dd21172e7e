"""Reads the die on its pad."""

import cv2
import numpy as np

from kit.mindz.plan import DIE_PAD_MM
from kit.pen import Point
from vision import die
from vision.images import Image, Points, disc
from vision.scene import PER_MM, Scene, around, grown, window
from vision.sight import CannotSee

ON_THE_PAD = 0.13  # how far a thing's brightness is from the pad's, in some channel
SMALLEST_DIE_MM2 = 20
DIE_ROOM_MM = 16  # round the pad, for a die that leans over its edge
UNCHANGED = 28  # grey levels: above noise, below any pip that comes or goes


class PadReader:
    def __init__(self, centre: Point) -> None:
        self._centre = centre
        self._last: tuple[Image, int, Points, float] | None = None  # the pad's picture, the face, its outline and size
        self._confirmed = False

    def read(self, scene: Scene) -> int | None:
        """The top face, or None for an empty pad. A die that two looks agree on is not counted again until it moves."""
        picture = scene.colour[window(around(self._centre, DIE_PAD_MM / 2 + DIE_ROOM_MM))]
        same = self._last is not None and cv2.norm(picture, self._last[0], cv2.NORM_INF) < UNCHANGED
        if not (same and self._confirmed):
            before, self._last = self._last, None
            if (face := self._count(scene)) is None:
                return None
            self._last = (picture.copy(), *face)
            self._confirmed = same and before is not None and before[1] == face[0]
        assert self._last is not None
        scene.explain(*self._last[2:], f"die {self._last[1]}")
        return self._last[1]

    def _count(self, scene: Scene) -> tuple[int, Points, float] | None:
        inner = around(self._centre, DIE_PAD_MM / 2 - 1)
        pad = cv2.medianBlur(scene.colour[window(inner)], 5)
        # The pad is compared with itself, as printers and glare change its colour.
        ground = cv2.resize(cv2.medianBlur(np.ascontiguousarray(pad[::3, ::3]), 21), pad.shape[1::-1])
        differs = np.asarray((cv2.absdiff(pad, ground) > ON_THE_PAD * ground).any(2), np.uint8)
        things = cv2.morphologyEx(differs, cv2.MORPH_OPEN, disc(2 * PER_MM), borderValue=(0,))
        if cv2.countNonZero(things) < SMALLEST_DIE_MM2 * PER_MM**2:
            return None
        x, y, w, h = (n / PER_MM for n in cv2.boundingRect(things))
        box = grown((inner[0] + x, inner[1] + y, inner[0] + x + w, inner[1] + y + h), DIE_ROOM_MM)
        picture = scene.pose.flatten(scene.frame, box, die.PER_MM, cv2.INTER_CUBIC)
        where, edge = np.zeros(picture.shape[:2], np.uint8), round(6 * die.PER_MM)
        where[edge:-edge, edge:-edge] = 1
        lean = scene.pose.lean(self._centre)
        if (face := die.top_face(picture, where, lean)) is None:
            raise CannotSee("sight.die")
        centre = face.centre + box[:2]
        return face.pips, np.array([centre, centre - lean * face.size]), face.size
