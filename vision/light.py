"""Measures the light right beside the lines that show, so that it follows every shadow and no thing."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image, halved, square
from vision.probes import Evidence, Probes, spread
from vision.scene import WHITE
from vision.sight import CannotSee

DARKEST_PAPER = 35  # grey levels; below this, colours drown in noise
SHOWS = 0.6  # of its contrast, for a probe whose light side is to be believed
BROAD_CELLS = 1.3  # of 11 mm; a piece's own shadow is smaller, and does not fall on it
TINT_REACH, MOST_TINT_SLACK = 5, 45  # cells across, and of 255


class Light(NamedTuple):
    """The colour that white paper would have in each cell."""

    near: Image  # by the nearest lines, in shadow or not
    broad: Image  # as it falls on a piece


class LightMeter:
    """Compares the light side of each edge that shows with the artwork's own colour there."""

    def __init__(self, probes: Probes, artwork: Image, plain: Image) -> None:
        """`plain` is the mask of the light, even parts of the artwork."""
        self._used = np.flatnonzero(plain.take(probes.light_side))[::2]
        self._cell, self._shape = probes.cell[self._used], (-(-probes.cells[0] // 2), -(-probes.cells[1] // 2))
        rows, columns = np.divmod(self._cell, probes.cells[1])
        self._pool = rows // 2 * self._shape[1] + columns // 2  # the light is measured on cells twice as wide
        printed = artwork.reshape(-1, 3)[probes.light_side[self._used]].astype(np.float32) + 1
        self._to_white = np.ascontiguousarray((WHITE / printed).T)
        self._trust = np.square(printed.min(1) / WHITE)  # a dark ink says little of the light

    def measure(self, flat: Image, evidence: Evidence, shows: Image) -> Light:
        """`shows` is the pooled share of each cell."""
        # The edge of a piece can pass for a line, but not for all the lines round it.
        sure = (shows > SHOWS) & (cv2.erode(shows, square(3)) > SHOWS * 0.75)
        believed = (evidence.share[self._used] > SHOWS / 2) & sure.take(self._cell)
        weight = believed * self._trust
        seen = flat.reshape(-1, 3).take(evidence.light_at[self._used], 0).T * self._to_white * weight
        count = self._shape[0] * self._shape[1]
        sums = cv2.merge([np.bincount(self._pool, v, count).astype(np.float32) for v in (*seen, weight)])
        sums = sums.reshape(*self._shape, 4)
        *total, weights = cv2.sumElems(sums)
        if max(total) <= DARKEST_PAPER * weights:
            raise CannotSee("sight.too_dark")
        sums = cv2.add(sums, 1e-7 * np.array([*total, weights]) / weights)  # for where no line shows
        coarse = halved(sums)
        coarse *= np.square(_mean(coarse)[..., 1:2] / WHITE)  # favours the lit paper over the shadows on it
        return Light(_mean(spread(sums, 0.55)), _mean(spread(coarse, BROAD_CELLS)))


def _mean(sums: Image) -> Image:
    return cv2.divide(cv2.cvtColor(sums, cv2.COLOR_BGRA2BGR), cv2.cvtColor(sums[..., 3], cv2.COLOR_GRAY2BGR))


def tint_range(light: Image, size: tuple[int, ...]) -> Image:
    """How far, of 255, a pixel's tint may be off: near a shadow's edge, the light of either side may fall on it."""
    blue, _, red = cv2.split(light)
    balance = cv2.convertScaleAbs(cv2.divide(blue, blue + red), alpha=255)
    varies = cv2.convertScaleAbs(cv2.morphologyEx(balance, cv2.MORPH_GRADIENT, square(TINT_REACH)), alpha=3)
    return cv2.resize(np.minimum(varies, MOST_TINT_SLACK), size)


def in_white_light(picture: Image, light: Image) -> Image:
    """`light` may be of any size. It is held in bytes, which is several times quicker than floats."""
    levels = cv2.resize(cv2.convertScaleAbs(light, alpha=0.9), picture.shape[1::-1])
    return cv2.divide(picture, levels, scale=0.9 * WHITE)


def line_contrast(picture: Image) -> Image:
    """How much darker than its surroundings each pixel of a thin line is, of 255."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    return cv2.divide(cv2.subtract(ground, grey), ground, scale=255)
