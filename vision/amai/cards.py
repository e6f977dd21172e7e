"""Finds the cards on the bench, and reads anew only those near a change."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from engine.amai.cards import Card
from kit.amai.payloads import CARDS
from kit.amai.plan import PLAYING_AREA, code_down, distance, is_large, size_of
from kit.codes import CODE_MM
from vision.cards import BOXED_CARD_MM, CARD_SLACK_MM, CROP_MM, CardReader, Deck
from vision.images import Image, Points
from vision.known_codes import code_spots
from vision.pose import Box
from vision.scene import PER_MM, Scene, around, grown, paint, window

BOXED_LARGE_CARD_MM = 95  # how far a large card of the boxed game may reach from its sticker's centre
GRID_MM = 4  # of the coarse picture in which things are gathered into heaps
SPECK = 10  # percent of one of its pixels
HEAP_GAP_MM = 20  # things this close together are searched as one
HEAP_MM2 = 60  # of unexplained change, for a heap to be searched
CODE_ROOM_MM = 14  # round a heap, since a code's pale margin is no change
LONE_CARD_MM = 110  # across a heap that may be one small card, lying any way round
MID_GREY = 128
SAME_CODE_MM = CODE_MM / 2  # two codes' centres cannot be closer

DECK = Deck(CARDS, lambda card: (size_of(card), code_down(card)))


class Found(NamedTuple):
    outline: Points
    code: Points
    age: int  # of the scene where it lies


class _CodeReader(CardReader[Card]):
    """A small card may lie on a large one, so only a card's own code is ground that needs no search."""

    def has_card_at(self, point: Points) -> bool:
        return any(math.dist(point, code) < SAME_CODE_MM for code in self.codes.values())


class CardFinder:
    def __init__(self, *, stickers: bool) -> None:
        """With `stickers`, the cards are the boxed game's, of a size and look that sight does not know."""
        self._stickers = stickers
        self.found: dict[Card, Found] = {}
        self._searched = 0  # the scene's age at the last search

    def middle(self, card: Card) -> Points:
        return self.found[card].code if self._stickers else np.asarray(self.found[card].outline.mean(0))

    def find(self, scene: Scene) -> Points | None:
        """Brings `found` up to date, and explains those cards in the scene. Gives the place of a code that resists."""
        wanted = (scene.ages > self._searched).view(np.uint8)
        for card, found in list(self.found.items()):
            if scene.age(box := self._box(card, found.outline, found.code)) != found.age:
                wanted[window(box)] = 1
                del self.found[card]
        self._searched = int(scene.ages.max())
        unread = self._search(scene, scene.changed & wanted)
        for card, found in self.found.items():
            scene.explain(*self._reach(card, found.outline, found.code))
        return unread

    def _search(self, scene: Scene, changed: Image) -> Points | None:
        if not (heaps := list(_heaps(changed))):
            return None
        reader = _CodeReader(DECK, scene.frame, scene.pose)
        for card, found in self.found.items():
            reader.outlines[card], reader.codes[card] = found.outline, found.code
        for heap in heaps:
            reader.sweep(grown(heap, CODE_ROOM_MM))
        # Two codes that touch look like one spot, so the second shows only when the first is read.
        spots = _spots(scene, heaps, reader)
        while [at for at in spots if not reader.has_card_at(at) and reader.insist(around(at, CROP_MM))]:
            spots = _spots(scene, heaps, reader)
        # It could pass for a part of the card that it lies on, or next to.
        unread = [at for at in spots if not reader.has_card_at(at) and reader.unread_code_in(around(at, CROP_MM))]
        for outline in reader.outlines.values():
            paint(changed, outline, CARD_SLACK_MM, 0)
        for left, top, right, bottom in () if self._stickers else _heaps(changed):
            if max(right - left, bottom - top) < LONE_CARD_MM:  # glare leaves only a card's coloured end
                reader.insist(grown((left, top, right, bottom), CODE_MM))
        for card, outline in reader.outlines.items():
            code = reader.codes[card]
            self.found[card] = Found(outline, code, scene.age(self._box(card, outline, code)))
        return next((at for at in unread if not reader.has_card_at(at)), None)

    def _reach(self, card: Card, outline: Points, code: Points) -> tuple[Points, float]:
        """All that the card may cover, as an outline and a margin round it."""
        if self._stickers:
            return code[None], BOXED_LARGE_CARD_MM if is_large(card) else BOXED_CARD_MM
        return outline, CARD_SLACK_MM

    def _box(self, card: Card, outline: Points, code: Points) -> Box:
        points, margin = self._reach(card, outline, code)
        (left, top), (right, bottom) = points.min(0), points.max(0)
        return grown((left, top, right, bottom), margin)


def _heaps(unexplained: Image) -> Iterator[Box]:
    step, reach = round(GRID_MM * PER_MM), HEAP_GAP_MM // GRID_MM
    share = cv2.resize(unexplained * np.uint8(100), None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    joined = cv2.dilate((share > SPECK).astype(np.uint8), np.ones((reach, reach), np.uint8))
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(outline)
        if share[y : y + h, x : x + w].sum() / 100 * GRID_MM**2 > HEAP_MM2:
            yield x * GRID_MM, y * GRID_MM, (x + w) * GRID_MM, (y + h) * GRID_MM


def _spots(scene: Scene, heaps: list[Box], reader: CardReader[Card]) -> list[Points]:
    """Where there may be a code that is not yet read, in the playing area or on its edge."""
    spots = []
    for heap in heaps:
        rows, columns = window(grown(heap, CODE_ROOM_MM))
        origin = np.array([columns.start, rows.start]) / PER_MM
        grey = cv2.cvtColor(scene.colour[rows, columns], cv2.COLOR_BGR2GRAY)
        for code in reader.codes.values():
            paint(grey, np.array([code, code]) - origin, SAME_CODE_MM, MID_GREY)
        spots += [spot / PER_MM + origin for spot in code_spots(grey, PER_MM)]
    return [at for at in spots if distance(PLAYING_AREA, *at) < CODE_ROOM_MM]
