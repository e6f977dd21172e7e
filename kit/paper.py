"""Fits drawings on the paper that people have."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product

from engine.i18n.messages import _
from kit.pen import INK, PLAIN, WHITE, Pen, Size

Drawing = Callable[[Pen], None]

SHEETS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}
PAPERS = (*SHEETS, "a2")
MARGIN_MM = 10  # home printers leave up to about 6 mm blank, and feed a little askew
FLAP_MM = 8
CUT_LINE = "#9aa1b5"


def sheet_for(paper: str) -> Size:
    """The sheet for the small things. Someone who has the mat printed on A2 prints the rest on A4."""
    return SHEETS.get(paper, SHEETS["a4"])


def pages(title: str, size: Size, drawings: Sequence[Drawing]) -> bytes:
    """A page for each drawing, with the origin at its centre."""
    pen = Pen(title)
    for draw in drawings:
        with pen.page(size), pen.at(size[0] / 2, size[1] / 2):
            draw(pen)
    return pen.pdf()


def whole_mat(draw: Drawing, size: Size) -> bytes:
    pen = Pen(_("Neurotable mat"))
    with pen.page(size):
        draw(pen)
    return pen.pdf()


def tiled_mat(draw: Drawing, size: Size, sheet: Size, cuts_x: Sequence[float], cuts_y: Sequence[float]) -> bytes:
    """A tile is cut along its top and left, and glued on the flaps of its neighbours, which repeat the drawing."""
    pen = Pen(_("Neurotable mat"))
    tiles = list(product(pairwise([0, *cuts_y, size[1]]), pairwise([0, *cuts_x, size[0]])))
    for number, ((top, bottom), (left, right)) in enumerate(tiles):
        w, h = min(right + FLAP_MM, size[0]) - left, min(bottom + FLAP_MM, size[1]) - top
        with pen.page(sheet):
            with pen.at((sheet[0] - w) / 2, MARGIN_MM + 3):
                with pen.at(0, 0):
                    pen.clip(0, 0, w, h)
                    with pen.at(-left, -top):
                        draw(pen)
                pen.line([(w, -0.15), (-0.15, -0.15), (-0.15, h)], CUT_LINE, 0.2, dash=(2, 1.5))
                if right < size[0]:
                    for y in (-2.5, h + 0.5):
                        pen.line([(right - left, y), (right - left, y + 2)], INK, 0.25)
                if bottom < size[1]:
                    for x in (-3, w + 1):
                        pen.line([(x, bottom - top), (x + 2, bottom - top)], INK, 0.25)
            with pen.at(sheet[0] / 2, sheet[1] - MARGIN_MM):
                _footer(pen, number, len(cuts_x) + 1, len(tiles))
    return pen.pdf()


def mat_pdf(draw: Drawing, size: Size, paper: str, cuts_x: Sequence[float], cuts_y: Sequence[float]) -> bytes:
    return tiled_mat(draw, size, SHEETS[paper], cuts_x, cuts_y) if paper in SHEETS else whole_mat(draw, size)


def _footer(pen: Pen, number: int, across: int, count: int) -> None:
    for tile in range(count):
        pen.box(-88 + tile % across * 4, -10 + tile // across * 5, 4, 5, INK if tile == number else WHITE, INK, 0.2)
    how = _(
        "Sheet {n} of {count}. Cut the dashed edges. Glue it over the sheets to its left and above, at their ticks."
    )
    pen.text(10, -12, how.format(n=number + 1, count=count), 2.8, font=PLAIN, fit=160)
    with pen.at(10, -4):
        scale_check(pen)


def scale_check(pen: Pen) -> None:
    pen.line([(-50, 0), (50, 0)], INK, 0.25)
    for x in range(-50, 51, 10):
        pen.line([(x, 0), (x, -3 if x % 50 == 0 else -1.5)], INK, 0.25)
    pen.text(0, 2.4, _("This ruler must be 100 mm long. If it is not, print at 100% (Actual size)."), 2.6, font=PLAIN)


def two_sided(pen: Pen, sheet: Size, size: Size, cards: Sequence[tuple[Drawing, Drawing]]) -> None:
    """Pages of fronts, each followed by its backs, mirrored for a printer that flips on the long edge."""
    across, down = (int((sheet[n] - 2 * MARGIN_MM) // size[n]) for n in (0, 1))
    for first in range(0, len(cards), across * down):
        for side, mirror in ((0, 1), (1, -1)):
            with pen.page(sheet), pen.at(sheet[0] / 2, sheet[1] / 2):
                for n, card in enumerate(cards[first : first + across * down]):
                    x, y = (n % across - (across - 1) / 2) * size[0], (n // across - (down - 1) / 2) * size[1]
                    with pen.at(x * mirror, y):
                        card[side](pen)
                        if side == 0:
                            pen.box(0, 0, *size, line=CUT_LINE, width=0.15)
