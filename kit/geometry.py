"""Places on a mat, in millimetres from its top left. Prints are stored data: these numbers are format 1."""

from dataclasses import dataclass

import cv2

from kit.pen import Point, Size

MAT_MM: Size = (594, 420)
MARKER_MM = 20
MARKER_DICTIONARY = cv2.aruco.DICT_4X4_250
# Each place has four marker ids. The one that is printed gives two bits of the board's fingerprint.
IDS_PER_PLACE = 4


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
