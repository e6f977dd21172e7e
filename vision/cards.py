"""Reads the cards in a part of one frame."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import cv2
import numpy as np

from kit.codes import CODE_MM, MODULE_MM, MODULES
from kit.pen import Size
from vision.codes import Code, coax_codes, find_codes
from vision.images import Image, Points
from vision.known_codes import WORTH_REFINING, KnownCodes
from vision.pose import Box, Pose
from vision.scene import around

Card = TypeVar("Card")

CODE_PER_MM = 3  # nearly five pixels to a module, where both decoders do best
CROP_MM, TIGHT_CROP_MM = 32, 27  # round a code whose place is known roughly, or well
SAME_CODE_MM = CODE_MM / 2  # two codes' centres cannot be closer

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * MODULES - 0.5
_FINDER = np.pad(np.pad(np.ones((3, 3)), 1, constant_values=-2), 1, constant_values=1)  # dark is positive
_FINDERS = np.zeros((MODULES, MODULES))
_FINDERS[:7, :7] = _FINDERS[:7, -7:] = _FINDERS[-7:, :7] = _FINDER - _FINDER.mean()


class Deck(Generic[Card]):
    """A game's printed cards."""

    def __init__(
        self, cards: Mapping[str, Card], shape: Callable[[Card], tuple[Size, float]], label: Callable[[Card], str]
    ) -> None:
        """`cards` are by payload. `shape` gives a card's size, and how far below its centre its code's lies."""
        self.cards, self.shape, self.label, self.known = cards, shape, label, KnownCodes(cards)


@dataclass(frozen=True, eq=False)
class Lying:
    """Where a card lies, in millimetres."""

    corners: Points  # of its code, clockwise from the top left
    outline: Points  # of the card, the same way round

    @cached_property
    def code(self) -> Points:
        return np.asarray(self.corners.mean(0))

    @cached_property
    def middle(self) -> Points:
        return np.asarray(self.outline.mean(0))

    def holds(self, point: Points) -> bool:
        return cv2.pointPolygonTest(self.outline.astype(np.float32), point.tolist(), False) >= 0

    @property
    def is_large(self) -> bool:
        """Whether another card could lie on it."""
        return math.dist(self.outline[0], self.outline[1]) > 2 * CODE_MM


class CardReader(Generic[Card]):
    """Gathers the cards of one frame."""

    def __init__(self, deck: Deck[Card], frame: Image, pose: Pose, scales: Sequence[float] = (1,)) -> None:
        self._deck, self._frame, self._pose, self._scales = deck, frame, pose, scales
        self.found: dict[Card, Lying] = {}

    def read(self, at: Points) -> bool:
        """One quick pass round a point. Says whether one more card was found."""
        picture = self._crop(box := around(at, TIGHT_CROP_MM))
        return sum(self._take(_upright(code, picture), box) for code in find_codes(picture)) > 0

    def insist(self, at: Points, reach_mm: float = CROP_MM) -> Points | None:
        """Every way to read one card round a point. Gives the place of a code that resists."""
        for _ in range(2):  # the second crop is centred on the code
            picture = self._crop(box := around(at, reach_mm), cv2.INTER_CUBIC)
            fit = self._deck.known.locate(picture, CODE_PER_MM, self._scales)
            at, reach_mm = fit.centre / CODE_PER_MM + box[:2], CROP_MM
            if fit.likeness < WORTH_REFINING or self.has_code_at(at):
                return None
            # Recognition knows which way up the code is, though a finger may lie on one of its finder patterns.
            if (code := self._deck.known.recognise(picture, fit)) and self._take(code, box):
                return None
            if any(self._take(_upright(code, picture), box) for code in coax_codes(picture, MODULE_MM * CODE_PER_MM)):
                return None
            if not fit.is_a_code:
                return None
        return at

    def has_code_at(self, point: Points) -> bool:
        return any(math.dist(point, lying.code) < SAME_CODE_MM for lying in self.found.values())

    def _crop(self, box: Box, how: int = cv2.INTER_LINEAR) -> Image:
        return cv2.cvtColor(self._pose.flatten(self._frame, box, CODE_PER_MM, how), cv2.COLOR_BGR2GRAY)

    def _take(self, code: Code, box: Box) -> bool:
        """Its corners run clockwise from the top left."""
        card = self._deck.cards.get(code.text)
        if card is None or card in self.found:
            return False
        corners = code.corners / CODE_PER_MM + box[:2]
        self.found[card] = Lying(corners, _card_outline(corners, *self._deck.shape(card)))
        return True


def _modules(picture: Image, corners: Points) -> Image:
    to_picture = cv2.getPerspectiveTransform(_SQUARE, corners.astype(np.float32))
    return cv2.warpPerspective(picture, to_picture, (MODULES, MODULES), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)


def _upright(code: Code, picture: Image) -> Code:
    """Decoders do not agree on which corner of a code is first, so its three finder patterns decide."""
    corners = code.corners if cv2.contourArea(code.corners.astype(np.float32), True) > 0 else code.corners[::-1]
    seen = _modules(picture, corners)
    turns = min(range(4), key=lambda n: float((np.rot90(seen, n) * _FINDERS).sum()))
    return Code(code.text, np.roll(corners, -turns, axis=0))


def _card_outline(corners: Points, size: Size, code_down: float) -> Points:
    top_left, top_right, bottom_right, bottom_left = corners
    down = (bottom_left + bottom_right - top_left - top_right) / (2 * CODE_MM)
    right, centre = np.array([down[1], -down[0]]), corners.mean(0) - down * code_down
    ways = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return np.array([centre + right * x * size[0] / 2 + down * y * size[1] / 2 for x, y in ways])
