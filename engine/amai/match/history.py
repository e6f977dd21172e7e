"""A match, rebuilt from its events."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from engine.amai.match.possible_works import PossibleWorks, possible_works_after, with_overlooked
from engine.amai.rules.cards import Card
from engine.amai.rules.contentfile import parse_content
from engine.amai.rules.position import Position, may_start
from engine.amai.rules.work import Play, Work
from engine.amai.sighting import CONDITIONS_PLACE, LOST_PLACE
from engine.events import Event, Hidden, Json, MatchEnded, MatchStarted, PlayerLeft, Prepared, TurnPlayed, TurnTakenBack


@dataclass(frozen=True)
class PastTurn:
    player: str
    play: Play
    after: Position
    source: str


class Recount(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The facts of a Prepared event that puts the table's count right: what a player had laid before a turn."""

    turn: int
    player: str
    laid: dict[str, int]
    conditions: tuple[str, ...]

    @classmethod
    def of(cls, turn: int, player: str, work: Work) -> "Recount":
        return cls(turn, player, dict(work.laid), tuple(sorted(work.conditions)))


class Match:
    def __init__(self, started: MatchStarted) -> None:
        self.setup = setup = started.setup
        content, first = parse_content(str(started.material.get("content", ""))), may_start(setup.players, setup.names)
        self.start = Position(content, setup.players, first, frozenset(setup.house_rules))
        self.turns: list[PastTurn] = []
        self.left: dict[str, int] = {}  # the players who have gone, and after how many turns
        self.recounts: dict[int, dict[str, Work]] = {}  # before each turn
        self._possible_works: list[PossibleWorks] = [{}]  # before each turn, as far as they have been asked for
        self._overlooked: dict[int, dict[str, set[str]]] = {}  # before each turn, by player; it is not recorded
        self.ended_early = False
        self.deals: dict[int, list[Json]] = {}  # on the screen, for each turn: the cards at its start, and the latest

    @property
    def position(self) -> Position:
        return self.before(len(self.turns) + 1)

    @property
    def over(self) -> bool:
        return self.ended_early or self.position.winner is not None

    def before(self, turn: int) -> Position:
        position = self.turns[turn - 2].after if turn > 1 else self.start
        for player, work in self.recounts.get(turn, {}).items():
            position = position.with_work(player, work)
        return position.without([player for player, after in self.left.items() if after < turn])

    def apply(self, event: Event) -> None:
        match event:
            case Prepared() if "systems" not in event.facts:
                recount = msgspec.convert(event.facts, Recount)
                work = Work(self.start.works[recount.player].plan, recount.laid, frozenset(recount.conditions))
                self.recounts.setdefault(recount.turn, {})[recount.player] = work
            case Prepared():
                for player, number in event.facts["systems"].items():
                    self.start = self.start.with_system(player, number)
            case Hidden() if event.facts:  # the export of an open match leaves them empty
                self.deals.setdefault(len(self.turns) + 1, [event.facts])[1:] = [event.facts]
            case TurnPlayed():
                play = msgspec.convert(event.play, Play)
                after = self.before(event.turn).after(event.player, play)
                self.turns[event.turn - 1 :] = [PastTurn(event.player, play, after, event.source)]
                del self._possible_works[event.turn :]
            case TurnTakenBack():
                del self._possible_works[event.turn :]
                self.recounts = {turn: works for turn, works in self.recounts.items() if turn < event.turn}
                self._overlooked = {turn: at for turn, at in self._overlooked.items() if turn <= event.turn}
                del self.turns[event.turn - 1 :]
                self.left = {player: min(after, len(self.turns)) for player, after in self.left.items()}
                self.ended_early = False
                self._restart_turn()
            case PlayerLeft():
                self.left[event.player] = len(self.turns)
                self._restart_turn()
            case MatchEnded():
                self.ended_early = event.early

    def _restart_turn(self) -> None:
        turn = len(self.turns) + 1
        self.deals = {n: deals[:1] if n == turn else deals for n, deals in self.deals.items() if n <= turn}

    def homes(self, turn: int) -> dict[Card, tuple[str, str]]:
        """Before a turn: the player and the place for which each printed card was last seen to be laid."""
        homes: dict[Card, tuple[str, str]] = {}
        for number, past in enumerate(self.turns[: turn - 1], 1):
            # A card that is shown as lost may be a twin from the hand. Then the laid one can come round again.
            twins = {kind for at, kind, n in past.play.shown if at == LOST_PLACE and Card(kind, n) not in homes}
            losses = (loss for event in past.play.events for loss in event.lost if not loss.hand)
            lost = {(loss.player, loss.card) for loss in losses if loss.card in twins or not past.play.shown}
            homes = {c: home for c, home in homes.items() if (home[0], c.kind) not in lost and past.source != "gap"}
            for place, kind, n in past.play.shown:
                homes.pop(Card(kind, n), None)
                if (place, kind) in past.play.build or ((None, kind) in past.play.build and place == CONDITIONS_PLACE):
                    homes[Card(kind, n)] = (past.player, place)
            if any(LOST_PLACE in places for places in self._overlooked.get(number + 1, {}).values()):
                homes = {}
        return homes

    def overlook(self, turn: int, players: Iterable[str], places: set[str]) -> bool:
        """Their cards may have passed unseen through these places before a turn. Returns whether that is news."""
        turn = max(turn, 2)  # a count can be put right only after the first
        known = self._overlooked.setdefault(turn, {})
        if news := {
            player: known.get(player, set()) | places for player in players if places - known.get(player, set())
        }:
            known |= news
            del self._possible_works[turn - 1 :]
        return bool(news)

    def possible_works(self, turn: int) -> PossibleWorks:
        """Before a turn."""
        for number in range(len(self._possible_works), turn):
            past, before = self.turns[number - 1], self.before(number)
            possible_works = possible_works_after(self._possible_works[-1], before, past.player, past.play, past.source)
            self._possible_works.append(
                with_overlooked(possible_works, past.after, self._overlooked.get(number + 1, {}))
            )
        return self._possible_works[turn - 1]
