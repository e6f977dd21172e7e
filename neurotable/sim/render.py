"""Films a simulated table: a printed mat, what lies on it and a hand, seen in perspective."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import cv2
import numpy as np

from kit.geometry import MAT_MM
from kit.pen import Point
from neurotable.sim.spot import Spot
from vision.images import Image, Points

Colour = tuple[int, int, int]  # blue, green, red
Hand = tuple[Point, float, str]  # where the fingertips are, the way to the shoulder in degrees, and whose it is
Things = TypeVar("Things")

PER_MM = 3
PIECE_PER_MM = PER_MM * 1.5
WOOD: Colour = (112, 152, 192)
SKIN: Colour = (135, 165, 220)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
ROUND = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 20, endpoint=False)])


@dataclass(frozen=True)
class Room:
    size: tuple[int, int] = (1600, 1000)
    height: float = 660  # of the lens, in millimetres
    tilt: float = 7  # degrees
    turn: float = 1.5
    light: tuple[float, float, float] = (0.95, 0.99, 1.02)  # blue, green, red
    noise: float = 2


def placed(shape: Points, spot: Spot) -> Points:
    cos, sin = np.cos(np.radians(spot.degrees)), np.sin(np.radians(spot.degrees))
    return np.asarray(shape @ np.array([[cos, sin], [-sin, cos]]) + (spot.x, spot.y))


class Stage(ABC, Generic[Things]):
    def __init__(self, mat: Image, sleeves: Mapping[str, Colour], room: Room, seed: int) -> None:
        """`mat` is drawn at PER_MM."""
        self._sleeves = sleeves
        self._room, self._rng = room, np.random.default_rng(seed)
        w, h = room.size
        self._axes = cv2.Rodrigues(np.radians([0, 0, room.turn]))[0] @ cv2.Rodrigues(np.radians([room.tilt, 0, 0]))[0]
        self._eye = np.array([MAT_MM[0] / 2, MAT_MM[1] / 2, 0]) - self._axes[2] * room.height
        self._focal = 0.88 * room.height * min(w / MAT_MM[0], h / MAT_MM[1])
        grain = cv2.resize(self._rng.normal(1, 0.04, (120, 6)), room.size)
        self._ground = (grain[..., None] * WOOD).astype(np.uint8)
        self._paste(self._ground, cv2.cvtColor(mat, cv2.COLOR_BGR2BGRA), PER_MM, Spot(MAT_MM[0] / 2, MAT_MM[1] / 2, 0))
        falloff = np.linspace(1, 0.88, w, dtype=np.float32)[None, :, None]
        self._light = np.repeat(falloff * np.array(room.light, np.float32), h, 0)
        self._noise = np.rint(self._rng.standard_normal((h + 32, w, 3), np.float32) * room.noise).astype(np.int8)

    @abstractmethod
    def _draw(self, image: Image, table: Things) -> None:
        """Adds all that lies on the mat."""

    @abstractmethod
    def shoulder(self, table: Things, player: str) -> float:
        """The way to where a player sits, in degrees."""

    def still(self, table: Things) -> Image:
        """The table with no hand over it, and before the sensor's noise."""
        image = self._ground.copy()
        self._draw(image, table)
        return cv2.multiply(cv2.GaussianBlur(image, (3, 3), 0.6), self._light, dtype=cv2.CV_8U)

    def frame(self, still: Image, hand: Hand | None = None) -> Image:
        image = still
        if hand:
            image, spot = still.copy(), Spot(*hand[0], hand[1])
            limbs = [((0, y), (60, y * 0.8), 6.5, SKIN) for y in (-21, -7, 7, 21)]
            limbs += [((35, 44), (85, 22), 8, SKIN), ((70, 0), (100, 0), 30, SKIN), ((100, 0), (170, 0), 21, SKIN)]
            for a, b, radius, colour in [*limbs, ((180, 0), (700, 0), 33, self._sleeves[hand[2]])]:
                outline = np.vstack([ROUND * radius + a, ROUND * radius + b])
                lit = np.array(colour) * self._room.light
                self._fill(image, self._project(placed(outline, spot), 50), tuple(lit))
        row = self._rng.integers(32)
        return cv2.add(image, self._noise[row : row + len(image)], dtype=cv2.CV_8U)

    def _project(self, points: Points, height: float = 0) -> Points:
        seen = (np.c_[points, np.full(len(points), -height)] - self._eye) @ self._axes.T
        return np.asarray(seen[:, :2] / seen[:, 2:] * self._focal + np.array(self._room.size) / 2)

    def _paste(self, image: Image, art: Image, per_mm: float, spot: Spot) -> None:
        size = np.array(art.shape[1::-1])
        corners = self._project(placed(SQUARE * size / per_mm / 2, spot)).astype(np.float32)
        x, y, w, h = cv2.boundingRect(corners)
        area = image[max(y, 0) : y + h, max(x, 0) : x + w]
        own = ((SQUARE + 1) / 2 * size - 0.5).astype(np.float32)
        warp = cv2.getPerspectiveTransform(own, corners - np.array([max(x, 0), max(y, 0)], np.float32))
        seen = cv2.warpPerspective(cv2.GaussianBlur(art, (3, 3), 0.6), warp, area.shape[1::-1])
        cover = seen[..., 3:].astype(np.float32) / 255
        area[:] = area * (1 - cover) + (seen[..., :3] * np.float32(0.86) + 26) * cover  # ink is never quite black

    def _solid(self, image: Image, outline: Points, low: float, high: float, colour: Colour) -> None:
        top = self._project(outline, high)
        self._fill(image, np.vstack([self._project(outline, low), top]), tuple(0.75 * value for value in colour))
        self._fill(image, top, tuple(value * (0.92 if low == 0 else 1) for value in colour))

    @staticmethod
    def _fill(image: Image, points: Points, colour: tuple[float, ...]) -> None:
        hull = cv2.convexHull(np.rint(points * 16).astype(np.int32))
        cv2.fillConvexPoly(image, hull, colour, cv2.LINE_AA, 4)
