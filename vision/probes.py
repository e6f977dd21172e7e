"""Tells where the artwork shows. A shadow of any tint keeps the contrast of its edges, and a thing hides them."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.images import Image
from vision.scene import AGE_PER_MM, PER_MM, Area
from vision.sight import CannotSee

CELL = 4  # pixels of the flattened picture over which probes are pooled
FAINTEST_EDGE = 0.1  # the log of its light side over its dark side; a fainter one drowns in noise
ABOVE_NOISE = 3
SURE_EDGE = 0.3  # a stronger one counts no more
BLURS_MM = (0.3, 0.55, 0.9, 1.4)  # that a picture may have
FAINTEST_PICTURE = 0.22  # of the artwork's contrast; with less, the whole mat is blurred or covered
BLOWN_OUT = 247  # a light this bright wipes out faint edges, and leaves little of the others
LEFT_BY_BLOW_OUT = 0.06  # the contrast that is enough there
TILE_MM = 20  # within which the paper is taken to lie where it was printed
ALIGNED, WELL_ALIGNED = 0.5, 0.75  # of its contrast, that a tile in the right place shows, and a bare one
AS_WELL = 0.85  # of the best that a tile has fitted, for another shift to be believed
SCOUTS = 10  # probes of each tile that try each shift
TOO_STRONG = 2.6  # times its contrast: that is the edge of something else
_PROBE_GAP = 4  # pixels along an edge
_MARGIN = 8  # pixels at the picture's rim, which a probe must not leave when it is shifted

# The offset keeps the noise on a black thing from passing for an edge.
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)
_LOG_UNIT = 80
_LOG_BYTES = np.rint((_LOG - _LOG[0]) * _LOG_UNIT).astype(np.uint8)
_NEIGHBOURS = np.array([0.02, 0.25, 1, 0.25, 0.02], np.float32)


class Evidence(NamedTuple):
    """What each probe says of one frame."""

    share: Image  # of the contrast that it should have: about 1 where the artwork shows, and 0 under a thing
    weight: Image
    light_at: Image  # where its light side is, counted along the rows of the flattened picture


class Probes:
    """Pairs of points on either side of the artwork's edges."""

    def __init__(self, artwork: Image, area: Area, slack_mm: float) -> None:
        """For an area of a grey picture. Taped sheets and curled paper may move a part of it by `slack_mm`."""
        height, width = artwork.shape
        dark, light = _pairs(cv2.GaussianBlur(artwork, (0, 0), 0.6), area)
        tile, self.cells = round(TILE_MM * PER_MM), (height // CELL, width // CELL)
        self._tiles = (-(-height // tile), -(-width // tile))
        tiles = dark[:, 1] // tile * self._tiles[1] + dark[:, 0] // tile
        order = np.argsort(tiles, kind="stable")
        dark, light, self._tile = dark[order], light[order], tiles[order]
        self._dark, self.light_side = (side[:, 1] * width + side[:, 0] for side in (dark, light))
        middle = (dark + light) // 2 // CELL
        self.cell = middle @ (1, self.cells[1])
        logs = (cv2.LUT(cv2.GaussianBlur(artwork, (0, 0), mm * PER_MM), _LOG) for mm in BLURS_MM)
        self._expected = np.maximum([log.take(self.light_side) - log.take(self._dark) for log in logs], 0.01).astype(
            np.float32
        )
        reach = np.arange(-round(slack_mm * PER_MM), round(slack_mm * PER_MM) + 1)
        self._shifts = (reach[:, None] * width + reach).ravel()
        self._favour = (1 - np.hypot(reach[:, None], reach).ravel() * 0.01).astype(np.float32)  # a small shift
        self._shift = np.zeros(len(dark), int)
        counts = np.bincount(self._tile)
        nth = np.arange(len(dark)) - (np.cumsum(counts) - counts)[self._tile]
        self._scouts = np.flatnonzero(nth * SCOUTS % counts[self._tile] < SCOUTS)
        self._fits = np.zeros((self._tiles[0] * self._tiles[1], len(self._shifts)), np.float32)
        self._aligned = np.zeros(len(self._fits), bool)
        self._scouts_tile = self._tile[self._scouts]
        rows, columns = (((np.arange(n) + 0.5) * TILE_MM * AGE_PER_MM).astype(int) for n in self._tiles)
        ages = tuple(math.ceil(n * AGE_PER_MM / PER_MM) for n in artwork.shape)
        self._middles = np.ravel_multi_index(np.ix_(rows, columns), ages, mode="clip").ravel()  # in the map of ages

    def forget_alignment(self) -> None:
        self._fits[:], self._aligned[:] = 0, False

    def doubt_alignment(self, evidence: Evidence) -> None:
        """Paper can curl or creep, so the tiles that did not show are tried again."""
        self._aligned &= np.bincount(self._tile, evidence.share - ALIGNED, len(self._aligned)) >= 0

    def align(self, grey: Image, renewed: Image) -> None:
        """Finds where those tiles of the artwork really lie that are not yet aligned, and have `renewed` pixels."""
        scouts = self._scouts[(~self._aligned & renewed.take(self._middles)).take(self._scouts_tile)]
        if not len(scouts):
            return
        tiles, firsts = np.unique(self._tile[scouts], return_index=True)
        most = np.minimum(self._expected[1, scouts], SURE_EDGE) * _LOG_UNIT
        too_strong = (self._expected[0, scouts, None] * _LOG_UNIT * TOO_STRONG).astype(np.int16)
        side = math.isqrt(len(self._shifts))
        windows = sliding_window_view(grey, (side, side))
        corners = (
            np.divmod(points[scouts] + self._shifts[0], grey.shape[1]) for points in (self.light_side, self._dark)
        )
        sides = (windows[rows, columns].reshape(len(scouts), -1) for rows, columns in corners)
        light, dark = (cv2.LUT(levels, _LOG_BYTES) for levels in sides)
        contrast, limit = np.subtract(light, dark, dtype=np.int16), most.astype(np.int16)[:, None]
        fitting = np.maximum(np.minimum(contrast, limit), -limit) * (contrast < too_strong)
        fits = np.add.reduceat(fitting, firsts).astype(np.float32)
        # A piece has edges of its own, which fit some shift a little. Its tile stays as it was, or goes by the others.
        best = fits.max(1) / np.add.reduceat(most, firsts)
        clear = (best > ALIGNED) & (fits.max(1) > AS_WELL * self._fits[tiles].max(1))
        if not clear.any():
            return
        self._fits[tiles[clear]], self._aligned[tiles] = fits[clear], best > WELL_ALIGNED
        pooled = self._fits.reshape(*self._tiles, -1)
        pooled = cv2.sepFilter2D(pooled, -1, _NEIGHBOURS, _NEIGHBOURS).reshape(self._fits.shape)
        self._shift = self._shifts[(pooled * self._favour).argmax(1)][self._tile]

    def test(self, grey: Image) -> Evidence:
        light_at = self.light_side + self._shift
        light = grey.take(light_at)
        contrast = _LOG.take(light) - _LOG.take(grey.take(self._dark + self._shift))
        expected = self._expected_in(contrast)
        weight = np.square(np.minimum(expected, SURE_EDGE) / SURE_EDGE)
        if (blown := light >= BLOWN_OUT).any():
            weight[blown & (expected < SURE_EDGE)] = 0
            expected = np.where(
                blown, np.clip(contrast, LEFT_BY_BLOW_OUT, np.maximum(expected, LEFT_BY_BLOW_OUT)), expected
            )
        share = contrast / expected
        return Evidence(np.clip(share, -1.3, 1.3) * (np.abs(share) < TOO_STRONG), weight, light_at)

    def _expected_in(self, contrast: Image) -> Image:
        """Blur takes more from thin lines than from broad ones, which tells how sharp this picture is."""
        seen, expected = contrast[::16], self._expected[:, ::16]
        best = int((expected @ seen / np.linalg.norm(expected, axis=1)).argmax())
        shares = seen / expected[best]
        upper = np.partition(shares, high := len(shares) * 4 // 5)[high]
        if upper < FAINTEST_PICTURE:
            raise CannotSee("sight.blurred")
        return np.asarray(self._expected[best] * np.sort(shown := shares[shares > upper / 3])[len(shown) // 2])

    def pooled(self, values: Image) -> Image:
        """The sum over each cell."""
        return np.bincount(self.cell, values, self.cells[0] * self.cells[1]).reshape(self.cells).astype(np.float32)


def spread(sums: Image, near: float) -> Image:
    """Each cell gets what lies within about `near` cells of it or, failing that, what lies further off."""
    size = sums.shape[1::-1]
    small = cv2.pyrDown(cv2.pyrDown(sums))
    far = cv2.resize(cv2.GaussianBlur(cv2.pyrDown(cv2.pyrDown(small)), (0, 0), 2), small.shape[1::-1])
    wider = cv2.resize(cv2.scaleAdd(far, 0.01, small), size)
    return cv2.scaleAdd(wider, 0.02, cv2.GaussianBlur(sums, (2 * round(2.4 * near) + 1,) * 2, near))


def _pairs(grey: Image, area: Area) -> tuple[Image, Image]:
    """The dark and the light point of each probe, as x and y."""
    log = _LOG[grey]
    across, down = (cv2.Sobel(log, cv2.CV_16S, *order, scale=100) for order in ((1, 0), (0, 1)))
    # Artwork that is a photo has noise, which makes most of its slopes.
    noise = float(np.percentile(np.hypot(across[area], down[area], dtype=float), 25)) / 100
    faintest, edges = max(FAINTEST_EDGE, ABOVE_NOISE * noise), np.zeros_like(grey)
    edges[area] = cv2.Canny(across, down, 200 * faintest, 200 * faintest, L2gradient=True)[area]
    ys, xs = (at + _MARGIN for at in np.nonzero(edges[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]))
    way = np.c_[across[ys, xs], down[ys, xs]].astype(float)
    way /= np.linalg.norm(way, axis=1, keepdims=True)
    # Both sides of a thin line are kept, so that a mere slope of the light cancels out.
    facing = np.rint(np.arctan2(way[:, 1], way[:, 0]) / (np.pi / 2)).astype(int) % 4
    _, kept = np.unique((ys // _PROBE_GAP * grey.shape[1] + xs // _PROBE_GAP) * 4 + facing, return_index=True)
    edge, way = np.c_[xs, ys][kept], way[kept]

    def furthest(steps: tuple[float, ...], sign: int) -> tuple[Image, Image]:
        points = np.rint(edge + sign * way * np.array(steps)[:, None, None]).astype(int)
        levels = log[points[..., 1], points[..., 0]]
        best = (sign * levels).argmax(0), np.arange(len(edge))
        return points[best], levels[best]

    (dark, low), (light, high) = furthest((0.7, 1.2, 2), -1), furthest((0.7, 1.4, 2.2), 1)
    strong = high - low >= faintest
    return dark[strong], light[strong]
