"""A match, rebuilt from its events."""

from dataclasses import dataclass

import msgspec

from engine.amai.cards import SPECIALISATIONS, Card
from engine.amai.contentfile import parse_content
from engine.amai.race import Race, may_start
from engine.amai.sighting import CONDITIONS_PLACE
from engine.amai.work import Play
from engine.events import Event, Hidden, Json, MatchEnded, MatchStarted, PlayerLeft, Prepared, TurnPlayed, TurnTakenBack


@dataclass(frozen=True)
class PastTurn:
    player: str
    play: Play
    after: Race
    source: str


class Match:
    def __init__(self, started: MatchStarted) -> None:
        self.setup = setup = started.setup
        content, first = parse_content(str(started.material.get("content", ""))), may_start(setup.players, setup.names)
        self.start = Race(content, setup.players, first, frozenset(setup.house_rules))
        self.turns: list[PastTurn] = []
        self.left: dict[str, int] = {}  # the players who have gone, and after how many turns
        self.ended_early = False
        self.deals: dict[int, list[Json]] = {}  # on the screen, for each turn: the cards at its start, and the latest

    @property
    def race(self) -> Race:
        return self.before(len(self.turns) + 1)

    @property
    def over(self) -> bool:
        return self.ended_early or self.race.winner is not None

    def before(self, turn: int) -> Race:
        race = self.turns[turn - 2].after if turn > 1 else self.start
        return race.without([player for player, after in self.left.items() if after < turn])

    def apply(self, event: Event) -> None:
        match event:
            case Prepared():
                for player, number in event.facts["systems"].items():
                    self.start = self.start.with_system(player, number)
            case Hidden():
                self.deals.setdefault(len(self.turns) + 1, [event.facts])[1:] = [event.facts]
            case TurnPlayed():
                play = msgspec.convert(event.play, Play)
                after = self.before(event.turn).after(event.player, play)
                self.turns[event.turn - 1 :] = [PastTurn(event.player, play, after, event.source)]
            case TurnTakenBack():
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
        for past in self.turns[: turn - 1]:
            for place, kind, number in past.play.shown:
                homes.pop(Card(kind, number), None)
                if (place, kind) in past.play.build or ((None, kind) in past.play.build and place == CONDITIONS_PLACE):
                    homes[Card(kind, number)] = (past.player, place)
        return homes

    def doubtful_lanes(self, turn: int, player: str) -> set[str]:
        """Those in which the player may have laid cards that the table did not count."""
        lanes: set[str] = set()
        for past in (past for past in self.turns[: turn - 1] if past.player == player):
            lanes -= {lane for lane, _ in past.play.build}
            lanes |= set(SPECIALISATIONS) if past.source == "gap" else {lane for lane, _ in past.play.withdrawn if lane}
        return lanes
