"""The AI systems and the cheat sheets, each about its centre.

They have no broad patch of colour, so that sight notices a hand or a card's back on top of one.
"""

from engine.amai.rules.cards import CONDITIONS, SYSTEM, Card, sheet_of
from engine.amai.rules.content import System
from engine.amai.rules.names import CARD_WORDS, PLAYER_NAMES, THEME_NAMES
from engine.i18n.messages import N_, _
from kit.amai.colours import KIND_COLOURS, PLAYER_COLOURS, THEME_COLOURS, paled
from kit.amai.payloads import payload
from kit.amai.plan import LARGE_CODE_DOWN_MM
from kit.amai.robots import mascot, robot
from kit.amai.small_cards import three_or_more
from kit.amai.symbols import bright, symbol
from kit.codes import CODE_MM, modules
from kit.pen import INK, PLAIN, WHITE, Pen

TILE_MM, TILE_PITCH_MM, PLAN_WIDTH_MM = 11, 14.6, 80

_STEPS = (
    N_("Lay this sheet on the bench."),
    N_("Collect until you hold five cards. Lay each Event on the bench, and each card that you lose to it."),
    N_("Build. Lay cards in their lanes, in the order of your AI system."),
    N_("Discard, if you like: as many cards as you want, all of one kind."),
    N_("Lift this sheet to end your turn. Then take the cards home."),
)


def draw_system(pen: Pen, system: System) -> None:
    colour = THEME_COLOURS[system.theme]
    _blank(pen, Card(SYSTEM, system.number), colour)
    pen.circle(-34, -53.6, 6.4, WHITE)
    with pen.at(-34, -53.6, scale=0.64):
        symbol(pen, system.theme, bright(colour))
    pen.text(7, -56, _(system.title), 6.6, WHITE, fit=66)
    pen.text(7, -49.2, f"{_(THEME_NAMES[system.theme])} · {system.number}", 3.2, WHITE)
    if not system.two_players:
        three_or_more(pen, 37, -49)
    pen.paragraph(0, -38.4, _(system.idea), 3.5, (79, 11.5))
    lanes = [(name, *features) for name, features in system.plan.items()]
    longest = max(map(len, lanes))
    scale = min(1.2 if len(lanes) < 4 else 1, PLAN_WIDTH_MM / (longest * TILE_PITCH_MM))
    for row, lane in enumerate(lanes):
        left, y = -(longest - 1) * TILE_PITCH_MM * scale / 2, -6.6 + (row - (len(lanes) - 1) / 2) * 50 / len(lanes)
        with pen.at(left, y, scale=scale):
            _lane(pen, lane)
    with pen.at(-31, 40, scale=0.88):
        robot(pen, system.plan, colour)
    for n, kind in enumerate(CONDITIONS):
        with pen.at(31.4, LARGE_CODE_DOWN_MM + (n - 1) * 12.8):
            _tile(pen, kind)


def draw_sheet(pen: Pen, player: str) -> None:
    colour = PLAYER_COLOURS[player]
    ink = INK if player == "yellow" else WHITE
    _blank(pen, sheet_of(player), colour)
    pen.circle(-34, -53.6, 6.4, WHITE)
    with pen.at(-34, -54, scale=0.5):
        mascot(pen, player)
    pen.text(0, -53.8, _(PLAYER_NAMES[player]), 11, ink, fit=52)
    for n, step in enumerate(_STEPS):
        y = -37.6 + n * 12.3
        pen.box(0, y, 80, 11.2, WHITE, paled(colour, 0.5), 0.3, round=3)
        pen.circle(-34.4, y, 3.9, colour)
        pen.text(-34.4, y, str(n + 1), 5.4, ink)
        pen.paragraph(4.6, y, _(step), 3.4, (68, 10.4))
    with pen.at(-31.2, LARGE_CODE_DOWN_MM, scale=1.05):
        mascot(pen, player)
    pen.paragraph(
        31.2, LARGE_CODE_DOWN_MM, _("Lay your whole AI system and all three Conditions to win!"), 3.2, (19, 36)
    )


def _blank(pen: Pen, card: Card, colour: str) -> None:
    pen.box(0, 0, 87, 125, colour, round=4)
    pen.box(0, 7.9, 83.4, 105.6, paled(colour, 0.06), round=2.6)
    pen.box(0, LARGE_CODE_DOWN_MM, 40.4, 40.4, WHITE, round=2)
    pen.modules(0, LARGE_CODE_DOWN_MM, CODE_MM, modules(payload(card)))


def _lane(pen: Pen, lane: tuple[str, ...]) -> None:
    for n, kind in enumerate(lane):
        with pen.at(n * TILE_PITCH_MM, 0):
            if n:
                pen.line([(-7.8, -1.1), (-6.8, 0), (-7.8, 1.1)], INK, 0.5)
            _tile(pen, kind)


def _tile(pen: Pen, kind: str) -> None:
    colour = KIND_COLOURS[kind]
    pen.box(0, 0, TILE_MM + 1, TILE_MM, WHITE, colour, 0.4, round=1.8)
    with pen.at(0, -2, scale=0.4):
        symbol(pen, kind, bright(colour))
    pen.paragraph(0, 3.2, _(CARD_WORDS[kind][0]), 2, (TILE_MM + 0.4, 4.3), font=PLAIN)
