"""The referee at the bench. docs/amai.md tells it in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from engine.amai.bench import BenchTurn, Layout, Reading
from engine.amai.cards import SHEET, SYSTEM, Card, sheet_of
from engine.amai.chair import Chair
from engine.amai.content import TAKE, can_deadlock
from engine.amai.race import OWN_SYSTEMS
from engine.amai.sighting import LOST_PLACE, Sighting
from engine.amai.telling import announced, lost
from engine.amai.view import match_view
from engine.amai.words import card_name, player_name
from engine.amai.work import Play
from engine.commands import AskHint, EnterTurn, GoOn, LetStand, MatchCommand
from engine.events import Event, FoulCalled, FoulMended, Json, MatchStarted, Prepared, TurnPlayed
from engine.game import Lamp, Status
from engine.messages import Message, Voice, in_turn, message, words
from engine.sighting import Unsure

PATIENCE = 0.35  # seconds that a foul must be seen for: a hand may only have paused
UNSEEN_TURN = 8.0  # seconds without a view, in which a whole turn may have been played


@dataclass(frozen=True)
class Finding:
    says: Message
    lamps: frozenset[Lamp] = frozenset()
    foul: str | None = None
    by: str = ""


class BenchReferee(Chair):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        super().__init__(started, past)
        self._seen: Sighting | None = None
        self._unchanged_since, self._seen_at = math.inf, started.t
        self._left: set[Card] = set()  # they have counted, and are only waiting to go home
        self._begin()

    def _begin(self, *, taken_back: bool = False) -> None:
        self._turn: BenchTurn | None = None
        self._last: BenchTurn | None = None  # it can be amended until the next sheet
        self._foul: Finding | None = None
        self._stranger: str | None = None  # whose sheet lies there out of turn
        self._lost_track = False
        if taken_back and self._seen:
            self._left = {card for _, card in self._seen.cards}
        elif last := self.match.turns[-1] if self.match.turns else None:
            self._left |= {sheet_of(last.player), *(Card(kind, number) for _, kind, number in last.play.shown)}
        self._finding = (
            self._judge(self._seen or Sighting(), forget=False) if not self.match.over else Finding(words(""))
        )

    @property
    def playing(self) -> bool:
        return self._seen is not None and not self.match.over and bool(self.match.start.systems)

    @property
    def _watching(self) -> bool:
        return True

    @property
    def _turn_begun(self) -> bool:
        return self._turn is not None

    @property
    def _player(self) -> str | None:
        race = self.match.race
        return self._turn.player if self._turn else race.movers[0] if race.is_set_up and len(race.movers) == 1 else None

    def _status(self) -> Status:
        foul, turn = self._foul, self._turn
        offers: dict[type[MatchCommand], object] = {
            EnterTurn: self.match.race.is_set_up,
            AskHint: self._player,
            LetStand: foul and turn and foul.foul != "out_of_turn",
            GoOn: self._stranger and not turn,
        }
        return Status(
            (foul or self._finding).says if foul or not self._finding.foul else message("amai.checking"),
            turn.number if turn else len(self.match.turns) + 1,
            self._player,
            frozenset([Lamp.BLOCKED]) if foul else self._finding.lamps,
            foul=foul is not None,
            hint=self._hint,
            offers=self._offers(offers),
        )

    def see(self, sighting: Sighting | Unsure, t: float) -> list[Event]:
        self._t = t
        if self.match.over or isinstance(sighting, Unsure):
            self._unchanged_since = math.inf
            return []
        blind = self._unchanged_since == math.inf
        self._lost_track |= blind and t - self._seen_at >= UNSEEN_TURN and bool(self.match.turns)
        self._unchanged_since, self._seen_at = min(self._unchanged_since, t), t
        if sighting != self._seen:
            self._seen, self._unchanged_since = sighting, t
            self._weigh(self._judge(sighting))
        finding = self._finding
        if finding.foul and finding != self._foul and t - self._unchanged_since >= PATIENCE:
            self._foul, lying = finding, {"cards": [(place, *card) for place, card in sighting.cards]}
            self._record(FoulCalled(t, self.status.turn or 0, finding.by, finding.foul, finding.says, lying))
        return self._recorded()

    def _weigh(self, finding: Finding) -> None:
        self._finding = finding
        if not finding.foul:
            self._mended()

    def _mended(self) -> None:
        if self._foul:
            self._record(FoulMended(self._t, self._turn.number if self._turn else len(self.match.turns) + 1))
        self._foul = None

    def _obey(self, command: MatchCommand) -> None:
        assert self._seen is not None
        self._foul = None
        if self._turn:
            self._accept(self._turn, self._turn.read(), source="let_stand")
        else:
            self._go_on()
        self._weigh(self._judge(self._seen))

    def _go_on(self) -> None:
        while self._stranger not in (movers := self.match.race.movers):
            self._record(
                TurnPlayed(self._t, len(self.match.turns) + 1, movers[0], msgspec.to_builtins(Play()), source="gap")
            )
        self._last = None

    def _judge(self, seen: Sighting, *, forget: bool = True) -> Finding:
        self._left &= {card for _, card in seen.cards} if forget else self._left
        lying = {card: place for place, card in seen.cards if card not in self._left}
        sheets = [player for player in seen.sheets if sheet_of(player) in lying]
        systems, race, self._stranger = [card for card in lying if card.kind == SYSTEM], self.match.race, None
        if self.match.over:
            return Finding(words(""))
        if not race.is_set_up or (systems and not self.match.turns and not (self._turn and self._turn.cards)):
            self._turn = None
            return self._set_up(sheets, systems)
        sheets = [player for player in sheets if player in race.players]
        if self._turn is None and (finding := self._open(seen, sheets, lying)):
            return finding
        assert self._turn is not None
        lying = {card: place for place, card in seen.cards if card not in self._left}
        return self._follow(self._turn, sheets, lying) or self._judge(seen)

    def _set_up(self, sheets: list[str], systems: list[Card]) -> Finding:
        race = self.match.race
        if len(sheets) == len(systems) == 1 and (player := sheets[0]) in race.players:
            system, name = race.content.systems.get(systems[0].number), player_name(player)
            others = [race.content.systems[n] for other, n in race.systems.items() if other != player]
            if system is None or (system.is_own and OWN_SYSTEMS not in race.house_rules):
                return Finding(message("amai.system.own" if system else "amai.system.unknown"))
            if system in others:
                return Finding(message("amai.system.taken", player=name))
            if len(others) + 1 == len(race.players) and can_deadlock([*others, system]):
                return Finding(message("amai.system.deadlock", player=name))
            self._record(Prepared(self._t, {"systems": {player: system.number}}))
            self._left |= {sheet_of(player), systems[0]}
            says = message("amai.system.shown", player=name, title=words(system.title), idea=words(system.idea))
            return Finding(says, frozenset([Lamp.OK]))
        if len(sheets) > 1 or len(systems) > 1:
            return Finding(message("amai.system.one"))
        waiting = [player for player in (*sheets, *race.players) if player in race.players and player not in race.works]
        return Finding(message("amai.system.show", player=player_name((waiting or race.players)[0])))

    def _open(self, seen: Sighting, sheets: list[str], lying: Layout) -> Finding | None:
        """Begins the turn of the player whose sheet lies there, or says why not."""
        race, last = self.match.race, self._last
        if mover := next((player for player in sheets if player in race.movers), None):
            self._turn, self._last, self._lost_track = (
                BenchTurn(self.match, len(self.match.turns) + 1, mover),
                None,
                False,
            )
            return None
        if not sheets:
            return self._invite(lying)
        if last and sheets == [last.player] and not self._lost_track:
            self._left -= last.cards
            last.reopen({card: place for place, card in seen.cards})
            self._turn, self._last = last, None
            return None
        self._stranger = sheets[0]
        if self._lost_track and any(card.kind != SHEET for card in lying):
            self._go_on()
            return self._open(seen, sheets, lying)
        if self._lost_track:
            return Finding(message("amai.missed"))
        return _out_of_turn(sheets[0], race.movers)

    def _invite(self, lying: Layout) -> Finding:
        movers, lamps = self.match.race.movers, frozenset([Lamp.OK] * bool(self.match.turns))
        if len(movers) > 1:
            return Finding(message("amai.who_starts", players=tuple(map(player_name, movers))))
        key = "amai.sheet_first" if lying else "amai.tidy" if self._left else "amai.turn"
        return Finding(message(key, player=player_name(movers[0])), lamps)

    def _follow(self, turn: BenchTurn, sheets: list[str], lying: Layout) -> Finding | None:
        """None once the turn is accepted."""
        sheet_down, others = turn.player in sheets, [player for player in sheets if player != turn.player]
        if sheet_down and others:  # nobody can tell whose the cards are
            if others == [turn.before.after_whom(turn.player)] or not self.match.turns:
                return Finding(message("amai.lift", player=player_name(turn.player)))
            return _out_of_turn(others[-1], (turn.player,))
        # Cards that come with the next sheet are the next player's, unless they mend this turn.
        theirs = {card: at for card, at in lying.items() if not others or card in turn.cards or at == LOST_PLACE}
        turn.watch(theirs, sheet_down=sheet_down)
        reading = turn.read()
        wrong = [(card, objection) for card, objection in reading.wrong.items() if card in lying]
        complete = not reading.race.works[turn.player].wanted
        if not reading.owed and (complete or not (wrong or sheet_down)):
            self._accept(turn, reading)
            return None
        if wrong:
            card, (code, why) = wrong[0]
            says = in_turn(why, message("amai.take_back", card=card_name(card.kind)))
            accused = not sheet_down and code != "wrong_place"
            return Finding(says, frozenset([Lamp.BLOCKED]), code if accused else None, turn.player)
        if reading.owed and (not sheet_down or turn.layout):
            return Finding(reading.owed.why, foul=reading.owed.code if others else None, by=turn.player)
        return _advice(turn, reading)

    def _accept(self, turn: BenchTurn, reading: Reading, source: str = "camera") -> None:
        self._mended()
        play = turn.play(reading, as_it_stands=source == "let_stand")
        if play != turn.accepted:
            notices = tuple(turn.notices(reading, play))
            self._record(TurnPlayed(self._t, turn.number, turn.player, msgspec.to_builtins(play), notices, source))
        turn.accepted, self._turn, self._last = play, None, turn if source == "camera" else None
        self._left |= turn.cards | {sheet_of(turn.player)}

    def view(self, voice: Voice) -> Json:
        race = self._turn.read().race if self._turn else self.match.race
        return match_view(race, (), voice)


def _out_of_turn(player: str, movers: Sequence[str]) -> Finding:
    says = message("amai.foul.out_of_turn", player=player_name(player), mover=tuple(map(player_name, movers)))
    return Finding(says, foul="out_of_turn", by=player)


def _advice(turn: BenchTurn, reading: Reading) -> Finding:
    """While the sheet lies there, and nothing is wrong."""
    name = player_name(turn.player)
    if turn.layout:
        return Finding(message("amai.good", player=name), frozenset([Lamp.OK]))
    if not reading.events:
        return Finding(message("amai.collect", player=name))
    race, last = turn.before.after_events(turn.player, reading.events[:-1])[0], reading.events[-1]
    event = race.content.events[last.event]
    says = in_turn(*map(lost, last.lost)) if last.lost else announced(race, turn.player, event)
    safe = event.effect != TAKE and race.is_protected(turn.player, event)
    return Finding(
        in_turn(says, reading.owed.why) if last.lost and reading.owed else says, frozenset([Lamp.SAFE] * safe)
    )
