"""The four decks."""

from typing import NamedTuple

COLOURS = ("turquoise", "red", "purple", "green")

BASIC = {"FWD": 8, "LEFT": 6, "RIGHT": 6, "ANY1": 6, "ANY2": 8}
CONDITIONALS = ("IFRIGHT", "IFLEFT", "IFEVEN", "IFODD")
LOOPS = ("LOOPFWD", "LOOPBACK", "LOOPLEFT", "LOOPRIGHT")
FUNC = "FUNC"
ADVANCED = dict.fromkeys((*CONDITIONALS, *LOOPS, FUNC), 2)
SHOOT = "SHOOT"
PLAYABLE = {**BASIC, SHOOT: 1, **ADVANCED}
FUNCTION_CODE = "FUNCCODE"  # marks the kept Function, and is never played
DECK = {**PLAYABLE, FUNCTION_CODE: 1}


class Card(NamedTuple):
    """One printed card. `number` tells it from the others of its kind."""

    colour: str
    kind: str
    number: int = 0


def deck(colour: str) -> list[Card]:
    return [Card(colour, kind, number) for kind, count in DECK.items() for number in range(count)]
