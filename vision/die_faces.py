"""Finds everything in a picture that looks like a die's face.

Round spots are found first. Each is tried as a lone pip, each pair as a face's opposite corners, and two pairs with one
middle as all four corners. A guess is scored by how much of the picture under it the pips explain.
"""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import cv2
import numpy as np

from vision.images import Image, Points

PER_MM = 4
SPACING_MM = (2.6, 7.0)  # between rows of pips, on dice of 10 to 25 mm
PIP_RADII = (0.26, 0.36, 0.48)  # in spacings: from small pips to pips that touch
FACE_REACH = 1.5  # in spacings from the centre: short of the rounded edge
SPOT_BLUR_MM = 1.0  # with less, a large pip peaks off its centre; with more, small pips merge
FAINTEST_SPOT = 2.5  # about a quarter of a pip's contrast in grey levels; noise stays below
WEAKEST_SPOT = 0.15  # of the strongest in the picture: grain is not worth the time
MOST_SPOTS = 18  # three faces show at most 15 pips
LIKE_SPOTS = 0.45  # the pips of one face are at least this strong, compared with each other
OFF_CENTRE = 0.2  # in spacings: how far apart the middles of a face's diagonals may be
MOST_SQUEEZE = 0.4  # a face seen from about 50 degrees
NARROW_SIX = 0.62  # in spacings: on many dice a six's columns stand nearer the middle than a four's
FAIR_FIT = 0.4  # a face that fits worse is not even a reason for doubt

_SAMPLES = 15
_CORNERS = [-1 - 1j, 1 + 1j, -1 + 1j, 1 - 1j]
_ONE = ((0j,),)
_ON_A_DIAGONAL = ((*_CORNERS[:2],), (*_CORNERS[:2], 0j))
_IN_ALL_CORNERS = ((*_CORNERS,), (*_CORNERS, 0j), (*_CORNERS, -1 + 0j, 1 + 0j), (*_CORNERS, -1j, 1j))
_NARROW_SIX = (tuple(complex(x * NARROW_SIX, y) for x in (-1, 1) for y in (-1, 0, 1)),)
_LONE_STEPS = np.outer((3.3, 4.4, 5.8), np.exp(1j * np.pi * np.arange(3) / 6)).ravel() * PER_MM  # sizes and turns
_Layouts = tuple[tuple[complex, ...], ...]


@dataclass(frozen=True, eq=False)
class Face:
    spots: Points  # the pips, in millimetres from the picture's top left
    steps: Points  # one spacing along a row of pips, and one along a column
    size: float  # the die's width
    fit: float  # the share of the face's variation that its pips explain
    contrast: float  # between the pips and the face, as a distance in colour
    uneven: float  # how far the faintest pip falls short of their mean, from 0 to 1

    @property
    def pips(self) -> int:
        return len(self.spots)

    @cached_property
    def centre(self) -> Points:
        return np.asarray(self.spots.mean(0))

    @cached_property
    def squeeze(self) -> float:
        """0 for a square, and towards 1 for a face seen edge on."""
        return float(_squeeze(*(complex(*step) for step in self.steps)))

    def lies_on(self, other: "Face") -> bool:
        return math.dist(self.centre, other.centre) < 0.45 * other.size

    def shares_pips_with(self, other: "Face") -> bool:
        """Whether all its pips are the other's too: a row of a six looks like a small three."""
        return bool(np.linalg.norm(self.spots[:, None] - other.spots, axis=2).min(1).max() < other.size / 8)

    def moved(self, by: tuple[float, ...]) -> "Face":
        return replace(self, spots=self.spots + by)

    def scaled(self, factor: float) -> "Face":
        return replace(self, spots=self.spots * factor, steps=self.steps * factor, size=self.size * factor)


def find_faces(picture: Image, where: Image | None = None) -> list[Face]:
    """The likely faces with pips in the mask `where`, in a picture of PER_MM pixels to a millimetre."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.3 * PER_MM).astype(np.float32)
    faces = []
    for spots, heights in _spots(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), where):
        middles, halves = _diagonals(spots, heights)
        faces += _fitted(smooth, _on_lone_pips(spots), _ONE)
        faces += _fitted(smooth, _on_diagonals(middles, halves), _ON_A_DIAGONAL)
        crosses = _on_crosses(middles, halves)
        faces += _fitted(smooth, crosses, _IN_ALL_CORNERS)
        faces += _fitted(smooth, _widened(crosses), _NARROW_SIX)
    return faces


def outline(picture: Image, face: Face) -> float:
    """How clearly a die's edge runs round the face, as a share of its pips' contrast."""
    centre, row, column = (complex(*point) * PER_MM for point in (face.centre, *face.steps))
    # From just past the pips to well past the edge, which a lone pip places only roughly.
    out, along = np.linspace(1.3, 3.3, 11)[:, None], np.linspace(-0.8, 0.8, 9)
    sides = [centre + way * a * out + b * along for a, b in ((row, column), (column, row)) for way in (1, -1)]
    # The median ignores specks, and the pips of side faces.
    lines = np.median(_sample(picture, np.concatenate(sides)).reshape(len(sides), len(out), len(along), -1), axis=2)
    edges = np.linalg.norm(lines[:, 2:] - lines[:, :-2], axis=2).max(1)
    return float(np.sort(edges)[1] / face.contrast)  # one side may be lost against the ground


def _sample(picture: Image, at: Image) -> Image:
    """The colours at a table of points, given as complex numbers."""
    points = np.ascontiguousarray(at, np.complex64).view(np.float32).reshape(*at.shape, 2)
    return cv2.remap(picture, points, np.empty(0), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _spots(grey: Image, where: Image | None) -> list[tuple[Image, Image]]:
    """The places and heights of the strongest dark spots, and of the strongest light ones."""
    blur = SPOT_BLUR_MM * PER_MM
    soft = cv2.GaussianBlur(grey.astype(np.float32), (int(6 * blur) | 1,) * 2, blur)
    xx, yy = (cv2.Sobel(soft, cv2.CV_32F, *order, scale=blur**2 / 8) for order in ((2, 0), (0, 2)))
    # The lesser of the two curvatures: edges and lines have none.
    uneven = cv2.magnitude(xx - yy, cv2.Sobel(soft, cv2.CV_32F, 1, 1, scale=blur**2 / 4))
    heights = (xx + yy - uneven, -xx - yy - uneven)
    if where is not None:
        heights = (heights[0] * (where > 0), heights[1] * (where > 0))
    least = max(FAINTEST_SPOT, WEAKEST_SPOT * max(height.max() for height in heights))
    found = []
    for height in heights:
        peaks = (height == cv2.dilate(height, np.ones((2 * PER_MM + 1,) * 2, np.uint8))) & (height > least)
        at = np.flatnonzero(peaks)
        ys, xs = np.divmod(at[np.argsort(-height.flat[at])[:MOST_SPOTS]], grey.shape[1])
        found.append((xs + 1j * ys, height[ys, xs]))
    return found


def _diagonals(spots: Image, heights: Image) -> tuple[Image, Image]:
    """The middle of each pair of spots that could be opposite corners, and the way from there to one of them."""
    a, b = np.triu_indices(len(spots), 1)
    halves = (spots[b] - spots[a]) / 2
    spacing = np.abs(halves) / np.sqrt(2) / PER_MM
    keep = (spacing >= SPACING_MM[0]) & (spacing <= SPACING_MM[1]) & (heights[b] > LIKE_SPOTS * heights[a])
    return (spots[a] + halves)[keep], halves[keep]


# A guess is a row of a centre and two steps. Each spot or pair gets several, of which only the best is kept.


def _on_lone_pips(spots: Image) -> Image:
    return np.stack(np.broadcast_arrays(spots[:, None], _LONE_STEPS, 1j * _LONE_STEPS), 2)


def _on_diagonals(middles: Image, halves: Image) -> Image:
    return _between(middles[:, None], halves[:, None], halves[:, None] * 1j)


def _on_crosses(middles: Image, halves: Image) -> Image:
    a, b = np.triu_indices(len(middles), 1)
    one, other = halves[a], halves[b]
    meet = np.abs(middles[a] - middles[b]) < OFF_CENTRE * (np.abs(one) + np.abs(other)) / 2
    return _between((middles[a] + middles[b])[meet, None] / 2, one[meet, None], other[meet, None])


def _widened(crosses: Image) -> Image:
    """The faces on which these would be the corners of a narrow six, lying either way."""
    return np.asarray(np.concatenate([crosses, crosses[..., [0, 2, 1]]]) / (1, NARROW_SIX, 1))


def _squeeze(row: Any, column: Any) -> Any:
    """1 less the ratio of width to length, for two steps or for arrays of them."""
    one, other = abs(row + 1j * column), abs(row - 1j * column)
    return 2 * np.minimum(one, other) / (one + other)


def _between(centre: Image, corner: Image, next_corner: Image) -> Image:
    return np.stack(np.broadcast_arrays(centre, (corner - next_corner) / 2, (corner + next_corner) / 2), 2)


@cache
def _grid() -> Image:
    """Where a face is sampled, in spacings from its centre."""
    axis = np.linspace(-FACE_REACH, FACE_REACH, _SAMPLES)
    grid = (axis[None] + 1j * axis[:, None]).ravel()
    return np.asarray(grid[np.abs(grid) < FACE_REACH * 1.25])


@cache
def _patterns(layouts: _Layouts) -> tuple[Image, Image]:
    """Each layout with each size of pip, as unit vectors over the grid, and the lengths that they had."""
    reach = [np.abs(_grid()[:, None] - np.array(layout)).min(1) for layout in layouts]
    pips = np.array([_inked(far, radius) for far in reach for radius in PIP_RADII], np.float32)
    pips -= pips.mean(1, keepdims=True)
    lengths = np.linalg.norm(pips, axis=1)
    return pips / lengths[:, None], lengths


def _fitted(smooth: Image, guesses: Image, layouts: _Layouts) -> list[Face]:
    guesses = guesses[_squeeze(guesses[:, 0, 1], guesses[:, 0, 2]) <= MOST_SQUEEZE]
    if not guesses.size:
        return []
    grid, (patterns, lengths) = _grid(), _patterns(layouts)
    at = guesses.reshape(-1, 3).astype(np.complex64) @ np.array([grid * 0 + 1, grid.real, grid.imag], np.complex64)
    samples = np.ascontiguousarray(_sample(smooth, at).transpose(0, 2, 1))
    samples -= samples.mean(2, keepdims=True)
    explained = ((samples.reshape(-1, len(grid)) @ patterns.T) ** 2).reshape(len(at), 3, -1).sum(1)
    fits = (explained / (np.einsum("ijk,ijk->i", samples, samples)[:, None] + 1)).reshape(len(guesses), -1)
    faces = []
    for n in np.flatnonzero(fits.max(1) >= FAIR_FIT):
        best = int(fits[n].argmax())
        guess, pattern = divmod(best, len(patterns))
        layout, radius = layouts[pattern // len(PIP_RADII)], PIP_RADII[pattern % len(PIP_RADII)]
        centre, row, column = (complex(point) / PER_MM for point in guesses[n, guess])
        size = 2 * (abs(row) + abs(column))
        if len(layout) == 1:  # only the pip tells the size, and a smaller face always fits too
            size *= max(1, radius / PIP_RADII[1])
        spots = _points([centre + row * pip.real + column * pip.imag for pip in layout])
        contrast = math.sqrt(explained.reshape(fits.shape)[n, best]) / lengths[pattern]
        uneven = _unevenness(samples[n * guesses.shape[1] + guess], layout, radius)
        faces.append(Face(spots, _points([row, column]), size, float(fits[n, best]), float(contrast), uneven))
    return faces


@cache
def _each_pip(layout: tuple[complex, ...], radius: float) -> Image:
    """Weights over the grid that give each pip's colour less the face's."""
    pips = np.array([_inked(np.abs(_grid() - pip), radius) for pip in layout])
    face = 1 - pips.max(0)
    return np.asarray((pips / pips.sum(1, keepdims=True) - face / face.sum()).T)


def _unevenness(colours: Image, layout: tuple[complex, ...], radius: float) -> float:
    pips = colours @ _each_pip(layout, radius)
    strengths = (pips.sum(1) @ pips).tolist()
    return float(min(1, 1 - min(strengths) * len(layout) / sum(strengths)))


def _inked(reach: Image, radius: float) -> Image:
    """A pip, with an edge as soft as the smoothed picture's."""
    return np.asarray(1 / (1 + np.exp((reach - radius) / 0.08)))


def _points(numbers: list[complex]) -> Points:
    return np.array([(number.real, number.imag) for number in numbers])
