"""Compares a frame with a photo of the empty board, whose artwork may have any colours."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.comparer import Area, Comparer, Layers
from vision.images import Image, Points
from vision.light import LightMeter
from vision.pose import Box
from vision.scene import PER_MM, paint, window
from vision.sight import CannotSee

NOISE = 9  # grey levels by which a pixel may differ for no reason
TINT = 1.045  # how far a shadow may change the balance of the channels
DEEPEST_SHADOW, BRIGHTEST = 0.42, 1.15  # of the photo's brightness
GLOW, GLOW_MM = 1.3, 11  # by which the table's own LEDs may brighten a channel, and how far from them
EDGE, FAINTEST_EDGE = 0.22, 0.05  # contrast of an edge that must show, and how faintly it may
GLARE_GAIN = 3.5  # by which saturation is restored, for a veil as bright as white
DARKEST_PLAIN = 45  # grey levels of the darkest artwork that still measures the light
_ONE = 100  # stands for a factor of 1, in a byte
_SLACK = np.ones((3, 3), np.uint8)


def edges(picture: Image) -> Image:
    """The contrast round each pixel, of 255."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    high = cv2.dilate(grey, _SLACK)
    return cv2.divide(cv2.subtract(high, cv2.erode(grey, _SLACK)), high, scale=255)


class PhotoBackdrop(Comparer):
    def __init__(self, artwork: Image, area: Box, leds: Points) -> None:
        """`artwork` is flattened at the scene's scale, with white as white. Only the `area` measures the light."""
        self.empty = smooth = cv2.GaussianBlur(artwork, (3, 3), 0)
        inside = np.zeros(artwork.shape[:2], bool)
        inside[window(area)] = True
        contrast, brightness = edges(smooth), smooth.max(2)
        plain = inside & (contrast < 0.1 * 255)
        self._meter = LightMeter(smooth, plain & (brightness > DARKEST_PLAIN), PER_MM)
        lit = np.zeros(artwork.shape[:2], np.uint8)
        for led in leds:
            paint(lit, led[None], GLOW_MM)
        self._unglow = cv2.merge([np.where(lit, round(_ONE / GLOW), _ONE).astype(np.uint8)] * 3)
        self._low, self._high = cv2.erode(smooth, _SLACK), cv2.dilate(smooth, _SLACK)
        self._edges = np.asarray((contrast > EDGE * 255) & (contrast >= cv2.dilate(contrast, _SLACK) * 0.9), np.uint8)
        self._unglare = np.rint(50 * (1 + GLARE_GAIN * _veil(smooth, area))).astype(np.uint8)
        hue, saturation, _ = cv2.split(cv2.cvtColor(smooth, cv2.COLOR_BGR2HSV))
        super().__init__(np.dstack([hue, cv2.multiply(saturation, self._unglare, scale=1 / 50)]))

    def _measure(self, flat: Image) -> None:
        if np.ptp(flat[::8, ::8], axis=2).max() < 6:
            raise CannotSee("sight.no_colour")
        self._light = self._meter.balance(flat)

    def _compare(self, flat: Image, area: Area) -> Layers:
        colour = self._light.apply(cv2.GaussianBlur(flat, (3, 3), 0), area)
        unlit = cv2.min(colour, cv2.max(self._high[area], cv2.multiply(colour, self._unglow[area], scale=1 / _ONE)))
        # A pixel is the artwork if one depth of shadow fits all three channels.
        noise = np.full_like(colour, NOISE)
        most = _across(cv2.min, cv2.divide(cv2.add(unlit, noise), self._low[area], scale=_ONE * TINT))
        least = _across(cv2.max, cv2.divide(cv2.subtract(unlit, noise), self._high[area], scale=_ONE))
        differs = ((least > most) | (least > BRIGHTEST * _ONE) | (most < DEEPEST_SHADOW * _ONE)).view(np.uint8)
        # Where a piece covers a line of its own colour, nothing differs.
        changed = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        hue, saturation, _ = cv2.split(cv2.cvtColor(colour, cv2.COLOR_BGR2HSV))
        saturation = cv2.multiply(saturation, self._unglare[area], scale=1 / 50)
        hidden = self._edges[area] & (cv2.dilate(edges(colour), _SLACK) < round(FAINTEST_EDGE * 255))
        return Layers(colour, hue, saturation, saturation * changed, changed, hidden)


def _veil(artwork: Image, area: Box) -> Image:
    """The light that glare adds. A board's darkest parts are much the same all over, so it shows there."""
    darkest = cv2.erode(cv2.cvtColor(artwork, cv2.COLOR_BGR2GRAY), np.ones((25, 25), np.uint8))
    level = (cv2.medianBlur(np.ascontiguousarray(darkest[window(area)][::8, ::8]), 9) / np.float32(235)) ** 2
    veil, inside = np.zeros(darkest.shape, np.float32), darkest[window(area)].shape
    veil[window(area)] = cv2.resize(np.clip(level - np.percentile(level, 60), 0, 0.5), inside[::-1])
    return cv2.blur(veil, (31, 31))


def _across(pick: Callable[[Image, Image], Image], picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return pick(pick(blue, green), red)
