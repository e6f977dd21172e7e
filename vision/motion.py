"""Looks only when something on the mat has changed and come to rest."""

import math
from typing import Generic, Protocol, TypeVar

import cv2
import numpy as np

from engine.messages import Message, message
from engine.sighting import Unsure
from vision.images import Image
from vision.sight import Sight

Seen = TypeVar("Seen")

THUMBNAIL_WIDTH = 192  # a Bot is about five pixels across
CHANGE = 0.09  # of the picture's brightness: above noise and flicker, below a piece
FEWEST_CHANGED = 4  # thumbnail pixels
REST = 0.15  # seconds without motion before a look, and between a look and the second that checks it
RETRY = 1.0  # seconds between looks while unsure, or while the picture never comes to rest
REFRESH = 10.0  # seconds between looks at a table on which nothing seems to happen

MOVING = Unsure(message("sight.moving"))


class Shot(Protocol):
    """Where there is a `small` picture, the large one is asked for only to be looked at."""

    @property
    def image(self) -> Image: ...

    @property
    def small(self) -> Image | None: ...


class Watcher(Generic[Seen]):
    def __init__(self, sight: Sight[Seen]) -> None:
        self._sight = sight
        self._previous: Image | None = None
        self._looked_at: Image | None = None
        self._sighting: Seen | Unsure = MOVING
        self._restless: Seen | Unsure | None = None  # the last look at a picture that was not at rest
        self._due = self._overdue = math.inf
        self._width = 1  # of the frame in which the mat was last found

    @property
    def doubt(self) -> Message | None:
        """What has kept a needed place hidden for a few seconds."""
        return None

    @property
    def moving(self) -> bool:
        """Whether hands are at work."""
        return self._sighting == MOVING

    def watch(self, frame: Shot, t: float, *, learn: bool) -> Seen | Unsure:
        """What the table shows at this frame."""
        small = _thumbnail(frame.image if frame.small is None else frame.small)
        self._width = frame.image.shape[1] if frame.small is None else self._width
        moving = self._differs(small, self._previous)
        self._previous = small
        if moving or (self._overdue == math.inf and self._differs(small, self._looked_at)):
            if self._overdue == math.inf:
                self._sighting, self._restless, self._overdue = MOVING, None, t + RETRY
            self._due = t + REST
        if t >= self._due:
            before, self._sighting = self._sighting, self._look(frame.image, learn)
            pause = RETRY if isinstance(self._sighting, Unsure) else REFRESH
            self._due = t + (pause if self._sighting == before else REST)
            self._looked_at, self._overdue = small, math.inf
        elif t >= self._overdue:
            # A flickering lamp, or people round a mat that is not yet found, must not blind the table.
            before_now = self._restless, self._look(frame.image, learn)
            self._restless, self._overdue = before_now[1], t + RETRY
            self._sighting = self._restless if before_now[0] == before_now[1] else MOVING
        return self._sighting

    def _look(self, image: Image, learn: bool) -> Seen | Unsure:
        self._width = image.shape[1]
        return self._sight.look(image, learn=learn)

    def _differs(self, small: Image, other: Image | None) -> bool:
        if other is None or other.shape != small.shape:
            return True
        mask = np.ones(small.shape[:2], np.uint8)
        if (field := self._sight.field) is not None and self._width > 1:
            outline = cv2.convexHull(np.rint(field * small.shape[1] / self._width).astype(np.int32))
            cv2.fillConvexPoly(mask := np.zeros_like(mask), outline, (1,))
        now, then = (sum(cv2.mean(picture, mask)) / 3 + 1 for picture in (small, other))
        blue, green, red = cv2.split(cv2.absdiff(small, cv2.convertScaleAbs(other, alpha=now / then)))
        changed = cv2.max(cv2.max(blue, green), red) > max(CHANGE * now, 8)
        return cv2.countNonZero(mask & changed) >= FEWEST_CHANGED


def _thumbnail(image: Image) -> Image:
    """Averages 16 samples for each pixel, which is enough against noise and far quicker than all of them."""
    size = (THUMBNAIL_WIDTH, max(1, THUMBNAIL_WIDTH * image.shape[0] // image.shape[1]))
    samples = cv2.resize(image, (size[0] * 4, size[1] * 4), interpolation=cv2.INTER_NEAREST)
    return cv2.GaussianBlur(cv2.resize(samples, size, interpolation=cv2.INTER_AREA), (3, 3), 0)
