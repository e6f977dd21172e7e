"""Compares a frame with a photo of the empty board, whose artwork may have any colours."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.comparer import Comparer, in_whole_cells
from vision.images import Image, Points, square
from vision.pose import Box
from vision.scene import PER_MM, fill, grown, window

NOISE = 7  # grey levels by which a pixel may differ for no reason
TINT = 1.045  # how far the balance of the channels may be off in an even light
DEEPEST_SHADOW, BRIGHTEST = 0.42, 1.3  # of the brightness beside the nearest lines
GLOW, GLOW_MM = 1.3, 11  # by which the table's own LEDs may brighten a channel, and how far from them
RIM_MM = 12  # round the circles' squares, that is still board
DARKEST_PLAIN = 45  # grey levels of the darkest artwork that still measures the light
SLACK_MM = 1.3  # how far the board's place may be misjudged
_ONE = 100  # stands for a factor of 1, in a byte


class PhotoBackdrop(Comparer):
    """The empty board as it was photographed."""

    SCEPTICISM = 0.06  # a lone probe may be a speck of noise in the photo

    def __init__(self, artwork: Image, area: Box, leds: Points) -> None:
        """`artwork` is flattened at PER_MM, with white as white. The board is the `area`, and the rest is table."""
        artwork = in_whole_cells(artwork)
        super().__init__(artwork, window(grown(area, RIM_MM), PER_MM), artwork.max(2) > DARKEST_PLAIN, SLACK_MM)
        smooth = cv2.blur(artwork, (2, 2), anchor=(0, 0))
        self._low, self._high = (np.ascontiguousarray(f(smooth, square(3))[::2, ::2]) for f in (cv2.erode, cv2.dilate))
        lit = np.zeros(self._low.shape[:2], np.uint8)
        for led in leds:
            fill(lit, led[None], GLOW_MM)
        self._unglow = cv2.merge([np.where(lit, round(_ONE / GLOW), _ONE).astype(np.uint8)] * 3)

    def _differs(self, seen: Image, lit: Image, near: Image) -> Image:
        """A token's edge can pass for that of a plain circle, so the light beside the nearest edge is not believed."""
        unlit = cv2.min(lit, cv2.max(self._high, cv2.multiply(lit, self._unglow, scale=1 / _ONE)))
        # A pixel is the artwork if one depth of shadow fits all three channels.
        noise = np.full_like(lit, NOISE)
        most = _across(cv2.min, cv2.divide(cv2.add(unlit, noise), self._low, scale=_ONE * TINT))
        least = _across(cv2.max, cv2.divide(cv2.subtract(unlit, noise), self._high, scale=_ONE))
        return np.asarray(((least > most) | (least > BRIGHTEST * _ONE) | (most < DEEPEST_SHADOW * _ONE)).view(np.uint8))


def _across(pick: Callable[[Image, Image], Image], picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return pick(pick(blue, green), red)
