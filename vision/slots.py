"""Which of a mat's slots for cards are in view."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kit.pen import Point, Size
from vision.images import Points, square
from vision.places import COVERED, Moment, Place
from vision.pose import Box
from vision.scene import MASK_PER_MM, Scene, window

HIDES_A_CARD_MM2 = 600  # of a slot; a die or a rubber covers less
GAP_MM = 14  # in the cover, where a card's own lines pass for the artwork's


class Unseen(NamedTuple):
    """A slot, by its number, that is not in view."""

    slot: int
    since: float
    has_a_code: bool  # that cannot be read


class Slots:
    """A card that can be read does not hide its slot."""

    def __init__(self, slots: Sequence[tuple[Point, Size]]) -> None:
        self._boxes = [(x - w / 2, y - h / 2, x + w / 2, y + h / 2) for (x, y), (w, h) in slots]
        self._places = [Place(None) for _ in slots]
        self._with_codes: set[int] = set()

    def nearest(self, point: Points) -> int:
        x, y = point.tolist()
        outside = [math.hypot(max(x0 - x, 0, x - x1), max(y0 - y, 0, y - y1)) for x0, y0, x1, y1 in self._boxes]
        return outside.index(min(outside))

    def read(self, scene: Scene, moment: Moment, unread: Sequence[Points]) -> None:
        """For a scene in which the cards are explained. `unread` are the codes that resist."""
        self._with_codes = {self.nearest(at) for at in unread}
        for slot, (box, place) in enumerate(zip(self._boxes, self._places, strict=True)):
            place.see(COVERED if slot in self._with_codes or _could_hide_a_card(scene, box) else None, moment)
            if place.hidden:
                scene.note("?", np.array(box)[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2), doubt=True)

    def unseen(self) -> Iterator[Unseen]:
        for slot, place in enumerate(self._places):
            if place.hidden:
                yield Unseen(slot, place.unseen_since, slot in self._with_codes)


def _could_hide_a_card(scene: Scene, slot: Box) -> bool:
    part = scene.unexplained[window(slot)]
    if not cv2.countNonZero(part):
        return False
    solid = cv2.morphologyEx(part, cv2.MORPH_CLOSE, square(GAP_MM * MASK_PER_MM), borderValue=(0,))
    return cv2.countNonZero(solid) > HIDES_A_CARD_MM2 * MASK_PER_MM**2
