"""Positions as `truth.jsonl` writes them, and the score of one picture."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from engine.amai.sighting import PLACES
from engine.amai.sighting import Sighting as BenchSighting
from engine.errors import NeurotableError, known
from engine.events import Json
from engine.mindz.rules.cards import COLOURS
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from firmware.table.game import Game
from kit.amai import payloads as amai_payloads
from kit.mindz import payloads as mindz_payloads

from .score import Score

Card = TypeVar("Card")


class CardEntry(msgspec.Struct):
    """A card, by the text of its QR code."""

    text: str
    place: str = ""  # on amai!'s bench


class MatPosition(msgspec.Struct):
    """A Coder Mindz position, as `neurotable read --json` gives it."""

    bots: dict[str, str]
    tokens: dict[str, list[str]] = {}
    cards: list[CardEntry | str] = []
    function: list[CardEntry | str] = []
    die: int | None = None


class BenchPosition(msgspec.Struct):
    """The cards on amai!'s bench, in any order."""

    cards: list[CardEntry]


def position_of(seen: Sighting | BenchSighting) -> Json:
    """Only what lies where: a sighting also says what is hidden, and how the Bots are painted."""
    if isinstance(seen, BenchSighting):
        cards = sorted((place, amai_payloads.payload(card)) for place, card in seen.cards)
        return {"cards": [{"place": place, "text": text} for place, text in cards]}
    return {
        "bots": dict(seen.bots),
        "tokens": {colour: sorted(circles) for colour, circles in seen.tokens.items() if circles},
        "cards": [mindz_payloads.payload(card) for card in seen.cards],
        "function": [mindz_payloads.payload(card) for card in seen.function],
        "die": seen.die,
    }


def read_position(line: Json, game: Game[Any]) -> Json:
    """Raises NeurotableError or msgspec.ValidationError for a position that this game cannot have."""
    if game.engine.name == "amai":
        entries = msgspec.convert(line, BenchPosition).cards
        laid = tuple((known(entry.place, PLACES, "place"), _card(entry, amai_payloads.CARDS)) for entry in entries)
        return position_of(BenchSighting(laid))
    given = msgspec.convert(line, MatPosition)
    if given.die is not None and not 1 <= given.die <= 6:
        raise NeurotableError(f"a die shows 1 to 6, not {given.die}")
    bots = {known(colour, COLOURS, "colour"): _circle(at, game) for colour, at in given.bots.items()}
    tokens = {
        known(colour, COLOURS, "colour"): frozenset(_circle(at, game) for at in circles)
        for colour, circles in given.tokens.items()
    }
    cards = tuple(_card(entry, mindz_payloads.CARDS) for entry in given.cards)
    function = tuple(_card(entry, mindz_payloads.CARDS) for entry in given.function)
    return position_of(Sighting(bots, tokens, cards, function, given.die))


def _card(entry: CardEntry | str, cards: Mapping[str, Card]) -> Card:
    text = entry if isinstance(entry, str) else entry.text
    if text not in cards:
        raise NeurotableError(f"no card of this game has the code {text[:40]!r}")
    return cards[text]


def _circle(name: str, game: Game[Any]) -> str:
    if name not in game.engine.places:
        raise NeurotableError(f"the board has no circle {name[:40]!r}")
    return name


def score_picture(name: str, seen: Any, truth: Json, game: Game[Any], *, may_be_unsure: bool) -> Score:
    if isinstance(seen, Unsure):
        if may_be_unsure:
            return Score(excused=1)
        return Score(unsure=1, failures=[f"{name}: unsure. {game.voice.say(seen.why)}"])
    read = position_of(seen)
    if differences := [f"{key} {read[key]}, not {truth[key]}" for key in truth if read[key] != truth[key]]:
        return Score(wrong=1, failures=[f"{name}: wrong. It read {'; '.join(differences)}"])
    return Score(right=1)
