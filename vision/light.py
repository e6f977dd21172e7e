"""Measures the light on the mat's white paper, and takes it out of the picture."""

import cv2
import numpy as np

from vision.images import Image, disc
from vision.sight import CannotSee

CELL_MM = 12
SAMPLES = 16  # pixels in each cell
DARKEST_PAPER = 35  # grey levels; below this, colours drown in noise
WORST_GLARE = 0.4  # the least share of the artwork's contrast that is restored
DEGREE = 4  # bends enough for lamps and glare, too little to follow a hand


class Gain:
    """A smooth gain for each pixel and channel, held in bytes, which is several times quicker than floats."""

    def __init__(self, coarse: Image, size: tuple[int, int]) -> None:
        self._most = float(coarse.max())
        self._map = cv2.resize(np.rint(coarse * 255 / self._most).astype(np.uint8), size)

    def apply(self, part: Image, area: tuple[slice, slice] = np.s_[:, :]) -> Image:
        return cv2.multiply(part, self._map[area], scale=self._most / 255)


class LightMeter:
    def __init__(self, artwork: Image, plain: Image, per_mm: float) -> None:
        """`plain` is the mask of the light, even parts of the artwork."""
        self._size = (artwork.shape[1], artwork.shape[0])
        self._cells = (round(self._size[0] / per_mm / CELL_MM), round(self._size[1] / per_mm / CELL_MM))
        ys, xs = np.nonzero(cv2.erode(plain.astype(np.uint8), disc(3 * per_mm), borderValue=(0,)))
        cell = ys * self._cells[1] // self._size[1] * self._cells[0] + xs * self._cells[0] // self._size[0]
        order, counts = np.argsort(cell, kind="stable"), np.bincount(cell, minlength=np.prod(self._cells))
        self._usable = counts >= 3 * SAMPLES
        picks = (np.cumsum(counts) - counts)[:, None] + counts[:, None] * np.arange(SAMPLES) // SAMPLES
        self._spots = (ys * self._size[0] + xs)[order[picks[self._usable]]]
        self._printed = self._sample(artwork)
        x, y = np.meshgrid(np.linspace(-1, 1, self._cells[0]), np.linspace(-1, 1, self._cells[1]))
        self._terms = np.stack([(x**i * y**j).ravel() for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i)], 1)

    def _sample(self, picture: Image) -> Image:
        return np.asarray(np.log(np.einsum("ijk->ik", picture.reshape(-1, 3).take(self._spots, 0), dtype=int) + 1.0))

    def balance(self, flat: Image, *, glare: bool = False) -> Gain:
        """What makes the flattened mat look as under the artwork's own light.

        With `glare`, nothing is lighter than the artwork's ground, so a patch that is must be a reflection.
        """
        light, terms = self._sample(flat) - self._printed, self._terms[self._usable]
        weights = np.ones((len(light), 1))
        # Pieces, hands and shadows are outliers. A plane goes first, so that they cannot bend the fit their way.
        for columns, spread in [([0, 1, DEGREE + 1], 0.15)] * 3 + [(list(range(terms.shape[1])), 0.06)] * 4:
            used = terms[:, columns]
            fit = np.linalg.solve(used.T @ (used * weights) + 1e-3 * np.eye(len(columns)), used.T @ (light * weights))
            weights = 1 / (1 + (np.abs(light - used @ fit).max(1, keepdims=True) / spread) ** 2) ** 2
        # Beyond the last plain cell, a polynomial runs wild.
        white = np.exp(np.clip(self._terms @ fit, (used @ fit).min(0) - 0.05, (used @ fit).max(0) + 0.05))
        white = white.reshape(self._cells[1], self._cells[0], 3)
        if glare:
            excess: Image = np.zeros(len(self._usable))
            known: Image = self._usable.astype(float)
            excess[self._usable] = np.clip((light - used @ fit).min(1), 0, None)
            excess, known = (cv2.GaussianBlur(cells.reshape(white.shape[:2]), (0, 0), 1) for cells in (excess, known))
            white *= np.exp(excess / (known + 0.05))[..., None]
        if np.median(white.max(2)) * 255 < DARKEST_PAPER:
            raise CannotSee("sight.too_dark")
        return Gain(1 / white, self._size)


def line_contrast(picture: Image) -> Image:
    """How much darker than its surroundings each pixel of a thin line is, of 255."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    return cv2.divide(cv2.subtract(ground, grey), ground, scale=255)


class GlareMeter:
    """Glare adds white, and washes out the artwork's lines and the pieces alike. The lines tell how much."""

    def __init__(self, printed: Image, lines: Image, per_mm: float) -> None:
        """`printed` is the artwork's line contrast, and `lines` the mask of those that are measured."""
        self._at = tuple(indices[::5] for indices in np.nonzero(lines))
        self._printed = printed[self._at].astype(np.float32)
        self._shape = (round(lines.shape[0] / per_mm / CELL_MM), round(lines.shape[1] / per_mm / CELL_MM))
        rows, columns = (self._at[n] * self._shape[n] // lines.shape[n] for n in (0, 1))
        self._cell = rows * self._shape[1] + columns

    def restore(self, contrast: Image) -> Gain | None:
        """The gain for the picture's negative, or None where there is no glare."""
        share = contrast[self._at] / self._printed
        usual = max(float(np.median(share)), 0.01)
        counts = (share > 0.25 * usual) & (share < 1.5 * usual)  # the rest lie under pieces
        total, weight = (
            cv2.GaussianBlur(np.bincount(self._cell, w, np.prod(self._shape)).reshape(self._shape), (0, 0), 1.2)
            for w in (counts * share / usual, counts * 1.0)
        )
        left = np.clip((total + 0.2) / (weight + 0.2) / 0.9, WORST_GLARE, 1).astype(np.float32)
        return None if left.min() > 0.9 else Gain(np.dstack([1 / left] * 3), (contrast.shape[1], contrast.shape[0]))
