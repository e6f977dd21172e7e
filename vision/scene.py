"""How a frame differs from the empty table. Each stage explains a part of the difference; none may be left."""

from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from vision.images import Image, Points
from vision.pose import Box, Pose
from vision.sight import Note

PER_MM = 1.5  # of the flattened picture: enough for pieces, while codes and pips get crops of their own

ARM_MM = 38
ODD_WINDOW_MM = 24
ODD_MM2 = 70  # within that window: under half a token's ring
HIDDEN_LINES_MM2 = 36  # within that window: a third of a circle's outline

_ROUND = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


@dataclass
class Scene:
    """One frame, flattened and evenly lit."""

    frame: Image
    pose: Pose
    colour: Image
    hue: Image  # degrees, halved to fit a byte
    saturation: Image
    paint: Image  # the saturation, without any patch of colour that is the artwork's own
    changed: Image  # not the artwork, nor a shadow on it
    hidden: Image  # lines of the artwork that do not show
    bare: Image  # the empty table's hue and saturation, as two channels
    ages: Image  # the look at which each pixel was last worked out
    explained: Image
    notes: list[Note] = field(default_factory=list)

    def age(self, box: Box) -> int:
        """While this stays the same, so does all that was found in the box."""
        return int(self.ages[window(box)][::8, ::8].max())

    def note(self, label: str, outline: Points, margin_mm: float = 0, *, doubt: bool = False) -> None:
        hull = cv2.convexHull(outline.astype(np.float32))[:, 0]
        rounded = (hull[:, None] + _ROUND * margin_mm).reshape(-1, 2).astype(np.float32)
        self.notes.append(Note(label, self.pose.to_frame(cv2.convexHull(rounded)[:, 0]), doubt))

    def explain(self, outline: Points, margin_mm: float, label: str = "") -> None:
        """Marks the inside of a convex outline, in millimetres, as understood."""
        paint(self.explained, outline, margin_mm)
        if label:
            self.note(label, outline, margin_mm)

    def arm(self, box: Box) -> tuple[float, float] | None:
        """A place in the box where something unexplained lies that is wider than any piece."""
        area, size = window(box), round(ARM_MM * PER_MM / 3)
        left = cv2.subtract(self.changed[area][::3, ::3], self.explained[area][::3, ::3])
        amount = cv2.blur(left * np.uint8(100), (size, size), borderType=cv2.BORDER_CONSTANT)
        _, percent, _, (x, y) = cv2.minMaxLoc(amount)
        if percent < 97:
            return None
        at = (area[1].start + 3 * x) / PER_MM, (area[0].start + 3 * y) / PER_MM
        self.note("?", np.array([at]), ARM_MM, doubt=True)
        return at

    def oddity(self, box: Box) -> tuple[float, float] | None:
        """The place in the box that most needs explaining, if any does."""
        area, size = window(box), round(ODD_WINDOW_MM * PER_MM)
        for mask, limit in ((self.changed, ODD_MM2), (self.hidden, HIDDEN_LINES_MM2)):
            left = cv2.subtract(mask[area], self.explained[area])
            if cv2.countNonZero(left) <= limit * PER_MM**2:
                continue
            amount = cv2.boxFilter(left, cv2.CV_16U, (size, size), normalize=False, borderType=cv2.BORDER_CONSTANT)
            _, most, _, (x, y) = cv2.minMaxLoc(amount)
            if most > limit * PER_MM**2:
                at = (area[1].start + x) / PER_MM, (area[0].start + y) / PER_MM
                self.note("?", np.array([at]), ODD_WINDOW_MM, doubt=True)
                return at
        return None


def paint(mask: Image, outline: Points, margin_mm: float, value: int = 1) -> None:
    hull = cv2.convexHull(np.rint(outline * PER_MM).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, (value,))
    cv2.polylines(mask, [hull], True, (value,), round(2 * margin_mm * PER_MM))


def grown(box: Box, mm: float) -> Box:
    return box[0] - mm, box[1] - mm, box[2] + mm, box[3] + mm


def window(box: Box) -> tuple[slice, slice]:
    """The rows and columns of the flattened picture that a box covers."""
    left, top, right, bottom = (max(0, round(mm * PER_MM)) for mm in box)
    return slice(top, bottom), slice(left, right)


def around(point: Points | tuple[float, float], mm: float) -> Box:
    return point[0] - mm, point[1] - mm, point[0] + mm, point[1] + mm


def hue_gap(hue: Image, degrees: float) -> Image:
    """How many degrees each pixel's hue is from the given one."""
    return cv2.LUT(hue, hue_gaps(degrees))


@lru_cache(maxsize=32)
def hue_gaps(degrees: float) -> Image:
    return np.asarray(np.rint(np.abs((np.arange(256) * 2 - degrees + 180) % 360 - 180)), np.uint8)
