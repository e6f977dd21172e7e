"""Where a thing lies on a simulated table."""

from dataclasses import dataclass
from random import Random

from kit.pen import Point, Size

Disc = tuple[float, float, float]  # x, y and radius


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    degrees: float


def discs_under(middle: Point, size: Size) -> list[Disc]:
    """Two that cover an upright card, give or take its corners."""
    return [(middle[0], middle[1] + side * size[1] / 5, size[0] * 0.7) for side in (-1, 1)]


def near(rng: Random, point: Point, mm: float, degrees: float) -> Spot:
    """Nothing is ever put down quite straight."""
    jitter = rng.triangular
    return Spot(point[0] + jitter(-mm, mm), point[1] + jitter(-mm, mm), jitter(-degrees, degrees))
