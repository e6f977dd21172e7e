"""Glare adds white, and washes out the artwork's lines and the pieces alike. The lines tell how much."""

import cv2
import numpy as np

from vision.images import Image, halved, square
from vision.probes import Evidence, Probes
from vision.scene import WHITE

WORST_GLARE = 0.4  # the least share of the artwork's contrast that is restored
USUAL_SHARE = 0.82  # of their contrast, that lines keep for other reasons: seams, and a lens's soft corners
SLIGHT = 0.9  # with more contrast left everywhere, nothing is restored


class Glare:
    """How much of the contrast is left at each place."""

    def __init__(self, probes: Probes, evidence: Evidence, shown: Image) -> None:
        """`shown` is the pooled share of each cell."""
        uncovered = cv2.erode(shown, square(3)).take(probes.cell) > WORST_GLARE / 2
        counts = (uncovered & (evidence.weight > 0.5)).astype(np.float32)  # faint lines vanish altogether
        sums = cv2.merge([probes.pooled(counts * evidence.share), probes.pooled(counts)])
        total, count = cv2.split(cv2.GaussianBlur(halved(halved(sums)), (0, 0), 1.3))
        left = np.clip((total + 0.02) / (count + 0.02) / USUAL_SHARE, WORST_GLARE, 1)
        self._gain = None if left.min() > SLIGHT else cv2.resize(1 / left, shown.shape[::-1])
        self._percent: Image | None = None

    def restored(self, shown: Image) -> Image:
        return shown if self._gain is None else shown * self._gain

    def removed(self, colour: Image) -> Image:
        """For a picture in white light."""
        if self._gain is None:
            return colour
        if self._percent is None:
            self._percent = cv2.merge([cv2.resize(cv2.convertScaleAbs(self._gain, alpha=100), colour.shape[1::-1])] * 3)
        white = np.full_like(colour, WHITE)
        return cv2.subtract(white, cv2.multiply(cv2.subtract(white, colour), self._percent, scale=1 / 100))
