"""Coder Mindz's cards, as sight knows them."""

from kit.mindz.payloads import CARDS
from kit.mindz.plan import CARD_MM, CODE_DOWN_MM
from vision.cards import Deck

DECK = Deck(CARDS, lambda card: (CARD_MM, CODE_DOWN_MM), lambda card: f"{card.colour} {card.kind}")
