"""Compares a frame with the mat's artwork. Each stage explains a part of the difference; none may be left."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image, Points, disc
from vision.light import GlareMeter, LightMeter, line_contrast
from vision.pose import Box, Pose
from vision.sight import CannotSee

PER_MM = 1.5  # of the flattened picture: enough for pieces, while codes and pips get crops of their own

SLACK_MM = 2  # how far seams and curled paper move the artwork
TINT_STEP = 34  # of 255; a colour that no printer or shadow makes of the artwork
DEEPEST_SHADOW = 0.4  # of the paper's brightness
LINE_CONTRAST = 0.45  # artwork this much darker than its ground must show in the picture,
FAINTEST_LINE = 0.07  # if only this faintly, or something lies on it
ODD_WINDOW_MM = 24
ODD_MM2 = 70  # within that window: under half a token's ring
HIDDEN_LINES_MM2 = 36  # within that window: a third of a circle's outline


@dataclass
class Scene:
    """One frame, flattened and evenly lit."""

    frame: Image
    pose: Pose
    colour: Image
    hue: Image  # degrees, halved to fit a byte
    saturation: Image
    changed: Image  # not the artwork, nor a shadow on it
    hidden: Image  # lines of the artwork that do not show
    explained: Image

    def explain(self, outline: Points, margin_mm: float) -> None:
        """Marks the inside of a convex outline, in millimetres, as understood."""
        hull = cv2.convexHull(np.rint(outline * PER_MM).astype(np.int32))
        cv2.fillConvexPoly(self.explained, hull, (1,))
        cv2.polylines(self.explained, [hull], True, (1,), round(2 * margin_mm * PER_MM))

    def oddity(self, box: Box) -> tuple[float, float] | None:
        """The place in the box that most needs explaining, if any does."""
        area, size = window(box), round(ODD_WINDOW_MM * PER_MM)
        for mask, limit in ((self.changed, ODD_MM2), (self.hidden, HIDDEN_LINES_MM2)):
            left = cv2.subtract(mask[area], self.explained[area])
            amount = cv2.boxFilter(left, cv2.CV_32F, (size, size), normalize=False, borderType=cv2.BORDER_CONSTANT)
            _, most, _, (x, y) = cv2.minMaxLoc(amount)
            if most > limit * PER_MM**2:
                return (area[1].start + x) / PER_MM, (area[0].start + y) / PER_MM
        return None


def window(box: Box) -> tuple[slice, slice]:
    """The rows and columns of the flattened picture that a box covers."""
    left, top, right, bottom = (max(0, round(mm * PER_MM)) for mm in box)
    return slice(top, bottom), slice(left, right)


def around(point: Points | tuple[float, float], mm: float) -> Box:
    return point[0] - mm, point[1] - mm, point[0] + mm, point[1] + mm


def hue_gap(hue: Image, degrees: float) -> Image:
    """How many degrees each pixel's hue is from the given one."""
    gaps = np.abs((np.arange(256) * 2 - degrees + 180) % 360 - 180)
    return cv2.LUT(hue, np.rint(gaps).astype(np.uint8))


class Backdrop:
    """The empty mat as it should look."""

    def __init__(self, artwork: Image) -> None:
        self._box = (0, 0, artwork.shape[1] / PER_MM, artwork.shape[0] / PER_MM)
        self._meter = LightMeter(artwork, PER_MM)
        slack = disc(2 * SLACK_MM * PER_MM)
        brightness, tint = _brightness_and_tint(artwork)
        self._least_tint = cv2.subtract(cv2.erode(tint, slack), np.full_like(tint, TINT_STEP))
        self._least_brightness = (cv2.erode(brightness, slack) * DEEPEST_SHADOW).astype(np.uint8)
        self._slack = np.ones((2 * round(SLACK_MM * PER_MM) + 1,) * 2, np.uint8)
        printed = line_contrast(artwork)
        self._lines = (printed > LINE_CONTRAST * 255).astype(np.uint8)
        blurred = cv2.dilate(line_contrast(cv2.GaussianBlur(artwork, (3, 3), 0)), self._slack)
        self._glare = GlareMeter(blurred, self._lines, PER_MM)
        self._inked = cv2.cvtColor(artwork, cv2.COLOR_BGR2HSV)[..., 1] > 150

    def scene(self, frame: Image, pose: Pose) -> Scene:
        sharp = self._meter.balance(pose.flatten(frame, self._box, PER_MM))
        if np.ptp(sharp[self._inked], axis=1).mean() < 4:
            raise CannotSee("sight.no_colour")
        contrast = cv2.dilate(line_contrast(sharp), self._slack)
        colour = self._glare.clear(cv2.GaussianBlur(sharp, (3, 3), 0), contrast)
        hue, saturation, _ = cv2.split(cv2.cvtColor(colour, cv2.COLOR_BGR2HSV))
        brightness, tint = _brightness_and_tint(colour)
        blue, green, red = cv2.split(cv2.subtract(self._least_tint, tint))
        changed = (cv2.max(cv2.max(blue, green), red) > 0) | (brightness < self._least_brightness)
        hidden = self._lines & (contrast < FAINTEST_LINE * 255)
        return Scene(frame, pose, colour, hue, saturation, changed.astype(np.uint8), hidden, np.zeros_like(hue))


def _brightness_and_tint(picture: Image) -> tuple[Image, Image]:
    """The brightest channel, and each channel's share of it, which a shadow leaves as it is."""
    blue, green, red = cv2.split(picture)
    brightness = cv2.max(cv2.max(blue, green), red)
    return brightness, cv2.divide(picture, cv2.merge([brightness] * 3), scale=255)
