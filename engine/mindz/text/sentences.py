"""An ending and an order of play in words."""

from collections.abc import Sequence

from engine.i18n.messages import Message, message
from engine.mindz.rules.cards import SHOOT
from engine.mindz.rules.endings import Ending, Played
from engine.mindz.rules.names import bot_name, card_name


def order_in_words(order: Sequence[Played]) -> tuple[Message, ...]:
    def words(played: Played) -> Message:
        key = "order.stuck" if played.stuck else "order.shoot" if played.card == SHOOT else "order.to"
        return message(key, card=card_name(played.card), circle=played.bot)

    return tuple(map(words, order))


def ending_in_words(ending: Ending, voice: str) -> tuple[Message, ...]:
    """What a turn achieves: as it is `done`, or as something `to_do`."""
    said = [message(f"{voice}.collect", circle=circle) for circle in ending.collected]
    said += [message(f"{voice}.shoot", other=bot_name(ending.shot))] if ending.shot else []
    return (*said, message(f"{voice}.finish") if ending.finished else message(f"{voice}.stop", circle=ending.bot))
