"""The players' mascots, and a robot that has a part for each of its Specialisations."""

from collections.abc import Collection

from kit.amai.colours import PLAYER_COLOURS, SKY, SUN, paled
from kit.amai.symbols import face
from kit.pen import INK, WHITE, Pen, arc


def mascot(pen: Pen, player: str) -> None:
    """A head 18 mm wide and 20 high, of the player's own shape."""
    paint = PLAYER_COLOURS[player]
    pen.line([(0, -4), (0, -8.6)], INK, 0.7)
    pen.circle(0, -8.8, 1.3, SKY, INK, 0.5)
    if player == "red":
        pen.box(0, 2, 15, 15, paint, INK, round=1.2)
    elif player == "green":
        pen.shape([*arc(0, 2, 7.8, 180, 360), (7.8, 9.5), (-7.8, 9.5)], paint, INK)
    elif player == "turquoise":
        pen.circle(0, 2, 8, paint, INK)
    elif player == "purple":
        pen.shape([(-4.5, -5.6), (4.5, -5.6), (8.8, 2), (4.5, 9.6), (-4.5, 9.6), (-8.8, 2)], paint, INK)
    else:
        pen.shape([(0, -6.8), (9.4, 9.5), (-9.4, 9.5)], paint, INK)
    y = 5 if player == "yellow" else 2.6
    pen.box(0, y, 8.6, 6, WHITE, INK, 0.45, round=2.6)
    face(pen, 0, y - 0.1, INK)


def robot(pen: Pen, skills: Collection[str], colour: str) -> None:
    """22 mm wide and 34 high."""
    body = paled(colour, 0.55)
    for side in (-1, 1):
        pen.line([(side * 2.6, 11), (side * 2.6, 15)], INK, 1)
        pen.box(side * 3.4, 15.6, 4.6, 2, SUN, INK, 0.5, round=1)
        if "Robotics" in skills:
            pen.line([(side * 5, 7), (side * 8.6, 8.4), (side * 9, 5.4)], INK, 1)
            pen.line(arc(side * 9, 3.6, 1.7, -40, 220), INK, 0.8)
        if "Sound" in skills:
            pen.oval(side * 7.6, -4, 2, 3.4, SUN, INK, 0.5)
            pen.line(arc(side * 7, -4, 3.9, 90 - side * 90 - 35, 90 - side * 90 + 35), INK, 0.45)
    if "Machine Learning" in skills:
        for x, y in ((-4.6, -13), (0, -15.4), (4.6, -13)):
            pen.line([(x / 2, -9), (x, y), (0, -15.4)], INK, 0.5)
        for x, y in ((-4.6, -13), (0, -15.4), (4.6, -13)):
            pen.circle(x, y, 1.4, SUN, INK, 0.5)
    pen.box(0, 7.4, 11, 10, body, INK, round=2.6)
    pen.box(0, -4, 14.4, 12, body, INK, round=3.6)
    pen.box(0, -4, 11.4, 8.8, WHITE, INK, 0.4, round=2.6)
    for side in (-1, 1):
        if "Graphics" in skills:
            pen.circle(side * 2.6, -5.2, 2.2, SKY, INK, 0.5)
        pen.circle(side * 2.6, -5.2, 0.85, INK)
    pen.line(arc(0, -3.2, 2, 35, 145), INK, 0.5)
    if "Language" in skills:
        pen.box(0, 7.4, 8.2, 5, WHITE, INK, 0.4, round=1.2)
        pen.text(0, 7.3, "abc", 3.6)
    else:
        pen.circle(0, 7.4, 1.8, SUN, INK, 0.4)
