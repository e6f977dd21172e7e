"""A match, rebuilt from its events."""

from collections import Counter
from dataclasses import dataclass, replace

import msgspec

from engine.events import Event, MatchEnded, MatchStarted, PlayerLeft, Prepared, TurnPlayed, TurnTakenBack
from engine.mindz.players.seat import Draw, Seat
from engine.mindz.players.strategies import STRATEGIES
from engine.mindz.rules.boardfile import parse_board
from engine.mindz.rules.cards import ADVANCED, BASIC, FUNC, Card
from engine.mindz.rules.endings import Ending, Played
from engine.mindz.rules.position import Position


class Layout(msgspec.Struct, frozen=True):
    bots: dict[str, str]
    tokens: dict[str, tuple[str, ...]]


class Seen(Layout, frozen=True):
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
        return replace(after, bots={**after.bots, **self.stands.bots}).with_tokens(self.stands.tokens)


@dataclass(frozen=True)
class PastTurn:
    before: Position
    play: Play
    after: Position
    source: str


class _Computer(Seat):
    def draw(self, position: Position, nth: int) -> Draw:
        """Some of its turns may have been entered or missed, so only the position says whether it has a Function."""
        draw = super().draw(position, nth)
        if self.colour in position.functions or not any(card.kind == FUNC for card in draw.hand):
            return replace(draw, three=[])
        return replace(draw, three=next(earlier.three for earlier in self._draws if earlier.three))


class Match:
    def __init__(self, started: MatchStarted) -> None:
        setup, board = started.setup, parse_board(started.material["board"])
        self.start = Position.start(setup.level, setup.players, setup.house_rules, board, advanced=setup.advanced)
        self.seed = setup.seed or 0
        self.computers = {c: _Computer(c, STRATEGIES[kind], self.seed) for c, kind in setup.computers.items()}
        self.rounds: Counter[str] = Counter()  # that each has had to build a program, where the table deals
        self.added: dict[str, list[list[str]]] = {}  # what each person on the screen added in each of them
        self.on_screen = setup.screen
        self.turns: list[PastTurn] = []
        self.left: dict[str, int] = {}  # the players who have gone, and after how many turns
        self.ended_early = False
        self.piles_known = True  # until cards may have been drawn for a turn that does not count

    @property
    def position(self) -> Position:
        return self.before(len(self.turns) + 1)

    @property
    def over(self) -> bool:
        return self.ended_early or self.position.over

    @property
    def is_set_up(self) -> bool:
        """The tokens are placed, if the level has any."""
        return bool(self.start.tokens) or not self.start.level.tokens

    def computer(self, colour: str) -> str | None:
        """The kind of computer player in that seat."""
        return seat.strategy.name if (seat := self.computers.get(colour)) else None

    def before(self, turn: int) -> Position:
        position = self.turns[turn - 2].after if turn > 1 else self.start
        return position.without([colour for colour, after in self.left.items() if after < turn])

    def apply(self, event: Event) -> None:
        match event:
            case Prepared(facts={"round": colour}):
                self.rounds[colour] += 1
                if "adds" in event.facts:
                    self.added.setdefault(colour, []).append(event.facts["adds"])
            case Prepared():
                self.start = self.start.with_tokens(event.facts["tokens"])
            case TurnPlayed():
                play = msgspec.convert(event.play, Play)
                before = replace(self.before(event.turn), player=event.player)  # anyone may call a program
                self.turns[event.turn - 1 :] = [PastTurn(before, play, play.leads_to(before), event.source)]
            case TurnTakenBack():
                del self.turns[event.turn - 1 :]
                self.left = {colour: min(after, len(self.turns)) for colour, after in self.left.items()}
                self.ended_early = self.piles_known = False
            case PlayerLeft():
                self.left[event.player] = len(self.turns)
            case MatchEnded():
                self.ended_early = event.early

    def early_cards(self, turn: int, colour: str, hand: list[Card]) -> list[Card]:
        """The cards of a turn's hand that have come back before their pile ran out."""
        plays = [played.play for played in self.turns[: turn - 1] if played.before.player == colour]
        if not (self.piles_known and all(play.numbers for play in plays)):
            return []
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
