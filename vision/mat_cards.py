"""Finds the cards on a mat. Sight knows its artwork, so they are looked for only in what covers that."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from kit.codes import CODE_MM
from vision.card_places import CardPlaces
from vision.card_search import Picture
from vision.cards import Card, Deck, Lying
from vision.images import Image, Points, square
from vision.places import Moment
from vision.pose import Box
from vision.scene import MASK_PER_MM, Scene, area_within, around, bounds, fill, grown, window

CARD_SLACK_MM = 5  # round a card's outline, for its shadow, its cutting and the width of the cover
BOXED_CARD_MM = 66  # how far a card of a boxed game may reach from its sticker's centre
CODE_COVERED = 0.15  # of the place of a code
BUSY_SHARE = 0.35  # of the middle of a code, that stands out from the artwork
SPECK_MM2 = 40
CODE_ROOM_MM = 14  # round the cover, since a code's pale margin is none
LONE_CARD_MM = 110  # across a cover that may be one small card, lying any way round
STICKS_OUT_MM, STICKS_OUT_MM2 = 36, 60  # the length and the area of a card's edge, from under another
SOLID_MM, SOLID_PERCENT = 28, 80  # a printed card's face has no patch of colour so broad and so solid


class MatCards(CardPlaces[Card]):
    """The cards in a tray or on the bench."""

    def __init__(self, deck: Deck[Card], area: Box, sticker_reach: Callable[[Card], float] | None = None) -> None:
        """With `sticker_reach`, the cards are a boxed game's, of a size and look that sight does not know."""
        super().__init__(deck)
        self._area, self._sticker_reach = area, sticker_reach
        self.unread: list[Points] = []  # where a card lies that cannot be read

    def read(self, scene: Scene, moment: Moment) -> None:
        """Explains the cards in the scene."""
        search = self.search
        self.begin(Picture(scene.frame, scene.pose, scene.grey, np.zeros(2)), moment)
        for heap in self._heaps(self._strange_print(scene)):
            search.sweep(grown(heap, CODE_ROOM_MM), lambda at: _share(scene.busy, at) > BUSY_SHARE)
        self._explain(scene)
        lone = [] if self._sticker_reach else [heap for heap in self._heaps(scene.unexplained) if self._is_lone(heap)]
        for left, top, right, bottom in lone:  # glare or blur can leave so little of a code that it is not noticed
            if not search.has_tried(middle := np.array([left + right, top + bottom]) / 2):
                search.insist(middle, (max(right - left, bottom - top) + CODE_MM) / 2)
                self._explain(scene)
        if not self._sticker_reach:
            self._doubt_what_lies_on_cards(scene)
        for card, lying in search.found.items():
            scene.note(self.deck.label(card), lying.outline)
        cover = scene.cover if self._sticker_reach else scene.unexplained
        self.conclude(moment, lambda lying: area_within(cover, lying.corners) > CODE_COVERED * CODE_MM**2)
        self.unread = search.unread + [at for heap in lone if (at := self._under_a_card(scene, heap)) is not None]

    def middle(self, lying: Lying) -> Points:
        return lying.code if self._sticker_reach else lying.middle

    def _explain(self, scene: Scene) -> None:
        for card, lying in self.search.found.items():
            if self._sticker_reach:
                scene.explain(lying.code[None], self._sticker_reach(card))
            else:
                scene.explain(lying.outline, CARD_SLACK_MM)

    def _strange_print(self, scene: Scene) -> Image:
        """The fine print that may be a code. Another card may lie on a large one, so its face is searched too."""
        strange = scene.busy.copy()
        for lying in self.search.found.values():
            fill(strange, lying.corners if self._sticker_reach or lying.is_large else lying.outline, CARD_SLACK_MM, 0)
        return strange

    def _heaps(self, mask: Image) -> Iterator[Box]:
        rows, columns = area = window(grown(self._area, CODE_ROOM_MM))
        if cv2.countNonZero(mask[area]) < SPECK_MM2 * MASK_PER_MM**2:
            return
        joined = cv2.morphologyEx(mask[area], cv2.MORPH_CLOSE, square(CODE_ROOM_MM * MASK_PER_MM))
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) > CODE_COVERED * (CODE_MM * MASK_PER_MM) ** 2:
                yield bounds((outline[:, 0] + (columns.start + 0.5, rows.start + 0.5)) / MASK_PER_MM)

    def _is_lone(self, heap: Box) -> bool:
        """Whether it may be one small card. An arm comes in over the edge."""
        inside = np.all(np.subtract(heap, grown(self._area, CODE_ROOM_MM - 3)) * (1, 1, -1, -1) > 0)
        return bool(inside and CODE_MM <= max(heap[2] - heap[0], heap[3] - heap[1]) < LONE_CARD_MM)

    def _under_a_card(self, scene: Scene, heap: Box) -> Points | None:
        """The middle of the heap, if that is the edge of a card whose code another one covers."""
        left, top, right, bottom = heap
        if max(right - left, bottom - top) < STICKS_OUT_MM:
            return None
        printed, area = np.zeros_like(scene.cover), window(heap)
        printed[area] = scene.unexplained[area] & (scene.changed[area] | scene.busy[area])
        beside = (area_within(printed, lying.outline, 2 * CARD_SLACK_MM) for lying in self.search.found.values())
        return np.array([left + right, top + bottom]) / 2 if max(beside, default=0) > STICKS_OUT_MM2 else None

    def _doubt_what_lies_on_cards(self, scene: Scene) -> None:
        """A hand or a card's back on a large card is room enough to hide a small one."""
        found, size = self.search.found.values(), round(SOLID_MM * MASK_PER_MM)
        for large in (lying for lying in found if lying.is_large):
            area = window(bounds(large.outline))
            coloured = scene.changed[area] * np.uint8(100)
            for small in (lying for lying in found if not lying.is_large):
                fill(coloured, small.outline, CARD_SLACK_MM, 0, area)
            solid = cv2.blur(coloured, (size, size), borderType=cv2.BORDER_CONSTANT) > SOLID_PERCENT
            scene.unexplained[area] |= cv2.dilate(solid.view(np.uint8), square(size))


def _share(mask: Image, code: Points) -> float:
    """Of the middle of a code."""
    return cv2.mean(mask[window(around(code, CODE_MM / 3))])[0]
