"""Sheets of QR stickers, which give a boxed game's cards the same codes as the kit's."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from engine.i18n.messages import _
from kit.codes import CODE_MM, modules
from kit.paper import CUT_LINE, sheet_for
from kit.pen import Pen

# The stickers' centres, from the page's: columns, then rows.
_L7161 = ((-66, 0, 66), [(row - 2.5) * 46.7 for row in range(6)])  # labels of 63.5 by 46.6 mm
_5163 = ((-78.6, -27.8, 27.8, 78.6), [(row - 2) * 50.8 for row in range(5)])  # of 4 by 2 inches, cut in two


class Sticker(NamedTuple):
    payload: str
    name: str
    colour: str


def sticker_sheets(stickers: Sequence[Sticker], paper: str) -> bytes:
    pen, sheet = Pen(_("Neurotable stickers")), sheet_for(paper)
    columns, rows = _5163 if paper == "letter" else _L7161
    places = list(product(rows, columns))
    for first in range(0, len(stickers), len(places)):
        with pen.page(sheet), pen.at(sheet[0] / 2, sheet[1] / 2):
            for (y, x), sticker in zip(places, stickers[first:], strict=False):
                pen.modules(x, y, CODE_MM, modules(sticker.payload))
                with pen.at(x - 22.4, y, -90):
                    pen.paragraph(0, 0, sticker.name, 3.2, (CODE_MM + 6, 4.6), sticker.colour)
            for x in (-53.2, 53.2) if paper == "letter" else ():
                pen.line([(x, -127), (x, 127)], CUT_LINE, 0.15, dash=(2, 1.5))
    return pen.pdf()
