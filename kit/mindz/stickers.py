"""QR stickers that give the boxed game's cards the same codes as the kit's."""

from engine.i18n.messages import _
from engine.mindz.rules.cards import CARD_KINDS, PLAYABLE
from engine.mindz.rules.names import BOT_NAMES
from kit.mindz.mascots import DEEP
from kit.mindz.payloads import CARDS
from kit.stickers import Sticker, sticker_sheets


def stickers(paper: str) -> bytes:
    named = [
        Sticker(text, f"{BOT_NAMES[card.colour]}: {_(CARD_KINDS[card.kind].title)}", DEEP[card.colour])
        for text, card in CARDS.items()
        if card.kind in PLAYABLE
    ]
    return sticker_sheets(named, paper)
