"""The facts of a turn and of a foul, as the record holds them."""

from dataclasses import replace

import msgspec

from engine.mindz.players.seat import Move
from engine.mindz.rules.cards import SHOOT, Card
from engine.mindz.rules.endings import Ending, Played
from engine.mindz.rules.position import Position
from engine.mindz.rules.program import lost_at


class Standing(msgspec.Struct, frozen=True):
    """Where the Bots and the tokens stand, by colour."""

    bots: dict[str, str]
    tokens: dict[str, tuple[str, ...]]


class FoulScene(Standing, frozen=True):
    """Where the pieces stood at a foul, with the cards and the die of the turn that it is about."""

    cards: tuple[tuple[str, str], ...]  # colour and kind
    die: int | None


class Play(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The facts of an accepted turn, as the record and the verdict hold them."""

    cards: tuple[str, ...]
    bot: str
    collected: tuple[str, ...]
    shot: str | None
    finished: bool
    die: int | None
    numbers: tuple[int, ...] = ()  # which card of its kind each one was
    function: tuple[tuple[str, int], ...] = ()  # on the turn that made it: kind and number
    order: tuple[Played, ...] = ()  # one way in which the cards lead there
    lost_at: int | None = None  # the card, counted from 1, at which a program could no longer finish
    computer: str | None = None
    stands: Standing | None = None  # where everything stood, on a turn that was let stand

    @property
    def ending(self) -> Ending:
        return Ending(self.bot, self.collected, self.shot, self.finished)

    def leads_to(self, before: Position) -> Position:
        if self.function:
            before = before.with_function([kind for kind, _ in self.function])
        after = before.after(self.ending)
        if self.stands is None:
            return after
        return replace(after, bots={**after.bots, **self.stands.bots}).with_tokens(self.stands.tokens)


def as_play(move: Move, computer: str | None) -> Play:
    """A failed program's Bot and tokens go back, so its play has them where they began."""
    position, ending = move.position, move.ending
    cards = move.hand + [Card(position.player, SHOOT)] * bool(ending.shot)
    kinds = [card.kind for card in cards]
    failed = position.level.autonomous and not ending.finished
    return Play(
        tuple(kinds),
        position.bots[position.player] if failed else ending.bot,
        () if failed else ending.collected,
        ending.shot,
        ending.finished,
        move.face,
        tuple(card.number for card in cards),
        tuple((card.kind, card.number) for card in move.function),
        tuple(position.explain(kinds, ending)),
        lost_at(position, kinds) if failed else None,
        computer,
    )
