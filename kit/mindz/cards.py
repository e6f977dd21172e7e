"""The cards' fronts and backs, each about its centre."""

from typing import assert_never

from engine.i18n.messages import _
from engine.mindz.rules.cards import (
    CARD_KINDS,
    Action,
    AnyWay,
    Card,
    CardKind,
    EitherSide,
    Loop,
    MarkFunction,
    Parity,
    Pile,
    RunFunction,
    Shoot,
    Step,
    Way,
)
from engine.mindz.rules.names import BOT_NAMES
from kit.codes import CODE_MM, modules
from kit.mindz.mascots import DEEP, PAINTS, SUN, TINTS, mascot
from kit.mindz.payloads import payload
from kit.mindz.plan import CARD_MM, CODE_DOWN_MM
from kit.pen import INK, PLAIN, WHITE, Pen, arc, star


def draw_front(pen: Pen, card: Card) -> None:
    kind = CARD_KINDS[card.kind]
    pen.box(0, -21, 41.5, 23.5, TINTS[card.colour], DEEP[card.colour], 0.5, round=2.5)
    pen.box(0, -29.7, 41.5, 6.2, DEEP[card.colour], round=2.5)
    pen.text(0, -29.7, _(kind.title), 4.4, WHITE, fit=31)
    if kind.pile is Pile.ADVANCED:
        pen.shape(star(18, -29.5, 2.1), SUN)
    with pen.at(-13.5, -20.2, scale=0.52):
        mascot(pen, card.colour)
    with pen.at(6, -19.9):
        _picture(pen, kind.action, PAINTS[card.colour])
    pen.text(0, -11.3, kind.code, 2.7, font=PLAIN, fit=39)
    pen.modules(0, CODE_DOWN_MM, CODE_MM, modules(payload(card)))


def draw_back(pen: Pen, card: Card) -> None:
    """Nothing runs near the edge, as a printer's two sides never line up exactly."""
    kind = CARD_KINDS[card.kind]
    w, h = CARD_MM
    pen.box(0, 0, w - 7, h - 7, TINTS[card.colour], PAINTS[card.colour], 2, round=4)
    with pen.at(0, -7, scale=1.4):
        mascot(pen, card.colour)
    pen.text(0, 14, BOT_NAMES[card.colour], 9, DEEP[card.colour])
    pen.text(0, 23.5, _back_title(kind), 4, fit=30)
    if kind.pile is Pile.ADVANCED:
        for side in (-1, 1):
            pen.shape(star(side * 12, -24, 3.4), SUN, INK, 0.4)


def _back_title(kind: CardKind) -> str:
    match kind.pile:
        case Pile.BASIC:
            return _("Basic")
        case Pile.ADVANCED:
            return _("Advanced")
        case Pile.APART:
            return _(kind.title)
        case _:
            assert_never(kind.pile)


def _picture(pen: Pen, action: Action, paint: str) -> None:
    """What the card does, in a space of 26 by 12 mm."""
    match action:
        case Step(way):
            _step(pen, way, paint)
        case AnyWay(steps):
            _any_way(pen, steps, paint)
        case EitherSide(first):
            _either_side(pen, first)
        case Parity(odd):
            _parity(pen, odd=odd)
        case Loop(way):
            _loop(pen, way, paint)
        case RunFunction():
            _three_cards(pen, SUN)
        case Shoot():
            _shot(pen, paint)
        case MarkFunction():
            _three_cards(pen, WHITE)
        case _:
            assert_never(action)


def _degrees(way: Way) -> int:
    return way.value * 45


def _step(pen: Pen, way: Way, paint: str) -> None:
    reach = 8 if way in (Way.LEFT, Way.RIGHT) else 5.6  # the space is wider than it is high
    with pen.at(0, 0, _degrees(way)):
        pen.arrow((0, reach - 1.5), (0, -reach), INK, 2.4)
        pen.circle(0, reach - 1.6, 1.9, paint, INK, 0.4)


def _any_way(pen: Pen, steps: int, paint: str) -> None:
    with pen.at(-4.5, 0):
        for degrees in range(0, 360, 45):
            with pen.at(0, 0, degrees):
                pen.arrow((0, 0), (0, -6.1), INK, 0.8)
        pen.circle(0, 0, 1.9, paint, INK, 0.4)
    pen.text(7.5, 0, str(steps), 12)


def _either_side(pen: Pen, first: Way) -> None:
    side = -1 if first is Way.LEFT else 1
    pen.arrow((side * 3, 0), (side * 12.5, 0), INK, 2)
    pen.arrow((-side * 3, 0), (-side * 10.5, 0), "#8f97ad", 1)
    pen.shape([(0, -5), (4.6, 0), (0, 5), (-4.6, 0)], SUN, INK, 0.5)
    pen.text(0, 0, "?", 6)


def _parity(pen: Pen, *, odd: bool) -> None:
    pen.circle(-7, 0, 5.2, WHITE, "#9b9fa8", 1.4)
    pen.text(-7, 0, "1 3" if odd else "0 2 4", 4, fit=7.6)
    pen.text(6.5, -3, _("yes: 2"), 4.6, fit=13)
    pen.text(6.5, 3, _("no: 1"), 4, "#5c6684", fit=13)


def _loop(pen: Pen, way: Way, paint: str) -> None:
    pen.line(arc(-6.5, 0, 4, -40, 250), paint, 1.3)
    pen.arrow((-8, -3.8), (-4.6, -4.4), paint, 1.3)
    with pen.at(6, 0, _degrees(way)):
        for y in (-5, -1.5, 2):
            pen.line([(-3.6, y + 3), (0, y), (3.6, y + 3)], INK, 1.4)


def _three_cards(pen: Pen, fill: str) -> None:
    for n in range(3):
        pen.box(n * 7.6 - 7.6, 0, 6.2, 9.4, fill, INK, 0.5, round=1)
        pen.text(n * 7.6 - 7.6, 0, str(n + 1), 5.5)


def _shot(pen: Pen, paint: str) -> None:
    pen.line([(-11, 0), (3, 0)], paint, 1.5, dash=(2.5, 2.5))
    pen.shape(star(6.5, 0.4, 6), SUN, INK, 0.5)
    pen.circle(6.5, 0.4, 1.4, paint, INK, 0.4)
