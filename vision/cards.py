"""Reads the cards in a part of the table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import cv2
import numpy as np

from kit.codes import CODE_MM, MODULE_MM, MODULES, modules
from kit.pen import Size
from vision.codes import Code, coax_codes, find_codes
from vision.images import Image, Points
from vision.known_codes import KnownCodes
from vision.pose import Box, Pose
from vision.scene import around

Card = TypeVar("Card")

CODE_PER_MM = 3  # nearly five pixels to a module, where both decoders do best
CROP_MM = 32  # round a code that resists
CARD_SLACK_MM = 3  # round a card's outline, for its shadow and its cutting
BOXED_CARD_MM = 66  # how far a card of a boxed game may reach from its sticker's centre


class Deck(Generic[Card]):
    """A game's printed cards."""

    def __init__(self, cards: Mapping[str, Card], shape: Callable[[Card], tuple[Size, float]]) -> None:
        """`cards` are by payload. `shape` gives a card's size, and how far below its centre its code's lies."""
        self.cards, self.shape, self.known = cards, shape, KnownCodes(cards)


class CardReader(Generic[Card]):
    """Gathers the cards of one frame, each with its outline on the table."""

    def __init__(self, deck: Deck[Card], frame: Image, pose: Pose, scales: Sequence[float] = (1,)) -> None:
        self._deck = deck
        self.grey, self._pose, self._scales = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), pose, scales
        self.outlines: dict[Card, Points] = {}
        self.codes: dict[Card, Points] = {}  # the centre of each card's code

    def sweep(self, box: Box) -> None:
        """One quick pass."""
        picture = self._pose.flatten(self.grey, box, CODE_PER_MM)
        for code in find_codes(picture):
            self._take(code, picture, box)

    def insist(self, box: Box) -> bool:
        """Every way to read one card in the middle of the box. Says whether one more was found."""
        picture = self._pose.flatten(self.grey, box, CODE_PER_MM, cv2.INTER_CUBIC)
        if any(self._take(code, picture, box) for code in coax_codes(picture, MODULE_MM * CODE_PER_MM)):
            return True
        code = self._deck.known.recognise(picture, CODE_PER_MM, self._scales)
        return code is not None and self._take(code, picture, box)

    def unread_code_in(self, box: Box) -> bool:
        """Whether a code lies there that cannot be read, even in a crop that is centred on it."""
        centre = self._deck.known.centre(self._pose.flatten(self.grey, box, CODE_PER_MM), CODE_PER_MM, self._scales)
        if centre is None or self.has_card_at(at := centre / CODE_PER_MM + box[:2]):
            return False
        return not self.insist(around(at, (box[2] - box[0]) / 2))

    def has_card_at(self, point: Points) -> bool:
        outlines = (cv2.convexHull(outline.astype(np.float32)) for outline in self.outlines.values())
        return any(cv2.pointPolygonTest(outline, point.tolist(), False) >= 0 for outline in outlines)

    def _take(self, code: Code, picture: Image, box: Box) -> bool:
        card = self._deck.cards.get(code.text)
        if card is None or card in self.outlines:
            return False
        self.outlines[card] = _card_outline(code, picture, *self._deck.shape(card)) / CODE_PER_MM + box[:2]
        self.codes[card] = code.corners.mean(0) / CODE_PER_MM + box[:2]
        return True


def _card_outline(code: Code, picture: Image, size: Size, code_down: float) -> Points:
    """The card's corners. Decoders do not agree on which corner of a code is first, so its modules decide."""
    corners = code.corners if cv2.contourArea(code.corners.astype(np.float32), True) > 0 else code.corners[::-1]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * MODULES - 0.5
    to_picture = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    seen = cv2.warpPerspective(picture, to_picture, (MODULES, MODULES), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    dark = np.array(modules(code.text), float)
    turns = min(range(4), key=lambda n: float((np.rot90(seen, n) * (dark - dark.mean())).sum()))
    top_left, top_right, bottom_right, bottom_left = np.roll(corners, -turns, axis=0)
    down = bottom_left + bottom_right - top_left - top_right
    down /= 2 * CODE_MM
    right, centre = np.array([down[1], -down[0]]), corners.mean(0) - down * code_down
    return np.array([centre + right * x * size[0] / 2 + down * y * size[1] / 2 for x in (-1, 1) for y in (-1, 1)])
