"""Compares the pieces that are seen with where a position has them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from engine.i18n.messages import Message, message
from engine.mindz.rules.names import bot_name
from engine.mindz.rules.position import Position
from engine.mindz.sighting import Sighting


@dataclass(frozen=True)
class Stray:
    """A piece that is out of place. A token that `belongs` nowhere goes on its END."""

    colour: str
    is_bot: bool
    belongs: str | None
    seen_at: str | None

    @property
    def marks(self) -> tuple[str, ...]:
        return (self.belongs,) if self.belongs else ()

    def way_back(self) -> Message:
        bot = bot_name(self.colour)
        if self.belongs is None:
            return message("mend.token_off", bot=bot, circle=self.seen_at or "")
        return message("mend.bot" if self.is_bot else "mend.token", bot=bot, circle=self.belongs)


def strays(position: Position, seen: Sighting, *, moving: Collection[str] = ()) -> Iterator[Stray]:
    """The `moving` Bots may be anywhere, and may have taken their tokens. One that is done may be lifted."""
    for colour, circle in position.bots.items():
        if (
            colour not in moving
            and colour not in (*position.finished, *position.failed)
            and seen.bots.get(colour) != circle
        ):
            yield Stray(colour, True, circle, seen.bots.get(colour))
    for colour in position.bots if position.level.tokens else ():
        circles, lying = position.tokens.get(colour, frozenset()), seen.tokens.get(colour, frozenset())
        extra = sorted(lying - circles)
        for circle in sorted(circles - lying):
            if extra:
                yield Stray(colour, False, circle, extra.pop())
            elif colour not in moving and circle not in seen.bots.values():  # a Bot can hide a token
                yield Stray(colour, False, circle, None)
        yield from (Stray(colour, False, None, circle) for circle in extra)


def stands(position: Position, seen: Sighting, *, moving: Collection[str] = ()) -> bool:
    return next(strays(position, seen, moving=moving), None) is None
