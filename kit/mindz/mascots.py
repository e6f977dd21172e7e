"""Bo, Mo, Jo and Po. Each has a head of its own shape, so colour is never the only clue."""

from kit.pen import INK, WHITE, Pen, arc

PAINTS = {"turquoise": "#12b0bd", "red": "#e02d30", "purple": "#7d3fb5", "green": "#3aa535"}
DEEP = {"turquoise": "#08808c", "red": "#c81f25", "purple": "#7034a8", "green": "#27822a"}  # under white text
TINTS = {"turquoise": "#eefafb", "red": "#fef3f2", "purple": "#f8f3fd", "green": "#f2faf0"}
# Sky and sun are far from every Bot's hue, so the artwork may use them freely.
SKY, SUN = "#cfe0fa", "#ffdf5e"


def mascot(pen: Pen, colour: str) -> None:
    """A head 20 mm wide and high, about the origin."""
    paint = PAINTS[colour]
    pen.line([(0, -5), (0, -8.4)], INK, 0.7)
    pen.circle(0, -8.6, 1.4, SUN, INK, 0.5)
    for side in (-1, 1):
        pen.box(side * 8.4, 2.4, 2.8, 4.6, SUN, INK, 0.5, round=1)
    if colour == "turquoise":
        pen.circle(0, 2, 8, paint, INK)
    elif colour == "red":
        pen.box(0, 2, 15.6, 15, paint, INK, round=1.8)
    elif colour == "purple":
        pen.shape([(-4.6, -5.6), (4.6, -5.6), (8.6, 2), (4.6, 9.6), (-4.6, 9.6), (-8.6, 2)], paint, INK)
    else:
        pen.shape([*arc(0, 2, 8, 180, 360), (8, 9.4), (-8, 9.4)], paint, INK)
    with pen.at(0, 2):
        face(pen)


def outline(pen: Pen, colour: str) -> None:
    """The head's shape as a thin line, within 9.7 mm of the origin: it fits in a token's ring and on a Bot's side."""
    width = 0.35
    if colour == "turquoise":
        pen.circle(0, 0, 8.7, line=INK, width=width)
    elif colour == "red":
        pen.box(0, 0, 14, 14, line=INK, width=width, round=1.4)
    elif colour == "purple":
        pen.shape([(-4.7, -8), (4.7, -8), (9.2, 0), (4.7, 8), (-4.7, 8), (-9.2, 0)], None, INK, width)
    else:
        pen.shape([*arc(0, -1.4, 7.4, 180, 360), (7.4, 5.9), (-7.4, 5.9)], None, INK, width)


def face(pen: Pen) -> None:
    for side in (-1, 1):
        pen.circle(side * 3, -1.4, 2.3, WHITE, INK, 0.4)
        pen.circle(side * 2.7, -1.2, 1.1, INK)
        pen.circle(side * 2.7 + 0.4, -1.6, 0.35, WHITE)
    pen.shape(arc(0, 2.3, 2.8, 0, 180), WHITE, INK, 0.4)
