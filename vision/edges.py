"""Chooses pairs of points on either side of the edges in a picture of the artwork."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image
from vision.scene import PER_MM, Area

FAINTEST_EDGE = 0.1  # the log of its light side over its dark side; a fainter one drowns in noise
ABOVE_NOISE = 3  # times the slope of the quiet parts, for artwork that is a photo
SURE_EDGE = 0.3  # a stronger one counts no more
TOO_STRONG = 2.6  # times an edge's contrast: that is the edge of something else
BLURS_MM = (0.3, 0.55, 0.9, 1.4)  # that a picture may have
_GAP = 4  # pixels along an edge
_MARGIN = 8  # pixels at the picture's rim, which a point must not leave when it is shifted

# Of each grey level. The offset keeps the noise on a black thing from passing for an edge.
LOG = np.log(np.arange(256, dtype=np.float32) + 12)


class Edges(NamedTuple):
    """A row for each pair, in pixels as x and y."""

    dark: Image
    light: Image
    contrast: Image  # with a column for each of BLURS_MM


def edges_in(artwork: Image, area: Area) -> Edges:
    """For an area of a grey picture at PER_MM."""
    dark, light = _pairs(cv2.LUT(cv2.GaussianBlur(artwork, (0, 0), 0.6), LOG), area)
    logs = np.dstack([cv2.LUT(cv2.GaussianBlur(artwork, (0, 0), mm * PER_MM), LOG) for mm in BLURS_MM])
    return Edges(dark, light, np.maximum(logs[light[:, 1], light[:, 0]] - logs[dark[:, 1], dark[:, 0]], 0.01))


def _pairs(log: Image, area: Area) -> tuple[Image, Image]:
    across, down = (cv2.Sobel(log, cv2.CV_16S, *order, scale=100) for order in ((1, 0), (0, 1)))
    noise = float(np.percentile(np.hypot(across[area], down[area], dtype=float), 25)) / 100
    faintest, edges = max(FAINTEST_EDGE, ABOVE_NOISE * noise), np.zeros(log.shape, np.uint8)
    edges[area] = cv2.Canny(across, down, 200 * faintest, 200 * faintest, L2gradient=True)[area]
    ys, xs = (at + _MARGIN for at in np.nonzero(edges[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]))
    way = np.c_[across[ys, xs], down[ys, xs]].astype(float)
    way /= np.linalg.norm(way, axis=1, keepdims=True)
    # Both sides of a thin line are kept, so that a mere slope of the light cancels out.
    facing = np.rint(np.arctan2(way[:, 1], way[:, 0]) / (np.pi / 2)).astype(int) % 4
    _, kept = np.unique((ys // _GAP * log.shape[1] + xs // _GAP) * 4 + facing, return_index=True)
    edge, way = np.c_[xs, ys][kept], way[kept]

    def furthest(steps: tuple[float, ...], sign: int) -> tuple[Image, Image]:
        points = np.rint(edge + sign * way * np.array(steps)[:, None, None]).astype(int)
        levels = log[points[..., 1], points[..., 0]]
        best = (sign * levels).argmax(0), np.arange(len(edge))
        return points[best], levels[best]

    (dark, low), (light, high) = furthest((0.7, 1.2, 2), -1), furthest((0.7, 1.4, 2.2), 1)
    strong = high - low >= faintest
    return dark[strong], light[strong]
