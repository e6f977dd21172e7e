"""QR stickers that give the boxed game's cards the same codes as the kit's."""

from itertools import product

from engine.messages import _
from engine.mindz.cards import PLAYABLE
from engine.mindz.words import BOT_NAMES, CARD_WORDS
from kit.codes import CODE_MM, modules
from kit.mindz.mascots import DEEP
from kit.mindz.payloads import CARDS
from kit.paper import CUT_LINE, sheet_for
from kit.pen import Pen

# The stickers' centres, from the page's: columns, then rows.
_L7161 = ((-66, 0, 66), [(row - 2.5) * 46.7 for row in range(6)])  # labels of 63.5 by 46.6 mm
_5163 = ((-78.6, -27.8, 27.8, 78.6), [(row - 2) * 50.8 for row in range(5)])  # of 4 by 2 inches, cut in two


def stickers(paper: str) -> bytes:
    pen, sheet = Pen(_("Neurotable stickers")), sheet_for(paper)
    columns, rows = _5163 if paper == "letter" else _L7161
    places = list(product(rows, columns))
    cards = [(text, card) for text, card in CARDS.items() if card.kind in PLAYABLE]
    for first in range(0, len(cards), len(places)):
        with pen.page(sheet), pen.at(sheet[0] / 2, sheet[1] / 2):
            for (y, x), (text, card) in zip(places, cards[first:], strict=False):
                pen.modules(x, y, CODE_MM, modules(text))
                with pen.at(x - 22.4, y, -90):
                    name = f"{BOT_NAMES[card.colour]}: {_(CARD_WORDS[card.kind][0])}"
                    pen.text(0, 0, name, 3.2, DEEP[card.colour], fit=CODE_MM)
            for x in (-53.2, 53.2) if paper == "letter" else ():
                pen.line([(x, -127), (x, 127)], CUT_LINE, 0.15, dash=(2, 1.5))
    return pen.pdf()
