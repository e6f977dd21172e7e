"""The cards of amai!, and how many there are of each."""

from typing import NamedTuple

PLAYERS = ("red", "green", "turquoise", "purple", "yellow")  # a cheat sheet for each

DATA, INDEPENDENT, SELF_LEARNING = "Data", "Independent", "Self-learning"
FEATURES = {DATA: 40, INDEPENDENT: 15, SELF_LEARNING: 15}
CONDITIONS = {"Legal": 8, "Ethical": 8, "Robust": 8}
SPECIALISATIONS = {"Sound": 6, "Graphics": 8, "Language": 8, "Robotics": 8, "Machine Learning": 8}  # the blue backs
KINDS = {**SPECIALISATIONS, **FEATURES, **CONDITIONS}
LEFT_OUT_FOR_TWO = {**dict.fromkeys((*SPECIALISATIONS, *CONDITIONS), 3), DATA: 10, INDEPENDENT: 5, SELF_LEARNING: 5}

EVENT, SYSTEM, SHEET = "Event", "System", "Sheet"
EVENT_COUNT, SYSTEM_COUNT = 15, 22
HIGHEST_SYSTEM = 60  # those above 22 are the players' own
HAND = 5


class Card(NamedTuple):
    """One printed card. `number` counts from 1: it names an Event or a system, and a sheet's player."""

    kind: str
    number: int


def counts(players: int) -> dict[str, int]:
    """The deck, without its Events."""
    return {kind: count - LEFT_OUT_FOR_TWO[kind] * (players == 2) for kind, count in KINDS.items()}


def small_cards() -> list[Card]:
    return [Card(kind, n + 1) for kind, count in {**KINDS, EVENT: EVENT_COUNT}.items() for n in range(count)]


def sheet_of(player: str) -> Card:
    return Card(SHEET, PLAYERS.index(player) + 1)


def player_of(sheet: Card) -> str:
    return PLAYERS[sheet.number - 1]
