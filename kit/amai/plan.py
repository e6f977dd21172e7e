"""The one description of the bench and its cards, which the prints, sight and the simulated bench share."""

import math
from collections.abc import Mapping

from engine.amai.rules.cards import SHEET, SPECIALISATIONS, SYSTEM, Card
from engine.amai.sighting import (
    CONDITIONS_PLACE,
    DISCARDS_PLACE,
    EVENT_PLACE,
    LOST_PLACE,
    PLACES,
    SHEET_PLACE,
    SYSTEM_PLACE,
    Sighting,
)
from kit.geometry import GAME_IDS, Box, markers
from kit.pen import Point, Size

SMALL_MM: Size = (44, 68)  # fits Mini Euro sleeves
LARGE_MM: Size = (88, 126)
SMALL_CODE_DOWN_MM, LARGE_CODE_DOWN_MM = 12.6, 39  # from a card's centre to its QR code's

PLAYING_AREA: Box = (30, 30, 564, 390)
ROW_MM = 72
_ROWS = [66 + n * ROW_MM for n in range(5)]
_LANE, _SIDE = (181, 230, 279, 328, 377), (438, 487, 536)
UPPER_FIRST = 0.2  # each millimetre down counts as so much to the right, so that two rows keep one order
LANES_LEFT, LANES_RIGHT = 130, 407.5

SLOTS: dict[str, tuple[Point, ...]] = {
    SHEET_PLACE: ((80, 120),),
    SYSTEM_PLACE: ((80, 300),),
    **{lane: tuple((x, y) for x in _LANE) for lane, y in zip(SPECIALISATIONS, _ROWS, strict=True)},
    CONDITIONS_PLACE: tuple((x, _ROWS[0]) for x in _SIDE),
    DISCARDS_PLACE: tuple((x, y) for y in _ROWS[1:3] for x in _SIDE),
    LOST_PLACE: tuple((x, _ROWS[3]) for x in _SIDE),
    EVENT_PLACE: tuple((x, _ROWS[4]) for x in _SIDE),
}


def _area(left: float, right: float, place: str) -> Box:
    return left, SLOTS[place][0][1] - ROW_MM / 2, right, SLOTS[place][-1][1] + ROW_MM / 2


# Together they fill the playing area.
AREAS: dict[str, Box] = {
    SHEET_PLACE: (30, 30, LANES_LEFT, 210),
    SYSTEM_PLACE: (30, 210, LANES_LEFT, 390),
    **{lane: _area(LANES_LEFT, LANES_RIGHT, lane) for lane in SPECIALISATIONS},
    **{p: _area(LANES_RIGHT, 564, p) for p in (CONDITIONS_PLACE, DISCARDS_PLACE, LOST_PLACE, EVENT_PLACE)},
}

# Seams run between markers, and between slots where the paper allows.
CUTS_X, CUTS_Y = (156, 303.5, 462.5), (210,)

_MARKER_PLACES: list[Point] = [
    *((x, y) for y in (18, 402) for x in (18, 120, 270, 380, 490, 576)),
    *((x, y) for x in (18, 576) for y in (95, 172, 248, 325)),
]
MARKERS = markers(_MARKER_PLACES, GAME_IDS[1].start, bytes(len(_MARKER_PLACES)))


def is_large(card: Card) -> bool:
    return card.kind in (SHEET, SYSTEM)


def size_of(card: Card) -> Size:
    return LARGE_MM if is_large(card) else SMALL_MM


def code_down(card: Card) -> float:
    return LARGE_CODE_DOWN_MM if is_large(card) else SMALL_CODE_DOWN_MM


def distance(box: Box, x: float, y: float) -> float:
    """Nought inside it."""
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def place_at(x: float, y: float) -> str:
    """The place in which a point lies, or else the nearest."""
    return min(AREAS, key=lambda place: distance(AREAS[place], x, y))


def sighting_of(middles: Mapping[Card, Point]) -> Sighting:
    """Sheets come first, from left to right whatever their places: a row of them gives the order of play."""

    def order(card: Card) -> tuple[int, float]:
        x, y = middles[card]
        return (-1, x) if card.kind == SHEET else (PLACES.index(place_at(x, y)), x + y * UPPER_FIRST)

    return Sighting(tuple((place_at(*middles[card]), card) for card in sorted(middles, key=order)))
