"""The board: circles, the links between them, and each colour's way across."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
# A direction is an index into COMPASS, so a quarter turn to the right adds 2.
OFFSETS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
DIRECTIONS = tuple(range(8))


def circle_at(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


def place_of(circle: str) -> tuple[int, int]:
    """Column and row, counted from 0 at the bottom left."""
    return ord(circle[0]) - ord("a"), int(circle[1:]) - 1


@dataclass(frozen=True)
class Board:
    name: str
    columns: int
    rows: int
    circles: frozenset[str]
    safe: frozenset[str]
    cut: frozenset[frozenset[str]]
    start: Mapping[str, str]
    end: Mapping[str, str]
    facing: Mapping[str, int]
    source: str = field(compare=False, repr=False)  # the file's text, which a match record keeps

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def neighbour(self, circle: str, direction: int) -> str | None:
        """The circle that a link leads to."""
        (column, row), (right, up) = place_of(circle), OFFSETS[direction]
        other = circle_at(column + right, row + up)
        return other if other in self.circles and frozenset((circle, other)) not in self.cut else None

    @cached_property
    def links(self) -> list[tuple[str, str]]:
        return [(a, b) for a in sorted(self.circles) for way in DIRECTIONS[:4] if (b := self.neighbour(a, way))]

    def clockwise(self, colours: Iterable[str]) -> list[str]:
        def bearing(colour: str) -> float:
            column, row = place_of(self.start[colour])
            return math.atan2(column - (self.columns - 1) / 2, row - (self.rows - 1) / 2)

        return sorted(colours, key=bearing)

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for two files that describe the same board. Printed mats carry it: it must never change."""
        homes = [f"{c}:{self.start[c]}:{self.end[c]}:{self.facing[c]}" for c in sorted(self.start)]
        parts = [sorted(self.circles), sorted(self.safe), ["-".join(link) for link in self.links], homes]
        return hashlib.sha256("/".join(",".join(part) for part in parts).encode()).digest()

    # The search for endings holds a set of circles as the bits of one integer.

    @cached_property
    def bit(self) -> dict[str, int]:
        return {circle: 1 << place_of(circle)[1] * self.columns + place_of(circle)[0] for circle in self.circles}

    def mask(self, circles: Iterable[str]) -> int:
        return sum({self.bit[circle] for circle in circles})

    def names(self, mask: int) -> Iterator[str]:
        while mask:
            yield self._name[lowest := mask & -mask]
            mask ^= lowest

    @cached_property
    def _name(self) -> dict[int, str]:
        return {bit: circle for circle, bit in self.bit.items()}

    @cached_property
    def shifts(self) -> list[tuple[int, int]]:
        """For each direction, the circles that have a link that way, and how far it moves their bits."""
        linked = [self.mask(c for c in self.circles if self.neighbour(c, way)) for way in DIRECTIONS]
        return [(mask, up * self.columns + right) for mask, (right, up) in zip(linked, OFFSETS, strict=True)]

    def follow(self, mask: int, directions: Iterable[int]) -> int:
        """Every circle one link away from those in `mask`, in any of the directions."""
        return follow(self.shifts, mask, directions)


def follow(shifts: list[tuple[int, int]], mask: int, directions: Iterable[int]) -> int:
    reached = 0
    for direction in directions:
        linked, shift = shifts[direction]
        reached |= (mask & linked) << shift if shift > 0 else (mask & linked) >> -shift
    return reached
