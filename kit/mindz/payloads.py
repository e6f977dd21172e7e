"""What each card's QR code says. Cards that were printed must always be read, so these never change."""

from engine.mindz.rules.cards import CARD_KINDS, COLOURS, Card, deck
from kit.codes import PREFIX


def payload(card: Card) -> str:
    """Format, game (M), colour, kind and number: `NT1M-R-FW0` is Mo's first Move Forward."""
    return f"{PREFIX}M-{card.colour[0].upper()}-{CARD_KINDS[card.kind].letters}{card.number}"


CARDS = {payload(card): card for colour in COLOURS for card in deck(colour)}
