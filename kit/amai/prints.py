"""The kit's files: PDFs to print, and pictures of the same drawings."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.amai.rules.cards import (
    EVENT,
    PLAYERS,
    SHEET,
    SPECIALISATIONS,
    SYSTEM,
    Card,
    player_of,
    sheet_of,
    small_cards,
)
from engine.amai.rules.content import Content
from engine.amai.rules.names import CARD_WORDS, PLAYER_NAMES
from engine.i18n.messages import _
from kit.amai.backs import draw_back
from kit.amai.bench import draw_bench
from kit.amai.colours import KIND_COLOURS
from kit.amai.large_cards import draw_sheet, draw_system
from kit.amai.payloads import payload
from kit.amai.plan import AREAS, CUTS_X, CUTS_Y, LARGE_MM, SLOTS, SMALL_MM, size_of
from kit.amai.small_cards import draw_small, is_left_out_for_two
from kit.geometry import MAT_MM
from kit.paper import mat_pdf, pages, sheet_for, two_sided, whole_mat
from kit.pen import INK, Pen
from kit.raster import png, rasterise
from kit.stickers import Sticker, sticker_sheets

MAT_ART_PER_MM, CARD_ART_PER_MM = 6, 10
OWN_SYSTEMS = "own-systems.pdf"


def pdfs(content: Content, paper: str) -> dict[str, bytes]:
    return {name: make() for name, make in printers(content, paper).items()}


def printers(content: Content, paper: str) -> dict[str, Callable[[], bytes]]:
    """By file name, what makes each PDF."""
    packs = _packs(content)
    boxed = [card for name, cards in packs.items() if name != OWN_SYSTEMS for card in cards]
    return {
        "bench.pdf": lambda: mat_pdf(draw_bench, MAT_MM, paper, CUTS_X, CUTS_Y),
        **{name: partial(_cards, cards, content, paper) for name, cards in packs.items() if cards},
        "boxed-stickers.pdf": lambda: sticker_sheets([_sticker(card, content) for card in boxed], paper),
    }


def _packs(content: Content) -> dict[str, list[Card]]:
    def systems(*, own: bool) -> list[Card]:
        return [Card(SYSTEM, number) for number, system in sorted(content.systems.items()) if system.is_own == own]

    return {
        "cards-blue.pdf": [card for card in small_cards() if card.kind in SPECIALISATIONS],
        "cards-purple.pdf": [card for card in small_cards() if card.kind not in SPECIALISATIONS],
        "cards-large.pdf": [*map(sheet_of, PLAYERS), *systems(own=False)],
        OWN_SYSTEMS: systems(own=True),
    }


def _front(pen: Pen, card: Card, content: Content) -> None:
    if card.kind == SHEET:
        draw_sheet(pen, player_of(card))
    elif card.kind == SYSTEM:
        draw_system(pen, content.systems[card.number])
    else:
        draw_small(pen, card, content)


def _cards(cards: Sequence[Card], content: Content, paper: str) -> bytes:
    pen = Pen(_("Neurotable cards"))
    sides = [(partial(_front, card=card, content=content), partial(draw_back, card=card)) for card in cards]
    two_sided(pen, sheet_for(paper), size_of(cards[0]), sides)
    return pen.pdf()


def _sticker(card: Card, content: Content) -> Sticker:
    if card.kind == SHEET:
        name = _("Cheat sheet: {player}").format(player=_(PLAYER_NAMES[player_of(card)]))
    elif card.kind == SYSTEM:
        name = f"{_('AI system')} {card.number}: {_(content.systems[card.number].title)}"
    elif card.kind == EVENT:
        name = f"{_('Event')} {card.number}: {_(content.events[card.number].title)}"
    else:
        name = _(CARD_WORDS[card.kind][0]) + " (3+)" * is_left_out_for_two(card)
    return Sticker(payload(card), name, KIND_COLOURS.get(card.kind, INK))


def bench_picture(per_mm: float) -> NDArray[np.uint8]:
    return rasterise(whole_mat(draw_bench, MAT_MM), per_mm)[0]


def card_picture(card: Card, content: Content, per_mm: float, *, back: bool = False) -> NDArray[np.uint8]:
    side = partial(draw_back, card=card) if back else partial(_front, card=card, content=content)
    return rasterise(pages("card", size_of(card), [side]), per_mm)[0]


def art(content: Content) -> dict[str, bytes]:
    """PNGs of everything that lies on the bench, and `layout.json`, which says where."""
    cards = {f"cards/{payload(card)}.png": card for pack in _packs(content).values() for card in pack}
    backs = {"backs/blue.png": Card("Sound", 1), "backs/purple.png": Card(EVENT, 1)}
    layout = {
        "size_mm": MAT_MM,
        "image": "bench.png",
        "places": {place: {"area": AREAS[place], "slots": [(*s, 0) for s in slots]} for place, slots in SLOTS.items()},
        "card_mm": SMALL_MM,
        "large_card_mm": LARGE_MM,
        "cards": [
            {"text": payload(card), "kind": card.kind, "number": card.number, "size_mm": size_of(card), "image": path}
            for path, card in cards.items()
        ],
        "backs": list(backs),
    }
    return {
        **{
            path: png(card_picture(c, content, CARD_ART_PER_MM, back=path in backs))
            for path, c in (cards | backs).items()
        },
        "bench.png": png(bench_picture(MAT_ART_PER_MM)),
        "layout.json": json.dumps(layout).encode(),
    }
