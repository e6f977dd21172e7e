"""The names of the game's things, for the prints and for what the table says."""

from collections.abc import Iterable, Sequence

from engine.i18n.messages import Message, message
from engine.mindz.rules.cards import Card

BOT_NAMES = {"turquoise": "Bo", "red": "Mo", "purple": "Jo", "green": "Po"}


def bot_name(colour: str) -> Message:
    return Message(f"bot.{colour}")


def card_name(kind: str) -> Message:
    return Message(f"card.{kind}")


def card_names(cards: Iterable[Card | str]) -> tuple[Message, ...]:
    return tuple(card_name(card if isinstance(card, str) else card.kind) for card in cards)


def result(finished: Sequence[str], *, early: bool) -> Message:
    return message("over", bot=bot_name(finished[0])) if finished else message("over.early" if early else "over.nobody")
