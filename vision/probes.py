"""Tells where the artwork shows. A shadow of any tint keeps the contrast of its edges, and a thing hides them."""

from typing import NamedTuple

import cv2
import numpy as np

from engine.errors import NeurotableError
from vision.alignment import Alignment
from vision.edges import LOG, SURE_EDGE, TOO_STRONG, edges_in
from vision.images import Image
from vision.scene import Area
from vision.sight import CannotSee

CELL = 4  # pixels of the flattened picture over which probes are pooled
FEWEST_PROBES = 100
FAINTEST_PICTURE = 0.22  # of the artwork's contrast; with less, the whole mat is blurred or covered
BLOWN_OUT = 247  # a light this bright wipes out faint edges, and leaves little of the others
LEFT_BY_BLOW_OUT = 0.06  # the contrast that is enough there
MOST_SHARE = 1.3  # of its contrast, that a probe counts for


class Evidence(NamedTuple):
    """What each probe says of one frame."""

    share: Image  # of the contrast that it should have: about 1 where the artwork shows, and 0 under a thing
    weight: Image
    light_at: Image  # where its light side is, counted along the rows of the flattened picture


class Probes:
    """Pairs of points on either side of the artwork's edges."""

    def __init__(self, artwork: Image, area: Area, slack_mm: float) -> None:
        """For an area of a grey picture. Taped sheets and curled paper may move a part of it by `slack_mm`."""
        (height, width), edges = artwork.shape, edges_in(artwork, area)
        if len(edges.dark) < FEWEST_PROBES:
            raise NeurotableError("the board's picture has too few lines to go by: learn the board again")
        self.alignment = Alignment(edges, artwork.shape, slack_mm)
        self._dark_side, self.light_side = (side[:, 1] * width + side[:, 0] for side in (edges.dark, edges.light))
        self._expected = np.ascontiguousarray(edges.contrast.T)
        self.cells = (height // CELL, width // CELL)
        self.cell = (edges.dark + edges.light) // 2 // CELL @ (1, self.cells[1])

    def test(self, grey: Image) -> Evidence:
        """Raises CannotSee."""
        light_at = self.light_side + self.alignment.shift
        light = grey.take(light_at)
        contrast = LOG.take(light) - LOG.take(grey.take(self._dark_side + self.alignment.shift))
        expected = self._expected_in(contrast)
        weight = np.square(np.minimum(expected, SURE_EDGE) / SURE_EDGE)
        if (blown := light >= BLOWN_OUT).any():
            weight[blown & (expected < SURE_EDGE)] = 0
            expected[blown] = np.maximum(np.minimum(contrast[blown], expected[blown]), LEFT_BY_BLOW_OUT)
        share = contrast / expected
        return Evidence(np.clip(share, -MOST_SHARE, MOST_SHARE) * (np.abs(share) < TOO_STRONG), weight, light_at)

    def _expected_in(self, contrast: Image) -> Image:
        """Blur takes more from thin lines than from broad ones, which tells how sharp this picture is."""
        seen, expected = contrast[::16], self._expected[:, ::16]
        best = int((expected @ seen / np.linalg.norm(expected, axis=1)).argmax())
        shares = seen / expected[best]
        upper = np.partition(shares, high := len(shares) * 4 // 5)[high]
        if upper < FAINTEST_PICTURE:
            raise CannotSee("sight.blurred")
        shown = np.sort(shares[shares > upper / 3])
        return np.asarray(self._expected[best] * shown[len(shown) // 2])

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
