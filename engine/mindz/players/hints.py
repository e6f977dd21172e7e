"""Hints, each giving away more than the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.i18n.messages import Message, message
from engine.mindz.players.strategies import best_move, options
from engine.mindz.rules.cards import SHOOT
from engine.mindz.rules.endings import Ending, Played
from engine.mindz.rules.names import bot_name, card_name
from engine.mindz.rules.position import Position


@dataclass(frozen=True)
class Hint:
    says: Message
    marks: tuple[str, ...] = ()
    path: tuple[str, ...] = ()


def order_in_words(order: Sequence[Played]) -> tuple[Message, ...]:
    def words(played: Played) -> Message:
        key = "order.stuck" if played.stuck else "order.shoot" if played.card == SHOOT else "order.to"
        return message(key, card=card_name(played.card), circle=played.bot)

    return tuple(map(words, order))


def deeds(ending: Ending, voice: str) -> tuple[Message, ...]:
    """What a turn achieves: as it is `done`, or as something `to_do`."""
    said = [message(f"{voice}.collect", circle=circle) for circle in ending.collected]
    said += [message(f"{voice}.shoot", other=bot_name(ending.shot))] if ending.shot else []
    return (*said, message(f"{voice}.finish") if ending.finished else message(f"{voice}.stop", circle=ending.bot))


def hints_for(position: Position, cards: list[str]) -> list[Hint]:
    """For a drawn hand, or a program."""
    endings, good = options(position, cards), best_move(position, cards)
    bot, order = bot_name(position.player), position.explain(cards + [SHOOT] * bool(good.shot), good)
    circles = tuple(sorted({ending.bot for ending in endings}))
    path = (position.bots[position.player], *(played.bot for played in order))
    return [
        Hint(message("hint.where", bot=bot), circles),
        Hint(message("hint.good", bot=bot, deeds=deeds(good, "to_do")), (good.bot,)),
        Hint(message("hint.order", order=order_in_words(order)), (good.bot,), path),
    ]
