"""The kit's files: PDFs to print, and pictures of the same drawings."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.i18n.messages import _
from engine.mindz.rules.cards import COLOURS, PLAYABLE, Card, deck
from kit.geometry import MAT_MM
from kit.mindz.cards import draw_back, draw_front
from kit.mindz.mat import draw_mat, draw_tray_sheet
from kit.mindz.payloads import CARDS, payload
from kit.mindz.pieces import draw_pieces
from kit.mindz.plan import CARD_MM, CUTS_X, CUTS_Y, DIE_PAD, DIE_PAD_MM, FUNCTION_SLOTS, SHEET_MM, SLOTS, TOKEN_MM, Plan
from kit.mindz.stickers import stickers
from kit.mindz.tokens import TOKENS_EACH, draw_token
from kit.paper import mat_pdf, pages, sheet_for, tiled_mat, two_sided, whole_mat
from kit.pen import Pen, Size
from kit.raster import png, rasterise

MAT_ART_PER_MM, CARD_ART_PER_MM = 6, 10


def pdfs(plan: Plan, paper: str) -> dict[str, bytes]:
    return {name: make() for name, make in printers(plan, paper).items()}


def printers(plan: Plan, paper: str) -> dict[str, Callable[[], bytes]]:
    """By file name, what makes each PDF."""
    mat, sheet = partial(draw_mat, plan=plan), sheet_for(paper)
    return {
        "mat.pdf": lambda: mat_pdf(mat, MAT_MM, paper, CUTS_X, CUTS_Y),
        **{f"cards-{colour}.pdf": partial(_cards, colour, sheet) for colour in COLOURS},
        "pieces.pdf": lambda: pages(_("Neurotable Bots and tokens"), sheet, [draw_pieces]),
        "boxed-stickers.pdf": lambda: stickers(paper),
        "boxed-tray.pdf": lambda: tiled_mat(draw_tray_sheet, SHEET_MM, sheet, (), CUTS_Y),
    }


def _cards(colour: str, sheet: Size) -> bytes:
    pen = Pen(_("Neurotable cards"))
    sides = [(partial(draw_front, card=card), partial(draw_back, card=card)) for card in deck(colour)]
    two_sided(pen, sheet, CARD_MM, sides)
    return pen.pdf()


def tray_sheet_picture(per_mm: float) -> NDArray[np.uint8]:
    return rasterise(whole_mat(draw_tray_sheet, SHEET_MM), per_mm)[0]


def mat_picture(plan: Plan, per_mm: float) -> NDArray[np.uint8]:
    return rasterise(whole_mat(partial(draw_mat, plan=plan), MAT_MM), per_mm)[0]


def card_pictures(cards: Sequence[Card], per_mm: float) -> list[NDArray[np.uint8]]:
    return rasterise(pages("cards", CARD_MM, [partial(draw_front, card=card) for card in cards]), per_mm)


def token_pictures(colour: str, per_mm: float) -> list[NDArray[np.uint8]]:
    drawings = [partial(draw_token, colour=colour, which=which) for which in range(TOKENS_EACH)]
    return rasterise(pages("tokens", (TOKEN_MM, TOKEN_MM), drawings), per_mm, alpha=True)


def art(plan: Plan) -> dict[str, bytes]:
    """PNGs of everything that lies on the table, and `layout.json`, which says where."""
    cards = {f"cards/{payload(card)}.png": card for card in CARDS.values() if card.kind in PLAYABLE}
    pictures = dict(zip(cards, card_pictures(list(cards.values()), CARD_ART_PER_MM), strict=True))
    tokens = []
    for colour in COLOURS:
        for which, picture in enumerate(token_pictures(colour, CARD_ART_PER_MM)):
            tokens.append({"colour": colour, "image": f"tokens/{colour}-{which}.png"})
            pictures[tokens[-1]["image"]] = picture
    pictures["mat.png"] = mat_picture(plan, MAT_ART_PER_MM)
    layout = {
        "size_mm": MAT_MM,
        "image": "mat.png",
        "circles": plan.circles,
        "slots": [(*slot, 0) for slot in SLOTS],
        "function_slots": [(*slot, 0) for slot in FUNCTION_SLOTS],
        "die_pad": DIE_PAD,
        "die_pad_mm": DIE_PAD_MM,
        "card_mm": CARD_MM,
        "cards": [{"text": payload(c), "colour": c.colour, "kind": c.kind, "image": path} for path, c in cards.items()],
        "token_mm": TOKEN_MM,
        "tokens": tokens,
    }
    return {path: png(picture) for path, picture in pictures.items()} | {"layout.json": json.dumps(layout).encode()}
