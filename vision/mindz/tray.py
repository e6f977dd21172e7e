"""Reads a tray: the cards in its slots, and the die on its pad."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from engine.mindz.cards import Card
from kit.mindz.plan import CARD_MM, DIE_PAD_MM, Tray
from vision.cards import BOXED_CARD_MM, CARD_SLACK_MM, CROP_MM, CardReader
from vision.images import Points
from vision.known_codes import code_spots
from vision.mindz.cards import DECK
from vision.mindz.pad import PadReader
from vision.pose import Box
from vision.scene import PER_MM, Scene, around, grown, window
from vision.sight import CannotSee

CODE_ROOM_MM = 12  # round a slot, for a card that hangs over its edge
OCCUPIED_MM2 = 60  # of unexplained change in a slot


class Laid(NamedTuple):
    cards: tuple[Card, ...] = ()
    function: tuple[Card, ...] = ()
    die: int | None = None


class TrayReader:
    def __init__(self, tray: Tray, *, stickers: bool = False) -> None:
        """With `stickers`, the cards are the boxed game's, of a size and look that sight does not know."""
        self._tray, self._stickers, self._pad = tray, stickers, PadReader(tray.die_pad)
        self._slots, (w, h) = tray.slots + tray.function_slots, CARD_MM
        self._boxes = [(x - w / 2, y - h / 2, x + w / 2, y + h / 2) for x, y in self._slots]
        self._known: tuple[int, CardReader[Card]] | None = None

    def read(self, scene: Scene) -> Laid:
        places = self._cards(scene)
        die = self._pad.read(scene)
        if odd := scene.oddity(self._tray.area):
            raise self._doubt(odd)
        order, count = sorted((self._slot(at), at[0], card) for card, at in places.items()), len(self._tray.slots)
        cards, function = ([card for slot, _, card in order if (slot < count) == first] for first in (True, False))
        return Laid(tuple(cards), tuple(function), die)

    def _cards(self, scene: Scene) -> dict[Card, Points]:
        if not (occupied := self._occupied(scene)):
            return {}
        age = max(scene.age(grown(box, CODE_ROOM_MM)) for box in self._boxes)
        if self._known is None or self._known[0] != age:
            self._known = (age, self._search(scene, occupied))
        reader = self._known[1]
        self._explain(scene, reader)
        for card, outline in reader.outlines.items():
            scene.note(f"{card.colour} {card.kind}", outline)
        return reader.codes if self._stickers else {card: outline.mean(0) for card, outline in reader.outlines.items()}

    def _search(self, scene: Scene, occupied: list[Box]) -> CardReader[Card]:
        reader = CardReader(DECK, scene.frame, scene.pose)
        left, top, right, bottom = np.array(occupied).T
        reader.sweep(grown((left.min(), top.min(), right.max(), bottom.max()), CODE_ROOM_MM))
        self._explain(scene, reader)
        if self._stickers or self._occupied(scene):
            grey = cv2.cvtColor(scene.colour[window(self._tray.area)], cv2.COLOR_BGR2GRAY)
            spots = [spot / PER_MM + self._tray.area[:2] for spot in code_spots(grey, PER_MM)]
            for at in spots:
                if not reader.has_card_at(at):
                    reader.insist(around(at, CROP_MM))
            for at in spots if self._stickers else ():
                if not reader.has_card_at(at) and reader.unread_code_in(around(at, CROP_MM)):
                    raise self._doubt(at)  # it would pass for a part of the next card
            self._explain(scene, reader)
            for box in self._occupied(scene):
                reader.insist(grown(box, CODE_ROOM_MM))
        return reader

    def _explain(self, scene: Scene, reader: CardReader[Card]) -> None:
        for card, outline in reader.outlines.items():
            scene.explain(*((reader.codes[card][None], BOXED_CARD_MM) if self._stickers else (outline, CARD_SLACK_MM)))

    def _occupied(self, scene: Scene) -> list[Box]:
        """The slots that hold something not yet explained."""
        boxes = self._boxes
        left = [cv2.subtract(scene.changed[window(box)], scene.explained[window(box)]) for box in boxes]
        return [box for box, mask in zip(boxes, left, strict=True) if mask.sum() > OCCUPIED_MM2 * PER_MM**2]

    def _slot(self, point: Points | tuple[float, float]) -> int:
        return min(range(len(self._slots)), key=lambda slot: math.dist(self._slots[slot], point))

    def _doubt(self, point: Points | tuple[float, float]) -> CannotSee:
        if math.dist(point, self._tray.die_pad) < DIE_PAD_MM * 0.7:
            return CannotSee("sight.die")
        if (slot := self._slot(point)) < len(self._tray.slots):
            return CannotSee("sight.slot", slot=slot + 1)
        return CannotSee("sight.function_slot", slot=slot - len(self._tray.slots) + 1)
