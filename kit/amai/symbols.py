"""A symbol for each kind of card, each theme and each place. Each is about the origin, and 16 mm across."""

import math
from collections.abc import Callable
from typing import NamedTuple

from engine.amai.rules.cards import EVENT
from engine.amai.sighting import DISCARDS_PLACE, LOST_PLACE
from kit.amai.colours import SUN, paled
from kit.pen import INK, WHITE, Pen, Point, arc, star


class Inks(NamedTuple):
    body: str
    accent: str = SUN
    line: str = INK


def symbol(pen: Pen, name: str, inks: Inks) -> None:
    _SYMBOLS[name](pen, inks)


def bright(colour: str) -> Inks:
    return Inks(paled(colour, 0.55))


def face(pen: Pen, x: float, y: float, line: str, scale: float = 1) -> None:
    with pen.at(x, y, scale=scale):
        for side in (-1, 1):
            pen.circle(side * 2, -0.8, 0.65, line)
        pen.line(arc(0, 0, 1.7, 30, 150), line, 0.5)


def _sound(pen: Pen, inks: Inks) -> None:
    pen.shape([(-7.5, -2.8), (-4, -2.8), (1, -6.8), (1, 6.8), (-4, 2.8), (-7.5, 2.8)], inks.body, inks.line)
    pen.box(-5.9, 0, 3.2, 5.6, inks.accent, inks.line)
    for radius in (3, 5, 7):
        pen.line(arc(0.8, 0, radius, -40, 40), inks.line, 0.8)


def _graphics(pen: Pen, inks: Inks) -> None:
    for x in (-1, 0, 1):
        pen.line([(x * 3.8, -3), (x * 5.4, -6.6 + abs(x) * 1.2)], inks.line, 0.8)
    pen.shape(arc(0, 5.5, 9.3, 212, 328) + arc(0, -4.3, 9.3, 32, 148), WHITE, inks.line)
    pen.circle(0, 0.6, 3.7, inks.body, inks.line)
    pen.circle(0, 0.6, 1.7, inks.line)
    pen.circle(1.1, -0.5, 0.8, WHITE)


def _language(pen: Pen, inks: Inks) -> None:
    corners = [(4.8, 1, 0), (-4.8, 1, 90), (-4.8, -3.6, 180), (4.8, -3.6, 270)]
    first, *rest = (arc(x, y, 2.6, start, start + 90) for x, y, start in corners)
    tail: list[Point] = [(0.5, 3.6), (-4.2, 7.2), (-3.4, 3.6)]
    pen.shape([*first, *tail, *(point for corner in rest for point in corner)], inks.body, inks.line)
    pen.text(0, -1.3, "abc", 6.6, inks.line)


def _robotics(pen: Pen, inks: Inks) -> None:
    arm: list[Point] = [(-3, 5), (-5, -3), (2, -3.8)]
    pen.line(arm, inks.line, 3.4)
    pen.line(arm, inks.body, 2.2)
    pen.line(arc(5.2, -3.8, 2.8, 45, 315), inks.line, 1.2)
    pen.box(-2.4, 5.8, 9, 2.8, inks.body, inks.line, round=1)
    pen.circle(-5, -3, 2.1, inks.accent, inks.line)


def _machine_learning(pen: Pen, inks: Inks) -> None:
    layers: list[list[Point]] = [[(-6, -3), (-6, 3)], [(0, -5.6), (0, 0), (0, 5.6)], [(6, -3), (6, 3)]]
    for middle in layers[1]:
        for outer in layers[0] + layers[2]:
            pen.line([middle, outer], inks.line, 0.4)
    for n, layer in enumerate(layers):
        for node in layer:
            pen.circle(*node, 1.9, inks.accent if n == 1 else inks.body, inks.line)


def _data(pen: Pen, inks: Inks) -> None:
    def rim(y: float) -> list[Point]:
        return [(x, y + down * 0.35) for x, down in arc(0, 0, 6, 0, 180)]

    pen.shape([(6, -5), *rim(5), (-6, -5)], inks.body, inks.line)
    pen.line(rim(2.4), inks.line, 0.5)
    pen.oval(0, -5, 6, 2.1, inks.accent, inks.line)
    face(pen, 0, 0.4, inks.line)


def _independent(pen: Pen, inks: Inks) -> None:
    with pen.at(0, 0, 40):
        pen.shape([(-1.8, 4.5), (0, 8.6), (1.8, 4.5)], inks.accent, inks.line, 0.5)
        for side in (-1, 1):
            pen.shape([(side * 2.8, 0), (side * 5.6, 5.6), (side * 2, 4)], inks.accent, inks.line, 0.5)
        pen.shape(arc(-7.6, -0.2, 11.2, -47, 25) + arc(7.6, -0.2, 11.2, 155, 227), inks.body, inks.line)
        pen.circle(0, -1.8, 1.7, WHITE, inks.line, 0.5)


def _self_learning(pen: Pen, inks: Inks) -> None:
    pen.box(0, 5.6, 4.4, 3.6, inks.body, inks.line, round=1)
    pen.shape([*arc(0, -1.2, 4.6, 130, 410), (2.2, 4.2), (-2.2, 4.2)], inks.accent, inks.line)
    for degrees in range(-100, 101, 50):
        with pen.at(0, -1.2, degrees):
            pen.line([(0, -5.9), (0, -7.1)], inks.line, 0.7)
    face(pen, 0, -1, inks.line, 0.9)


def _legal(pen: Pen, inks: Inks) -> None:
    pen.line([(0, -6), (0, 6)], inks.line, 0.9)
    pen.line([(-5, -4.4), (5, -4.4)], inks.line, 0.9)
    for x in (-5, 5):
        pen.line([(x - 2.7, 1), (x, -4.4), (x + 2.7, 1)], inks.line, 0.4)
        pen.shape(arc(x, 1, 2.8, 0, 180), inks.accent, inks.line, 0.5)
    pen.box(0, 6.2, 7, 1.9, inks.body, inks.line, 0.5, round=0.8)
    pen.circle(0, -5.4, 1.4, inks.body, inks.line, 0.5)


def _ethical(pen: Pen, inks: Inks) -> None:
    pen.shape([*arc(-3.4, -2.2, 4, 135, 328), *arc(3.4, -2.2, 4, 212, 405), (0, 7)], inks.body, inks.line)
    face(pen, 0, 0, inks.line)


def _robust(pen: Pen, inks: Inks) -> None:
    sides = arc(-1.5, -0.4, 7.8, 0, 79) + arc(1.5, -0.4, 7.8, 101, 180)
    pen.shape([(0, -7.2), (6.3, -5), *sides, (-6.3, -5)], inks.body, inks.line)
    for colour, width in ((inks.line, 2.4), (inks.accent, 1.4)):
        pen.line([(-2.8, 0), (-0.7, 2.3), (3, -2.4)], colour, width)


def _event(pen: Pen, inks: Inks) -> None:
    pen.shape([(2.8, -7.6), (-5, 1.4), (-0.6, 1.4), (-2.8, 7.6), (5, -1.8), (0.6, -1.8)], inks.accent, inks.line)


def _discards(pen: Pen, inks: Inks) -> None:
    pen.box(0, -6, 4, 2.4, None, inks.line, round=0.8)
    pen.shape([(-5, -4), (5, -4), (4, 7), (-4, 7)], inks.body, inks.line)
    pen.box(0, -4.4, 12, 1.8, inks.accent, inks.line, round=0.8)
    face(pen, 0, 1.4, inks.line, 0.9)


def _lost(pen: Pen, inks: Inks) -> None:
    pen.line([(0, 3), (-1, 5), (1, 6.4), (0, 8)], inks.line, 0.4)
    pen.shape([(0, 2.4), (-1, 4), (1, 4)], inks.accent, inks.line, 0.4)
    pen.oval(0, -2.4, 4.6, 5.4, inks.body, inks.line)
    face(pen, 0, -2.2, inks.line, 0.9)


def _health(pen: Pen, inks: Inks) -> None:
    with pen.at(0, 0, -40):
        pen.box(0, 0, 17, 6.6, inks.body, inks.line, round=3.2)
        pen.box(0, 0, 6.4, 6.6, inks.accent, inks.line)
        for x in (-5.6, 5.6):
            for y in (-1.1, 1.1):
                pen.circle(x, y, 0.45, inks.line)


def _mobility(pen: Pen, inks: Inks) -> None:
    pen.box(0, -0.6, 14.5, 9, inks.body, inks.line, round=2)
    for x in (-4.2, 0, 4.2):
        pen.box(x, -2, 3, 3, WHITE, inks.line, 0.4, round=0.5)
    for x in (-3.8, 3.8):
        pen.circle(x, 4, 1.9, inks.accent, inks.line)


def _work(pen: Pen, inks: Inks) -> None:
    teeth = [(7.4 if n % 4 < 2 else 5.4, math.tau * n / 32) for n in range(32)]
    pen.shape([(r * math.cos(angle), r * math.sin(angle)) for r, angle in teeth], inks.body, inks.line)
    pen.circle(0, 0, 2.4, inks.accent, inks.line)


def _climate(pen: Pen, inks: Inks) -> None:
    with pen.at(0, 0, 40):
        pen.shape(arc(-2.6, -1, 7.3, -69, 69) + arc(2.6, -1, 7.3, 111, 249), inks.body, inks.line)
        pen.line([(0, -4), (0, 8)], inks.line)
        for y in (-0.5, 2.5):
            pen.line([(-2.3, y - 2), (0, y), (2.3, y - 2)], inks.line, 0.45)
    pen.shape(star(-5, -5, 2.2), inks.accent, inks.line, 0.4)


_SYMBOLS: dict[str, Callable[[Pen, Inks], None]] = {
    "Sound": _sound,
    "Graphics": _graphics,
    "Language": _language,
    "Robotics": _robotics,
    "Machine Learning": _machine_learning,
    "Data": _data,
    "Independent": _independent,
    "Self-learning": _self_learning,
    "Legal": _legal,
    "Ethical": _ethical,
    "Robust": _robust,
    EVENT: _event,
    DISCARDS_PLACE: _discards,
    LOST_PLACE: _lost,
    "Health": _health,
    "Mobility": _mobility,
    "Work": _work,
    "Climate": _climate,
}
