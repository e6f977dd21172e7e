"""Where a thing lies on a simulated table."""

from dataclasses import dataclass
from random import Random

from kit.pen import Point


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    degrees: float


def near(rng: Random, point: Point, mm: float, degrees: float) -> Spot:
    """Nothing is ever put down quite straight."""
    jitter = rng.triangular
    return Spot(point[0] + jitter(-mm, mm), point[1] + jitter(-mm, mm), jitter(-degrees, degrees))
