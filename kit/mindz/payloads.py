"""What each card's QR code says. Cards that were printed must always be read, so these never change."""

from engine.mindz.rules.cards import COLOURS, Card, deck
from kit.codes import PREFIX

_KINDS = {
    "FWD": "FW",
    "LEFT": "LE",
    "RIGHT": "RI",
    "ANY1": "AO",
    "ANY2": "AT",
    "SHOOT": "SH",
    "IFRIGHT": "IR",
    "IFLEFT": "IL",
    "IFEVEN": "IE",
    "IFODD": "IO",
    "LOOPFWD": "WF",
    "LOOPBACK": "WB",
    "LOOPLEFT": "WL",
    "LOOPRIGHT": "WR",
    "FUNC": "FN",
    "FUNCCODE": "FC",
}


def payload(card: Card) -> str:
    """Format, game (M), colour, kind and number: `NT1M-R-FW0` is Mo's first Move Forward."""
    return f"{PREFIX}M-{card.colour[0].upper()}-{_KINDS[card.kind]}{card.number}"


CARDS = {payload(card): card for colour in COLOURS for card in deck(colour)}
