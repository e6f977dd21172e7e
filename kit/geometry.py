"""Places on a mat, in millimetres from its top left. Prints are stored data: these numbers are format 1."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2

from kit.pen import WHITE, Pen, Point, Size

Box = tuple[float, float, float, float]  # left, top, right, bottom

MAT_MM: Size = (594, 420)
EDGE_MM = 5  # left blank, for printers that cannot reach the edge
MARKER_MM = 20
MARKER_DICTIONARY = cv2.aruco.DICT_4X4_250
# Each place has four marker ids. The one that is printed gives two bits of the board's fingerprint.
IDS_PER_PLACE = 4
GAME_IDS = (range(108), range(108, 188))  # each game's markers; those from 188 up are free


@dataclass(frozen=True)
class Marker:
    id: int
    x: float
    y: float

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left, as the detector reports them."""
        half = MARKER_MM / 2
        return [(self.x + dx * half, self.y + dy * half) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    @property
    def modules(self) -> list[list[int]]:
        picture = cv2.aruco.getPredefinedDictionary(MARKER_DICTIONARY).generateImageMarker(self.id, 6)
        return [[int(value == 0) for value in row] for row in picture.tolist()]


def markers(places: list[Point], first_id: int, fingerprint: bytes) -> tuple[Marker, ...]:
    return tuple(
        Marker(first_id + n * IDS_PER_PLACE + fingerprint[n] % IDS_PER_PLACE, *place) for n, place in enumerate(places)
    )


def draw_markers(pen: Pen, markers: Iterable[Marker]) -> None:
    for marker in markers:
        pen.box(marker.x, marker.y, MARKER_MM + 6, MARKER_MM + 6, WHITE, round=2)
        pen.modules(marker.x, marker.y, MARKER_MM, marker.modules)
