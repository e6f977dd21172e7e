"""The names of the game's things, for the prints and for what the table says."""

from collections.abc import Iterable, Sequence

from engine.i18n.messages import N_, Message, message
from engine.mindz.rules.cards import Card

BOT_NAMES = {"turquoise": "Bo", "red": "Mo", "purple": "Jo", "green": "Po"}

# Each card's title, and the line of code that it stands for.
CARD_WORDS = {
    "FWD": (N_("Move Forward"), "bot.step(FORWARD)"),
    "LEFT": (N_("Move Left"), "bot.step(LEFT)"),
    "RIGHT": (N_("Move Right"), "bot.step(RIGHT)"),
    "ANY1": (N_("Move Any 1"), "bot.step(ANY)"),
    "ANY2": (N_("Move Any 2"), "bot.step(ANY, times=2)"),
    "SHOOT": (N_("SHOOT"), "bot.shoot()"),
    "IFRIGHT": (N_("If Right"), "step(RIGHT if free else LEFT)"),
    "IFLEFT": (N_("If Left"), "step(LEFT if free else RIGHT)"),
    "IFEVEN": (N_("If Even"), "step(ANY, 2 if even else 1)"),
    "IFODD": (N_("If Odd"), "step(ANY, 2 if odd else 1)"),
    "LOOPFWD": (N_("Loop Forward"), "while clear: step(FORWARD)"),
    "LOOPBACK": (N_("Loop Back"), "while clear: step(BACK)"),
    "LOOPLEFT": (N_("Loop Left"), "while clear: step(LEFT)"),
    "LOOPRIGHT": (N_("Loop Right"), "while clear: step(RIGHT)"),
    "FUNC": (N_("Function"), "my_function()"),
    "FUNCCODE": (N_("Function Code"), "def my_function():"),
}


def bot_name(colour: str) -> Message:
    return Message(f"bot.{colour}")


def card_name(kind: str) -> Message:
    return Message(f"card.{kind}")


def card_names(cards: Iterable[Card | str]) -> tuple[Message, ...]:
    return tuple(card_name(card if isinstance(card, str) else card.kind) for card in cards)


def result(finished: Sequence[str], *, early: bool) -> Message:
    return message("over", bot=bot_name(finished[0])) if finished else message("over.early" if early else "over.nobody")
