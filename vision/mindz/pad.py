"""Follows the die on its pad."""

from enum import Enum
from typing import NamedTuple

import cv2
import numpy as np

from kit.mindz.plan import DIE_PAD_MM
from kit.pen import Point
from vision import die
from vision.images import Image, Points, disc, halved, square
from vision.places import CONFIRM, COVERED, Covered, Moment, Place
from vision.pose import Box
from vision.scene import MASK_PER_MM, PER_MM, Scene, around, bounds, grown, places_of, sample, window

ON_THE_PAD = 0.13  # how far a thing's brightness is from the pad's, in some channel
SMALLEST_DIE_MM2 = 20  # of one in the pad's own colour, of which only the pips and an edge differ
DIE_MM, WIDEST_DIE_MM = 7, 28  # across; a pip or a stroke is narrower than the smallest die
LEANING_DIE_MM = 38  # the longest that a die seems
DIE_ROOM_MM = 12  # round what differs, for a die that leans over the pad's edge
RIM_COVERED = 0.22  # of the pad's edge; a die hides less
BEYOND_THE_RIM = 1.25  # times as far from the middle
MARKS_MM2 = 8  # the least that a pip or a numeral covers
GOES_ON = 0.15  # of the way round a thing; a die ends on every side
LONE_PIP_FIT = 0.83  # a small numeral fits a lone pip nearly this well
SAME_FACE = 0.3  # of the pips' contrast, by which no point of a face has changed
SAME_PICTURE = 0.12  # of the brightness, for a pad on which no face was found
NOT_MOVED = 0.7  # correlation of a die's pips with what they were
GIVING_UP = 0.7  # seconds before a die counts as unread: it may be rolling, or the focus hunting

_STEPS = np.linspace(-1, 1, 31)
_GRID = np.stack(np.meshgrid(_STEPS, _STEPS), -1)
_RIM = np.vstack([_GRID[0], _GRID[-1], _GRID[1:-1, 0], _GRID[1:-1, -1]])[None] * (DIE_PAD_MM / 2 + 2)


class Unread(Enum):
    """A die whose face cannot be read."""

    UNREAD = "unread"


Roll = int | Unread | None


class _Count(NamedTuple):
    """A count of the pips, and the picture on which it rests."""

    roll: Roll
    points: Points
    picture: Image
    limit: float


class PadReader:
    """The pad's history. Its pips are counted only when its picture has changed."""

    def __init__(self, centre: Point) -> None:
        self._centre = centre
        self.place: Place[Roll] = Place(None)
        self._last: _Count | None = None
        self._confirmed, self._age = False, 0
        self._roll: Roll | Covered = None  # as the picture of that age shows it

    def read(self, scene: Scene, moment: Moment) -> None:
        shown = self._shown(scene)
        self.place.see(shown, moment, GIVING_UP if shown is Unread.UNREAD else CONFIRM)
        if self._last and isinstance(shown, int):
            scene.note(f"die {shown}", self._last.points[7::16, 7::16].reshape(-1, 2), 2)

    def _shown(self, scene: Scene) -> Roll | Covered:
        """A die that two frames agree on is not counted again until something changes on it, or beside it."""
        last, age = self._last, scene.age(around(self._centre, DIE_PAD_MM / 2 + 4))
        if age != self._age:
            self._age, self._roll = age, self._looked_at(scene, last)
        return self._roll

    def _looked_at(self, scene: Scene, last: _Count | None) -> Roll | Covered:
        same = last is not None and float(np.abs(_relative(scene, last.points) - last.picture).max()) < last.limit
        if last and same and self._confirmed:
            return last.roll
        count = self._count(scene)
        if count is COVERED:
            return COVERED
        if last and self._has_only_lost_pips(scene, last, count):
            return last.roll
        self._last, self._confirmed = count, bool(same and last and count and last.roll == count.roll)
        return count.roll if count else None

    def _has_only_lost_pips(self, scene: Scene, last: _Count, count: _Count | None) -> bool:
        """The edge of a shadow may creep over a die that nobody has touched."""
        pips = count.roll if count and isinstance(count.roll, int) else 0
        if not (isinstance(last.roll, int) and last.roll == self.place.content and pips < last.roll):
            return False
        then, now = _specks(last.picture), _specks(_relative(scene, last.points))
        return bool(cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED)[0, 0] > NOT_MOVED)

    def _count(self, scene: Scene) -> _Count | Covered | None:
        rim = _RIM + self._centre
        if (covered := sample(scene.cover, rim, MASK_PER_MM) > 0).mean() > RIM_COVERED:
            return COVERED
        rows, columns = area = window(around(self._centre, DIE_PAD_MM / 2 - 1))
        fine = scene.flat[2 * rows.start : 2 * rows.stop, 2 * columns.start : 2 * columns.stop]
        pad = cv2.medianBlur(halved(fine), 3)
        # The pad is compared with itself, as printers, glare and shadows change its colour.
        ground = cv2.resize(cv2.medianBlur(np.ascontiguousarray(pad[::2, ::2]), 17), pad.shape[1::-1])
        differs = np.asarray((cv2.absdiff(pad, ground) > ON_THE_PAD * ground).any(2), np.uint8)
        things = places_of(cv2.morphologyEx(differs, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8), borderValue=(0,)), area)
        if len(things) < SMALLEST_DIE_MM2 * MASK_PER_MM**2:
            return None
        # A finger that hides a pip makes another number. Unlike the die's shadow, it goes on beyond the edge.
        beyond = sample(scene.cover, _RIM * BEYOND_THE_RIM + self._centre, MASK_PER_MM) > 0
        if _reach_in(things, rim[covered & beyond]):
            return COVERED
        if face := self._face(scene, grown(bounds(things), DIE_ROOM_MM)):
            picture = _relative(scene, points := face.centre + _GRID * face.size)
            return _Count(face.pips, points, picture, SAME_FACE * float(np.ptp(picture)))
        if not _is_a_die(pad, differs):
            return None
        points = things.mean(0) + _GRID * np.ptp(things, axis=0)
        return _Count(Unread.UNREAD, points, _relative(scene, points), SAME_PICTURE)

    def _face(self, scene: Scene, box: Box) -> die.Face | None:
        """With its place on the mat."""
        picture = scene.pose.flatten(scene.frame, box, die.PER_MM)
        where, edge = np.zeros(picture.shape[:2], np.uint8), round(4 * die.PER_MM)
        where[edge:-edge, edge:-edge] = 1
        face = die.top_face(picture, where, scene.pose.lean(self._centre))
        return face.moved(box[:2]) if face and (face.pips > 1 or face.fit >= LONE_PIP_FIT) else None


def _relative(scene: Scene, points: Points) -> Image:
    """The picture at those places, whatever the strength of the light."""
    picture = cv2.blur(sample(scene.grey, points, PER_MM).astype(np.float32), (3, 3))
    return np.asarray(picture / (picture.mean() + 1))


def _specks(picture: Image) -> Image:
    """The pips of a `_relative` picture. A median takes out the edges, of the die and of shadows alike."""
    levels = cv2.convertScaleAbs(np.log(picture + 0.1) + 2.5, alpha=60)
    return np.asarray(levels.astype(np.float32) - cv2.medianBlur(levels, 7))


def _reach_in(things: Points, covered_rim: Points) -> bool:
    """Whether what is on the pad is more than a die, and covers its edge too."""
    if not len(covered_rim):
        return False
    gaps = np.linalg.norm(things[::3, None] - covered_rim, axis=2)
    return bool(gaps.min() < DIE_MM and gaps.max() > LEANING_DIE_MM)


def _stands_out(pad: Image, across_mm: float) -> Image:
    """What is lighter or darker than all round it, and no wider than that."""
    kernel = square(across_mm * MASK_PER_MM)
    light, dark = (cv2.morphologyEx(pad, how, kernel) for how in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT))
    return np.asarray((np.maximum(light, dark) > ON_THE_PAD * pad).any(2))


def _is_a_die(pad: Image, differs: Image) -> bool:
    """Whether what differs from the pad is a solid little thing. At the edge, only its marks tell it from a shadow."""
    little = cv2.morphologyEx(differs * _stands_out(pad, WIDEST_DIE_MM), cv2.MORPH_CLOSE, disc(5))
    count, things = cv2.connectedComponents(cv2.morphologyEx(little, cv2.MORPH_OPEN, disc(DIE_MM * MASK_PER_MM)))
    rim = np.concatenate([things[0], things[-1], things[:, 0], things[:, -1]])
    inner = (cv2.erode(differs | little, square(3), borderValue=(0,)) > 0) & _stands_out(pad, DIE_MM)
    on_the_rim, marked = (np.bincount(some.astype(int), minlength=count) for some in (rim, things[inner]))
    return any(
        marked[n] > MARKS_MM2 * MASK_PER_MM**2 or not (on_the_rim[n] or _goes_on(pad, (things == n).view(np.uint8)))
        for n in range(1, count)
    )


def _goes_on(pad: Image, thing: Image) -> bool:
    """Whether its colour goes on beside it, as at the corner of a patch of sun."""
    colour, beside = np.median(pad[thing > 0], axis=0), pad[cv2.dilate(thing, disc(9)) > cv2.dilate(thing, disc(5))]
    return bool(len(beside) and (np.abs(beside - colour) < ON_THE_PAD / 2 * colour).all(1).mean() > GOES_ON)
