"""The sheet of tokens and fold-up Bots, about the page's centre."""

from engine.i18n.messages import _
from engine.mindz.rules.cards import COLOURS
from engine.mindz.rules.names import BOT_NAMES
from kit.mindz.mascots import PAINTS, face, outline
from kit.mindz.plan import TOKEN_MM
from kit.mindz.tokens import TOKENS_EACH, draw_token
from kit.paper import CUT_LINE, scale_check
from kit.pen import INK, PLAIN, WHITE, Pen

BOT_WIDTH_MM, BOT_HEIGHT_MM, TAB_MM = 18, 22, 6


def draw_pieces(pen: Pen) -> None:
    pen.text(0, -124, _("Fold-up Bots"), 7)
    how = _("Cut out each cross. Fold the four sides down, and glue each white tab inside the next side.")
    pen.text(0, -116, how, 3.2, font=PLAIN, fit=180)
    for n, colour in enumerate(COLOURS):
        with pen.at(n % 2 * 80 - 40, n // 2 * 68 - 79):
            _bot(pen, colour)
    pen.text(0, 30, _("Tokens"), 7)
    pen.text(0, 37, _("Glue them on card and cut them out. Level 1.1 needs none."), 3.2, font=PLAIN, fit=180)
    for n, colour in enumerate(COLOURS):
        for which in range(TOKENS_EACH):
            row, column = divmod(n * TOKENS_EACH + which, 6)
            with pen.at(column * 30 - 75, row * 28.5 + 55):
                draw_token(pen, colour, which)
                pen.circle(0, 0, TOKEN_MM / 2, line=CUT_LINE, width=0.15)
    with pen.at(-86, -45, -90):
        scale_check(pen)


def _bot(pen: Pen, colour: str) -> None:
    """A box with no floor. Its top is plain paint, since that is what the camera sees."""
    half, foot = BOT_WIDTH_MM / 2, BOT_WIDTH_MM / 2 + BOT_HEIGHT_MM
    for side in range(4):
        with pen.at(0, 0, side * 90):
            tab = [(half, half), (half + TAB_MM, half + TAB_MM + 2), (half + TAB_MM, foot - 3), (half, foot)]
            pen.shape(tab, WHITE, INK, 0.2)
            pen.box(0, (half + foot) / 2, BOT_WIDTH_MM, BOT_HEIGHT_MM, PAINTS[colour], INK, 0.2)
            if side == 0:
                with pen.at(0, half + 9, scale=1.1):
                    face(pen)
            if side in (1, 3):
                with pen.at(0, half + 11, scale=0.75):
                    outline(pen, colour)
            if side == 2:
                pen.text(0, half + 10, BOT_NAMES[colour], 6, WHITE)
    pen.box(0, 0, BOT_WIDTH_MM, BOT_WIDTH_MM, PAINTS[colour], INK, 0.2)
