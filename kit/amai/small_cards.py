"""The small cards' fronts, each about its centre. The coloured rim shows sight a card that lies under another."""

from engine.amai.rules.cards import CONDITIONS, EVENT, KINDS, LEFT_OUT_FOR_TWO, SPECIALISATIONS, Card
from engine.amai.rules.content import Content, EventCard
from engine.amai.rules.names import CARD_WORDS, PHRASES, effect_of
from engine.i18n.messages import Voice, _
from kit.amai.colours import KIND_COLOURS, SUN, paled
from kit.amai.payloads import payload
from kit.amai.plan import SMALL_CODE_DOWN_MM
from kit.amai.symbols import bright, symbol
from kit.codes import CODE_MM, modules
from kit.pen import INK, PLAIN, WHITE, Pen


def is_left_out_for_two(card: Card) -> bool:
    return card.kind in KINDS and card.number > KINDS[card.kind] - LEFT_OUT_FOR_TWO[card.kind]


def draw_small(pen: Pen, card: Card, content: Content) -> None:
    pen.box(0, 0, 43, 67, KIND_COLOURS[card.kind], round=3)
    pen.box(0, SMALL_CODE_DOWN_MM, 40.4, 39.4, WHITE, round=2)
    pen.modules(0, SMALL_CODE_DOWN_MM, CODE_MM, modules(payload(card)))
    if card.kind == EVENT:
        _event(pen, content.events[card.number])
    else:
        _part(pen, card)


def three_or_more(pen: Pen, x: float, y: float) -> None:
    """The mark of a card that a game for two leaves out."""
    pen.box(x, y, 6.4, 4, SUN, INK, 0.3, round=2)
    pen.text(x, y, "3+", 3.2)


def _part(pen: Pen, card: Card) -> None:
    colour, (name, meaning) = KIND_COLOURS[card.kind], CARD_WORDS[card.kind]
    pen.circle(-11.4, -23.4, 8.7, WHITE)
    with pen.at(-11.4, -23.4, scale=0.86):
        symbol(pen, card.kind, bright(colour))
    family = (
        _("Specialisation")
        if card.kind in SPECIALISATIONS
        else _("Condition")
        if card.kind in CONDITIONS
        else _("Feature")
    )
    pen.paragraph(9.2, -27, _(meaning), 3, (21.5, 10.5), WHITE)
    marked = is_left_out_for_two(card)
    pen.text(5.4 if marked else 9.2, -18.4, family, 2.3, paled(colour, 0.15), PLAIN, fit=15)
    if marked:
        three_or_more(pen, 17, -18.4)
    pen.text(0, -11, _(name), 5.6, WHITE, fit=39)


def _event(pen: Pen, event: EventCard) -> None:
    with pen.at(-17.6, -29.6, scale=0.4):
        symbol(pen, EVENT, bright(KIND_COLOURS[EVENT]))
    pen.paragraph(2.6, -29.9, _(event.title), 3.6, (35, 5.6), WHITE)
    pen.box(0, -17.4, 40.4, 18.6, paled(SUN, 0.45), round=1.6)
    pen.box(0, -13.1, 40.4, 10, SUN, round=1.6)
    pen.paragraph(0, -22.4, _(event.lesson), 2.3, (39, 8.2), font=PLAIN)
    pen.paragraph(0, -13.1, Voice(PHRASES).say(effect_of(event)), 2.8, (39, 9.4))
