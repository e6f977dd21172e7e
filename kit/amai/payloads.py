"""What each card's QR code says. Cards that were printed must always be read, so these never change."""

from engine.amai.rules.cards import EVENT, HIGHEST_SYSTEM, PLAYERS, SHEET, SYSTEM, Card, sheet_of, small_cards
from kit.codes import PREFIX

_KINDS = {
    "Sound": "SO",
    "Graphics": "GR",
    "Language": "LA",
    "Robotics": "RO",
    "Machine Learning": "ML",
    "Data": "DA",
    "Independent": "IN",
    "Self-learning": "SL",
    "Legal": "LE",
    "Ethical": "ET",
    "Robust": "RB",
    EVENT: "EV",
    SYSTEM: "SY",
    SHEET: "SH",
}


def payload(card: Card) -> str:
    """Format, game (A), kind and number: `NT1A-DA-39` is the 39th Data card."""
    return f"{PREFIX}A-{_KINDS[card.kind]}-{card.number:02}"


_SYSTEMS = [Card(SYSTEM, n + 1) for n in range(HIGHEST_SYSTEM)]
CARDS = {payload(card): card for card in (*small_cards(), *_SYSTEMS, *map(sheet_of, PLAYERS))}
