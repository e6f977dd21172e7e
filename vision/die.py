"""Counts the pips on a die's top face, in a picture flattened to the table.

There the top face is a true square with round pips, and the side faces are squeezed. Every pair of spots is tried as a
face's opposite corners, and every spot as a lone pip; the face that fits best wins.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from vision.images import Image, Points, disc

PER_MM = 4
SPACING_MM = (2.6, 7.0)  # between rows of pips, on dice of 10 to 25 mm
PIP_RADIUS = 0.36  # in spacings
FACE_REACH = 1.6  # in spacings from the centre: short of the rounded edge
FAINTEST_SPOT = 5  # grey levels after the band-pass
MOST_SPOTS = 18  # three faces show at most 15 pips
GOOD_FIT = 0.6  # the share of a face's variation that its pips must explain
CLEAR_LEAD = 0.06  # over any other count
FAR_SIDE_BONUS = 0.02  # for each millimetre that a face lies further from the camera, at a lean of 1

_SAMPLES = 17
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_FACES = [
    [(0, 0)],
    _CORNERS[:2],
    [*_CORNERS[:2], (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
    [*_CORNERS, (0, -1), (0, 1)],
]


@dataclass(frozen=True, eq=False)
class Face:
    spots: Points  # the pips, in millimetres from the picture's top left
    size: float
    fit: float

    @property
    def pips(self) -> int:
        return len(self.spots)

    @property
    def centre(self) -> Points:
        return np.asarray(self.spots.mean(0))

    def is_part_of(self, other: "Face") -> bool:
        """A row of a six looks like a small three, and any pip like a one."""
        if other.pips <= self.pips or other.fit < self.fit - CLEAR_LEAD:
            return False
        return bool(np.linalg.norm(self.spots[:, None] - other.spots, axis=2).min(1).max() < other.size / 8)


def top_face(picture: Image, where: Image, lean: Points) -> Face | None:
    """The top face of the one die in the mask `where`, or None if that is not certain."""
    faces = _faces(picture, _spots(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), where))
    faces = [face for face in faces if not any(face.is_part_of(other) for other in faces)]
    if not faces:
        return None

    def merit(face: Face) -> float:
        return face.fit + FAR_SIDE_BONUS * float(face.centre @ lean)

    best = max(faces, key=merit)
    for other in faces:
        second_die = np.linalg.norm(other.centre - best.centre) > 1.3 * best.size and other.fit > best.fit - 0.15
        if second_die or (other.pips != best.pips and merit(other) > merit(best) - CLEAR_LEAD):
            return None
    return best


def _spots(grey: Image, where: Image) -> list[tuple[complex, bool]]:
    """The strongest round spots, and whether each is light."""
    fine, coarse = (cv2.GaussianBlur(grey.astype(np.float32), (0, 0), mm * PER_MM) for mm in (0.8, 1.5))
    spots = []
    for light, height in ((True, fine - coarse), (False, coarse - fine)):
        peaks = (height == cv2.dilate(height, disc(2.2 * PER_MM))) & (height > FAINTEST_SPOT) & (where > 0)
        ys, xs = np.nonzero(peaks)
        spots += [(complex(xs[n], ys[n]), light) for n in np.argsort(-height[ys, xs])[:MOST_SPOTS]]
    return spots


@cache
def _patterns() -> tuple[Image, Image]:
    """Where a face is sampled, as complex numbers, and each face's pips there, as unit vectors."""
    axis = np.linspace(-FACE_REACH, FACE_REACH, _SAMPLES)
    grid = (axis[None] + 1j * axis[:, None]).ravel()
    grid = grid[np.abs(grid) < FACE_REACH * 1.25]
    reach = np.array([np.min([np.abs(grid - complex(*pip)) for pip in face], axis=0) for face in _FACES])
    pips = 1 / (1 + np.exp((reach - PIP_RADIUS) / 0.08))
    pips -= pips.mean(1, keepdims=True)
    return grid, pips / np.linalg.norm(pips, axis=1, keepdims=True)


def _faces(picture: Image, spots: list[tuple[complex, bool]]) -> list[Face]:
    # A guess is a centre and one step along a row of pips.
    least, most = (mm * PER_MM for mm in SPACING_MM)
    pairs = [((a + b) / 2, (b - a) / (2 + 2j)) for (a, p), (b, q) in combinations(spots, 2) if p == q]
    guesses = [(centre, step) for centre, step in pairs if least <= abs(step) <= most]
    paired = len(guesses)
    steps = [size * np.exp(1j * np.pi * turn / 8) for size in np.geomspace(least * 1.2, most, 5) for turn in range(4)]
    guesses += [(centre, step) for centre, _ in spots for step in steps]
    if not guesses:
        return []
    grid, patterns = _patterns()
    at = np.array([centre + step * grid for centre, step in guesses], np.complex64)
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.3 * PER_MM).astype(np.float32)
    samples = cv2.remap(smooth, at.real.copy(), at.imag.copy(), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    samples -= samples.mean(1, keepdims=True)
    fits = ((patterns @ samples) ** 2).sum(2) / ((samples**2).sum((1, 2))[:, None] + 1)
    fits[:paired, 0] = fits[paired:, 1:] = 0
    faces = []
    for n in np.nonzero(fits.max(1) >= GOOD_FIT)[0]:
        centre, step = guesses[n]
        pips = np.array([centre + step * complex(*pip) for pip in _FACES[fits[n].argmax()]]) / PER_MM
        faces.append(Face(np.stack([pips.real, pips.imag], 1), 4 * abs(step) / PER_MM, float(fits[n].max())))
    return faces
