"""One frame as the stages of sight share it: what covers the artwork, and how much of that they have explained."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image, Points, square
from vision.pose import Box, Pose
from vision.sight import Note

PER_MM = 1.5  # of the flattened picture: enough for thin lines, while codes and pips get crops of their own
MASK_PER_MM = PER_MM / 2  # of the masks, and of the colours by which solid things are told apart
AGE_PER_MM = PER_MM / 24  # of the map that tells when each part of the picture last changed
WHITE = 235  # the level of the paper once the light is taken out, which leaves room for what is lighter
ARM_MM = 36  # no piece is this wide

Area = tuple[slice, slice]

_ROUGH = 3  # mask pixels to one of the picture in which arms are found: a finger is three across
_STRIPES = np.array([(225, 210, 200), (205, 185, 170)], np.uint8)
_ROUND = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


class Mark(NamedTuple):
    """Something that a stage has found. It is placed in the frame only if somebody asks."""

    label: str
    outline: Points
    margin_mm: float
    pose: Pose
    doubt: bool

    @property
    def note(self) -> Note:
        return Note(self.label, self.pose.to_frame(rounded(self.outline, self.margin_mm)), self.doubt)


@dataclass
class Scene:
    """A frame from straight above. `flat` and `grey` are at PER_MM, and the other pictures at MASK_PER_MM."""

    frame: Image
    pose: Pose
    flat: Image
    grey: Image
    colour: Image  # as under white light, without glare
    changed: Image  # has a colour that neither the artwork nor a shadow on it has
    shows: Image  # percent of their contrast that the nearest lines of the artwork have
    cover: Image  # something lies on the artwork
    busy: Image  # fine print that the artwork has not
    unexplained: Image  # the cover that is no piece
    ages: Image  # at AGE_PER_MM
    marks: list[Mark] = field(default_factory=list)

    def age(self, box: Box) -> int:
        """While this stays the same, so does the picture in the box, and all that was found in it."""
        left, top, right, bottom = [max(0, int(mm * AGE_PER_MM)) for mm in box]
        return int(self.ages[top : bottom + 1, left : right + 1].max(initial=0))

    @cached_property
    def arms(self) -> Image:
        """The cover that is wider than any piece, such as an arm or a book, and the fingers joined to that."""
        rough = np.s_[1::_ROUGH, 1::_ROUGH]
        wide = cv2.morphologyEx(self.cover[rough], cv2.MORPH_OPEN, square(ARM_MM * MASK_PER_MM / _ROUGH))
        solid = cv2.morphologyEx(self.changed[rough], cv2.MORPH_OPEN, square(3))
        _, things = cv2.connectedComponents(cv2.max(wide, solid))
        fingers = (np.bincount(things.ravel(), wide.ravel()) > 0).take(things.astype(int)).view(np.uint8)
        return cv2.resize(fingers, self.cover.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def let_go_of_frame(self) -> None:
        """Once it has been read. A scene outlives its frame, which is larger than all the rest of it."""
        self.frame = np.empty((0, 0, 3), np.uint8)

    def note(self, label: str, outline: Points, margin_mm: float = 0, *, doubt: bool = False) -> None:
        self.marks.append(Mark(label, outline, margin_mm, self.pose, doubt))

    def explain(self, outline: Points, margin_mm: float) -> None:
        """Marks the inside of a convex outline, in millimetres, as understood."""
        fill(self.unexplained, outline, margin_mm, 0)

    def without_arms(self) -> Image:
        """The flattened frame, with stripes for all that is wide and no piece, and for what hangs on to it."""
        wide = cv2.morphologyEx(self.unexplained, cv2.MORPH_OPEN, square(ARM_MM * MASK_PER_MM))
        _, things = cv2.connectedComponents(cv2.dilate(self.unexplained, square(3)))
        arms = cv2.dilate(np.isin(things, np.unique(things[wide > 0])).view(np.uint8), square(5))
        smooth = cv2.resize(cv2.blur(arms * np.uint8(255), (7, 7)), self.flat.shape[1::-1])
        picture, (rows, columns) = self.flat.copy(), np.nonzero(smooth > 100)
        picture[rows, columns] = _STRIPES[(rows + columns) // 8 % 2]
        return picture


def rounded(outline: Points, margin_mm: float) -> Points:
    """The convex outline that lies so far outside these points."""
    hull = cv2.convexHull(np.asarray(outline, np.float32))
    return np.asarray(cv2.convexHull((hull + _ROUND * margin_mm).reshape(-1, 2).astype(np.float32))[:, 0])


def fill(mask: Image, outline: Points, margin_mm: float, value: int = 1, corner: Area = np.s_[0:, 0:]) -> None:
    """Sets the inside of a convex outline in a mask, or in the part of one that begins at `corner`."""
    pixels = cv2.convexHull((outline * MASK_PER_MM - (corner[1].start, corner[0].start)).astype(np.int32))
    cv2.fillConvexPoly(mask, pixels, (value,))
    if margin_mm:
        line = pixels if len(pixels) > 1 else np.repeat(pixels, 2, 0)
        cv2.polylines(mask, [line], True, (value,), round(2 * margin_mm * MASK_PER_MM))


def area_within(mask: Image, outline: Points, margin_mm: float = 0) -> float:
    """How many square millimetres of the mask lie inside a convex outline."""
    part = mask[area := window(grown(bounds(outline), margin_mm))]
    if not part.any():
        return 0
    fill(inside := np.zeros_like(part), outline, margin_mm, corner=area)
    return cv2.countNonZero(cv2.bitwise_and(part, inside)) / MASK_PER_MM**2


def bounds(points: Points) -> Box:
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
    return left, top, right, bottom


def grown(box: Box, mm: float) -> Box:
    return box[0] - mm, box[1] - mm, box[2] + mm, box[3] + mm


def around(point: Points | tuple[float, float], mm: float) -> Box:
    x, y = float(point[0]), float(point[1])
    return x - mm, y - mm, x + mm, y + mm


def window(box: Box, per_mm: float = MASK_PER_MM) -> Area:
    """The rows and columns of a picture that a box covers."""
    left, top, right, bottom = [max(0, round(mm * per_mm)) for mm in box]
    return slice(top, bottom), slice(left, right)


def places_of(mask: Image, area: Area) -> Points:
    """In millimetres, the set pixels of a part of a mask."""
    pixels = cv2.findNonZero(mask)
    if pixels is None:
        return np.zeros((0, 2))
    return np.asarray((pixels[:, 0] + (area[1].start + 0.5, area[0].start + 0.5)) / MASK_PER_MM)


def sample(picture: Image, points: Points, per_mm: float) -> Image:
    """The picture's values at a table of places, in millimetres."""
    pixels = (points * per_mm - 0.5).astype(np.float32)
    return cv2.remap(picture, pixels, np.empty(0), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
