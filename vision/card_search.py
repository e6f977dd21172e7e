"""Searches a frame for cards. The last frame's are only checked, and what resisted is not tried again at once."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Generic, NamedTuple

import cv2
import numpy as np

from kit.codes import CODE_MM
from vision.cards import CROP_MM, SAME_CODE_MM, Card, CardReader, Deck, Lying
from vision.images import Image, Points
from vision.known_codes import code_spots
from vision.pose import Box, Pose
from vision.scene import PER_MM, sample, window

RETRY = 2.0  # seconds after which a code that resisted is tried again, though it looks the same
LOOKS_THE_SAME = 0.88  # correlation; two different codes in the same place reach 0.7
LIGHTEST_PART = 0.9  # of the way from black to white: a code has dark modules in each ninth of it
QUIETEST_PART = 0.06  # of white, by which each ninth of even a blurred code varies
AS_BUSY = 0.7  # of a card's own code, for something on its face to be another

_STEPS = np.linspace(-CODE_MM * 0.42, CODE_MM * 0.42, 24)
_GRID = np.stack(np.meshgrid(_STEPS, _STEPS), -1)


class Picture(NamedTuple):
    """A frame, and the part of the table in which cards may lie."""

    frame: Image
    pose: Pose
    grey: Image  # flattened at PER_MM
    origin: Points  # where the flattened picture begins

    def round(self, at: Points) -> Image:
        """What it shows of a code there."""
        return sample(self.grey, _GRID + (at - self.origin), PER_MM)

    def still_shows(self, at: Points, earlier: Image) -> bool:
        return bool(cv2.matchTemplate(self.round(at), earlier, cv2.TM_CCOEFF_NORMED)[0, 0] > LOOKS_THE_SAME)


class _Failure(NamedTuple):
    """A place at which no card could be read, and how it looked."""

    at: Points
    picture: Image
    t: float
    code: Points | None  # that resists


class CardSearch(Generic[Card]):
    """`begin` starts on a frame, and `sweep` and `insist` add to what is `found` in it."""

    def __init__(self, deck: Deck[Card], scales: Sequence[float] = (1,)) -> None:
        self._deck, self._scales = deck, scales
        self._failures: list[_Failure] = []
        self._read: dict[Card, tuple[Lying, Image]] = {}  # each card as it was last decoded
        self.found: dict[Card, Lying] = {}

    def begin(self, picture: Picture, t: float, known: Collection[Card]) -> None:
        """Finds those of the `known` cards that still lie where they did."""
        self._picture, self._t = picture, t
        self._reader = CardReader(self._deck, picture.frame, picture.pose, self._scales)
        self._read = {card: read for card, read in self._read.items() if card in known}
        self._earlier, self._failures, self.found = self._failures, [], self._reader.found
        self.found |= {card: at for card, (at, then) in self._read.items() if picture.still_shows(at.code, then)}

    def end(self) -> None:
        """Lets go of the frame."""
        for card, lying in self.found.items():
            if card not in self._read or self._read[card][0] is not lying:
                self._read[card] = (lying, self._picture.round(lying.code))
        self._failures = [f for f in self._failures if f.code is None or not self._reader.has_code_at(f.code)]
        del self._reader, self._picture

    @property
    def unread(self) -> list[Points]:
        """The codes that resist."""
        return [failure.code for failure in self._failures if failure.code is not None]

    def has_tried(self, at: Points) -> bool:
        return any(math.dist(at, failure.at) < SAME_CODE_MM for failure in self._failures)

    def sweep(self, box: Box, may_be_a_code: Callable[[Points], bool]) -> None:
        """Reads the codes in the box."""
        reader, tried = self._reader, list[Points]()
        # Two codes that touch look like one spot, so the second shows only when the first is read.
        while spots := [at for at in self._spots(box) if all(math.dist(at, old) > 5 for old in tried)]:
            tried, before = tried + spots, len(self.found)
            likely = (at for at in spots if may_be_a_code(at) and self._is_like_a_code(at))
            for at in [at for at in likely if not reader.read(at)]:
                if self._is_like_a_code(at) and not self._is_on_a_small_card(at):
                    self.insist(at)
            if len(self.found) == before or len(spots) == len(self.found) - before == 1:
                break

    def insist(self, at: Points, reach_mm: float = CROP_MM) -> None:
        earlier = next((failure for failure in self._earlier if math.dist(failure.at, at) < SAME_CODE_MM), None)
        same = earlier is not None and self._picture.still_shows(earlier.at, earlier.picture)
        if earlier and same and self._t - earlier.t < RETRY:
            self._failures.append(earlier)
        elif not same and self._was_read_near(at):  # most likely a hand that passes
            self._failures.append(_Failure(at, self._picture.round(at), -math.inf, None))
        else:
            before, code = len(self.found), self._reader.insist(at, reach_mm)
            if code is not None and _features(self._picture.round(code))[1] < QUIETEST_PART:
                code = None  # the corner between two cards
            if len(self.found) == before:
                self._failures.append(_Failure(at, self._picture.round(at), self._t, code))

    def _was_read_near(self, at: Points) -> bool:
        return any(math.dist(at, was.code) < CODE_MM for card, (was, _) in self._read.items() if card not in self.found)

    def _under(self, at: Points) -> list[Lying]:
        """The cards on whose faces the point lies."""
        return [lying for lying in self.found.values() if lying.holds(at)]

    def _is_on_a_small_card(self, at: Points) -> bool:
        """Its picture and its words are busy too, and leave no room for a code that cannot be read."""
        return any(not lying.is_large for lying in self._under(at))

    def _is_like_a_code(self, at: Points) -> bool:
        """Rules out most words, pictures and fingers at little cost."""
        if self._reader.has_code_at(at):
            return False
        lightest, busy = _features(self._picture.round(at))
        if lightest >= LIGHTEST_PART:
            return False
        return all(busy >= AS_BUSY * _features(self._picture.round(lying.code))[1] for lying in self._under(at))

    def _spots(self, box: Box) -> list[Points]:
        origin = self._picture.origin
        rows, columns = window(tuple(np.array(box) - np.tile(origin, 2)), PER_MM)
        grey, corner = self._picture.grey[rows, columns], np.array([columns.start, rows.start])
        if min(grey.shape) < CODE_MM * PER_MM:
            return []
        done = [(lying.corners - origin) * PER_MM - corner for lying in self.found.values()]
        return [(spot + corner) / PER_MM + origin for spot in code_spots(grey, PER_MM, done)]


def _features(patch: Image) -> tuple[float, float]:
    """How light its lightest ninth is, from 0 to 1, and how much its quietest ninth varies."""
    ninths, levels = patch.reshape(3, 8, 3, 8).astype(np.float32), np.sort(patch, axis=None)
    black, white = float(levels[len(levels) // 10]), float(levels[-len(levels) // 10]) + 1
    return (float(ninths.mean((1, 3)).max()) - black) / (white - black), float(ninths.std((1, 3)).min()) / white
