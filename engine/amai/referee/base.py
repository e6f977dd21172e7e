"""What the referees at the bench and on the screen share: recording, corrections, and entering a turn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import msgspec

from engine.amai.match.entered_turn import checked_play, entry_options, play_from
from engine.amai.match.history import Match
from engine.amai.rules.names import card_names, player_name
from engine.amai.view import match_view
from engine.commands import AskHint, EndEarly, EnterTurn, Leave, MatchCommand, TakeBack
from engine.errors import RulesError, known
from engine.events import Event, Json, MatchEnded, MatchStarted, PlayerLeft, TurnPlayed, TurnTakenBack
from engine.game import Lamp, Status
from engine.i18n.messages import Message, Voice, _, message


class AmaiReferee(ABC):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        self.match, self._t = Match(started), started.t
        for event in past:
            self.match.apply(event)
        self._events: list[Event] = []
        self._hint: Message | None = None

    @abstractmethod
    def _status(self) -> Status:
        """While the match is not over."""

    @abstractmethod
    def _begin(self) -> None:
        """Forgets the turn in play, and waits for the one that the match is at."""

    @abstractmethod
    def _obey(self, command: MatchCommand) -> None:
        """One that is on offer, and is no correction."""

    def _corrected(self, command: MatchCommand) -> None:
        self._begin()

    @property
    def _turn_begun(self) -> bool:
        return False

    @property
    def _watching(self) -> bool:
        return False

    @property
    def status(self) -> Status:
        if not self.match.over:
            return self._status()
        winner = self.match.position.winner
        says = message("amai.over", player=player_name(winner)) if winner else message("event.ended_early")
        return Status(says, lamps=frozenset([Lamp.OK]), offers=frozenset([TakeBack]), watching=self._watching)

    def _offers(self, more: dict[type[MatchCommand], object]) -> frozenset[type[MatchCommand]]:
        match = self.match
        usual: dict[type[MatchCommand], object] = {
            TakeBack: match.turns or self._turn_begun,
            Leave: len(match.position.players) > 1,
            EndEarly: True,
        }
        return frozenset(command for command, now in (usual | more).items() if now)

    def obey(self, command: MatchCommand, t: float) -> list[Event]:
        self._t = t
        if type(command) not in self.status.offers:
            raise RulesError(_("that cannot be done now"))
        if isinstance(command, TakeBack | EnterTurn | Leave | EndEarly):
            self._record(self._correction(command))
            self._corrected(command)
        elif isinstance(command, AskHint):
            self._hint = self._what_can_be_laid()
        else:
            self._obey(command)
        return self._recorded()

    def _what_can_be_laid(self) -> Message:
        player = self.status.player
        assert player is not None
        wanted = dict.fromkeys(card for _, card in self.match.position.works[player].wanted)
        return message("amai.hint", player=player_name(player), cards=card_names(wanted))

    def _correction(self, command: TakeBack | EnterTurn | Leave | EndEarly) -> Event:
        match, t, upcoming = self.match, self._t, len(self.match.turns) + 1
        match command:
            case TakeBack(turn=None) if self._turn_begun or match.ended_early:
                return TurnTakenBack(t, upcoming)
            case TakeBack(turn=None):  # a computer would only play its turn again
                people = (n for n, past in enumerate(match.turns, 1) if past.player not in match.setup.computers)
                return TurnTakenBack(t, max(people, default=1))
            case TakeBack(turn=int(turn)) if 1 <= turn <= upcoming - bool(match.position.winner):
                return TurnTakenBack(t, turn)
            case TakeBack():
                raise RulesError(f"there is no turn {command.turn} to take back")
            case Leave():
                return PlayerLeft(t, known(command.player, match.position.players, "player"))
            case EnterTurn():
                player, play = play_from(match.position, command.play)
                play = checked_play(match.position, player, play)
                return TurnPlayed(t, upcoming, player, msgspec.to_builtins(play), source="typed")
        return MatchEnded(t, (), early=True)

    def options(self, question: Json, voice: Voice) -> Json:
        if EnterTurn not in self.status.offers:
            raise RulesError(_("that cannot be done now"))
        return entry_options(self.match.position, question, voice)

    def view(self, voice: Voice) -> Json:
        return match_view(self.match.position, self.match.setup.computers, voice)

    def _record(self, event: Event) -> None:
        self.match.apply(event)
        self._events.append(event)
        if isinstance(event, TurnPlayed | TurnTakenBack):
            self._hint = None
        if isinstance(event, TurnPlayed) and (winner := self.match.position.winner):
            self._events.append(MatchEnded(self._t, (winner,)))

    def _recorded(self) -> list[Event]:
        events, self._events = self._events, []
        return events
