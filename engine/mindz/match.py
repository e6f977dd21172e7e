"""A match, rebuilt from its events."""

from dataclasses import dataclass, replace

import msgspec

from engine.events import Event, MatchStarted, Prepared, TurnPlayed, TurnTakenBack
from engine.mindz.boardfile import parse_board
from engine.mindz.cards import ADVANCED, BASIC, Card
from engine.mindz.endings import Ending
from engine.mindz.position import Position


class Layout(msgspec.Struct, frozen=True):
    bots: dict[str, str]
    tokens: dict[str, tuple[str, ...]]


class Play(msgspec.Struct, frozen=True, omit_defaults=True):
    """The facts of an accepted turn, as the record and the verdict hold them."""

    cards: tuple[str, ...]
    bot: str
    collected: tuple[str, ...]
    shot: str | None
    finished: bool
    die: int | None
    numbers: tuple[int, ...] = ()  # which card of its kind each one was
    function: tuple[tuple[str, int], ...] = ()  # on the turn that made it: kind and number
    stands: Layout | None = None  # where everything stood, on a turn that was let stand

    @property
    def ending(self) -> Ending:
        return Ending(self.bot, self.collected, self.shot, self.finished)

    def leads_to(self, before: Position) -> Position:
        if self.function:
            before = before.with_function([kind for kind, _ in self.function])
        after = before.after(self.ending)
        if self.stands is None:
            return after
        tokens = {colour: frozenset(self.stands.tokens.get(colour, ())) for colour in after.tokens}
        return replace(after, bots={**after.bots, **self.stands.bots}, tokens=tokens)


@dataclass(frozen=True)
class Played:
    before: Position
    play: Play
    after: Position


class Match:
    def __init__(self, started: MatchStarted) -> None:
        setup, board = started.setup, parse_board(started.material["board"])
        self.start = Position.start(setup.level, setup.players, setup.house_rules, board)
        self.turns: list[Played] = []

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    def apply(self, event: Event) -> None:
        if isinstance(event, Prepared):
            self.start = self.start.with_tokens(event.facts["tokens"])
        if isinstance(event, TurnPlayed | TurnTakenBack):
            del self.turns[event.turn - 1 :]
        if isinstance(event, TurnPlayed):
            play = msgspec.convert(event.play, Play)
            self.turns.append(Played(self.position, play, play.leads_to(self.position)))

    def early_cards(self, turn: int, colour: str, hand: list[Card]) -> list[Card]:
        """The cards of a turn's hand that have come back before their pile ran out."""
        plays = [played.play for played in self.turns[: turn - 1] if played.before.player == colour]
        early: list[Card] = []
        for pile in (BASIC, ADVANCED):
            kept: set[Card] = set()  # in the Function, for good
            used: set[Card] = set()
            for play in plays:
                kept |= {Card(colour, *card) for card in play.function if card[0] in pile}
                drawn = {Card(colour, *card) for card in zip(play.cards, play.numbers, strict=False) if card[0] in pile}
                used = drawn & used if len(used | drawn | kept) >= sum(pile.values()) else used | drawn
            drawn = {card for card in hand if card.kind in pile}
            early += sorted(drawn & (kept if len(used | drawn | kept) >= sum(pile.values()) else kept | used))
        return early
