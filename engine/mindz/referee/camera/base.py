"""What the referees of all levels share: setting up, recording, and calling a foul only when it lasts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import replace
from random import Random

import msgspec

from engine.commands import (
    Act,
    AskHint,
    ComputersTurn,
    EndEarly,
    EnterTurn,
    GoOn,
    Leave,
    LetStand,
    MatchCommand,
    TakeBack,
)
from engine.errors import RulesError
from engine.events import Event, FoulCalled, FoulMended, Json, MatchEnded, MatchStarted, Prepared, TurnTakenBack
from engine.game import Lamp, Status
from engine.i18n.messages import N_, Voice, _, message
from engine.lookout import Lookout
from engine.mindz.match.history import Match, Seen
from engine.mindz.players.hints import Hint
from engine.mindz.referee.camera.findings import Finding, Foul, Wait
from engine.mindz.referee.camera.glow import signals
from engine.mindz.referee.camera.strays import stands, strays
from engine.mindz.referee.camera.tray import Tray
from engine.mindz.referee.corrections import correction, entry_options
from engine.mindz.rules.cards import FUNC, FUNCTION_CODE, Card
from engine.mindz.rules.names import bot_name, result
from engine.mindz.rules.placement import placing
from engine.mindz.sighting import CARD_PLACES, Sighting
from engine.mindz.view import match_view
from engine.sighting import Unsure

_NOT_NOW = {
    LetStand: N_("there is no move to let stand"),
    GoOn: N_("the table has missed nothing"),
    TakeBack: N_("there is no turn to take back"),
    AskHint: N_("lay all of your cards in the tray first"),
    ComputersTurn: N_("no computer is waiting for its turn"),
    EnterTurn: N_("place the tokens first"),
    Leave: N_("the last player cannot leave: end the match instead"),
    EndEarly: N_("the match is over"),
    Act: N_("this match is not played on the screen"),
}


class CameraReferee(ABC):
    def __init__(self, started: MatchStarted, past: Sequence[Event] = ()) -> None:
        self.match = Match(started)
        for event in past:
            self.match.apply(event)
        self.match.piles_known = not past  # the game may have been packed away, with or without a pause
        self._t = started.t
        self._events: list[Event] = []
        self._seen: Sighting | None = None
        self._seen_before = Sighting({})
        self._lookout = Lookout(started.t)
        self._tray = Tray(self._lookout)
        self._ready = False  # the pieces have been seen where the match has them
        self._interrupted = bool(past)  # so the mover's cards may already lie in the tray
        self._lay_there: frozenset[Card] = frozenset()  # those cards, until the next player's come
        self._cleared_away, self._resumed_at = False, 1
        self._lamps: frozenset[Lamp] = frozenset()
        self._finding: Finding = self._unseen()
        self._suspected: Foul | None = None
        self._suspected_at = started.t
        self._timers_from = started.t  # when the last turn was recorded
        self._foul: Foul | None = None
        self._called_at = 0  # the turn of that foul
        self._timing = False  # the finding will change with time alone
        self._hints: tuple[object, list[Hint]] = (None, [])
        self._begin()

    @abstractmethod
    def _begin(self) -> None:
        """Forgets the turn in play, and waits for the one that the match is at."""

    @abstractmethod
    def _judge(self, seen: Sighting) -> Finding:
        """Records what the sighting completes, sets the lamps, and returns what the table has to say."""

    @abstractmethod
    def _hint_steps(self) -> list[Hint]: ...

    @property
    @abstractmethod
    def _hint_topic(self) -> object:
        """What a hint would be about, or something false. Hints start afresh when it changes."""

    @property
    @abstractmethod
    def _player(self) -> str | None: ...

    def _let_stand(self, seen: Sighting) -> None:
        """Only for a referee that offers it, as are the next two."""
        raise NotImplementedError

    def _go_on(self, seen: Sighting) -> None:
        raise NotImplementedError

    def _computers_turn(self) -> None:
        raise NotImplementedError

    @property
    @abstractmethod
    def _turn_number(self) -> int: ...

    @property
    @abstractmethod
    def _turn_begun(self) -> bool: ...

    @property
    def playing(self) -> bool:
        return self._ready and not self.match.over

    @property
    def status(self) -> Status:
        if self.match.over:
            return Status(self._finding.says, lamps=self._lamps, offers=frozenset([TakeBack]))
        return Status(
            (self._foul or self._finding).says,
            self._turn_number,
            self._player,
            frozenset([Lamp.BLOCKED]) if self._foul else self._lamps,
            foul=self._foul is not None,
            hint=self._hint.says if self._hint else None,
            offers=frozenset(self._offers()),
        )

    def _offers(self) -> set[type[MatchCommand]]:
        applies: dict[type[MatchCommand], object] = {
            TakeBack: self._turn_begun or self.match.turns,
            AskHint: self._hint_topic,
            EnterTurn: self.match.is_set_up,
            Leave: len(self.match.position.racing) > 1,
            EndEarly: True,
        }
        return {command for command, now in applies.items() if now}

    @property
    def _hint(self) -> Hint | None:
        topic, hints = self._hints
        return hints[0] if hints and topic == self._hint_topic else None

    def view(self, voice: Voice) -> Json:
        hint, finding = self._hint or Hint(self._finding.says), self._foul or self._finding
        lit = signals(self.match.position, self._player if self.playing else None, finding.marks, hint.marks)
        return (
            match_view(self.match.position, self.match.computers, voice)
            | lit
            | {
                "marks": finding.marks or hint.marks,
                "way_back": finding.origin and finding.marks and (finding.origin, finding.marks[0]),
                "path": hint.path,
                "setting_up": not (self._ready or self.match.over),
            }
        )

    def options(self, question: Json, voice: Voice) -> Json:
        return entry_options(self.match.position, question, voice)

    def see(self, sighting: Sighting | Unsure, t: float) -> list[Event]:
        if self.match.over:
            self._seen = None
            return []
        self._t = t
        if isinstance(sighting, Unsure):
            self._lose_picture()
            return []
        seen = self._playable(sighting)
        if seen != self._seen:
            self._seen_before = self._seen or seen
        self._seen = seen
        self._take_in(seen)
        if self._timing or self._lookout.has_news:
            self._weigh(self._look(seen))
        if (foul := self._suspected) and foul != self._foul and self._is_sure(foul, seen):
            self._foul, self._called_at = foul, self._foul_turn(foul)
            shown = self._evidence(foul, seen)
            tokens = {colour: tuple(sorted(circles)) for colour, circles in shown.tokens.items()}
            lying = Seen(dict(shown.bots), tokens, tuple(card[:2] for card in shown.cards), shown.die)
            self._record(FoulCalled(t, self._called_at, foul.player, foul.code, foul.says, msgspec.to_builtins(lying)))
        return self._recorded()

    def _lose_picture(self) -> None:
        self._lookout.lose_picture()

    def _take_in(self, seen: Sighting) -> None:
        self._lookout.see(seen, self._t)
        self._tray.see(seen)

    def _is_sure(self, foul: Foul, seen: Sighting) -> bool:
        """Whether the foul has lasted, and each place that it rests on has been seen again since."""
        return self._lookout.confirms(self._suspected_at, if_needed=self._tray.places)

    def _evidence(self, foul: Foul, seen: Sighting) -> Sighting:
        """What the replay of a foul shows."""
        return seen

    def obey(self, command: MatchCommand, t: float) -> list[Event]:
        self._t = t
        if type(command) not in self.status.offers:
            raise RulesError(_(_NOT_NOW[EndEarly if self.match.over else type(command)]))
        if isinstance(command, AskHint):  # the last hint stays
            hints = self._hints[1][1:] or self._hints[1] if self._hint else self._hint_steps()
            self._hints = (self._hint_topic, hints)
        elif isinstance(command, LetStand | GoOn):
            assert self._seen is not None
            self._foul = self._suspected = None
            (self._let_stand if isinstance(command, LetStand) else self._go_on)(self._seen)
        elif isinstance(command, ComputersTurn):
            self._computers_turn()
        elif not isinstance(command, Act):
            self._record(correction(self.match, command, t, turn_begun=self._turn_begun))
            self._ready, self._foul, self._suspected = False, None, None
            self._interrupted = not isinstance(command, TakeBack)
            self._begin()
            self._finding = self._unseen()
        if self._seen:
            self._weigh(self._look(self._seen))
        return self._recorded()

    def _unseen(self) -> Wait:
        """What to say until the table has been looked at."""
        if self.match.over:
            return self._result()
        return self._setting_up(Sighting({})) or Wait(message("wait.clear_tray"))

    def _has_lasted(self, seconds: float, places: Set[str] = frozenset()) -> bool:
        """Whether the table was still seen as it is after so long. If not, it is judged again as time passes."""
        moment = max(self._lookout.changed_at, self._timers_from) + seconds
        self._timing = not self._lookout.has_seen(moment, places, CARD_PLACES if places else frozenset())
        return not self._timing

    def _foul_turn(self, foul: Foul) -> int:
        return self._turn_number

    def _playable(self, seen: Sighting) -> Sighting:
        """Without the card that is never played. Where there is no Function, its slots are more of the tray."""
        cards, function = ([c for c in place if c.kind != FUNCTION_CODE] for place in (seen.cards, seen.function))
        if FUNC not in self.match.start.level.kinds:
            cards, function = cards + function, []
        return replace(seen, cards=tuple(cards), function=tuple(function), paints={})

    def _look(self, seen: Sighting) -> Finding:
        self._lamps, self._timing = frozenset(), False
        if self.match.over:
            return self._result()
        shown = self._ready and self._seen_before.cards and seen.cards
        if not (self.match.turns or self.match.rounds or self._turn_begun or shown):
            self._place_tokens(seen)
        if not self._ready:
            if wait := self._setting_up(seen):
                return wait
            self._ready, self._lay_there, self._cleared_away = True, frozenset(seen.cards), False
            self._resumed_at = len(self.match.turns) + 1
        self._begin_anew(seen)
        finding = self._judge(seen)
        return self._result() if self.match.over else finding

    def _begin_anew(self, seen: Sighting) -> None:
        """The mover may play the cards that lay in the tray, or clear them away and roll again."""
        if not self._lay_there:
            return
        match, number = self.match, self._resumed_at
        position, ended = match.before(number), len(match.turns) >= number
        if len(match.turns) > number or (ended and match.position.player == position.player):
            self._lay_there = frozenset()
        elif any(card.colour != position.player for card in seen.cards):
            self._lay_there = frozenset() if ended else self._lay_there
        elif not seen.cards:
            self._cleared_away = True
        elif stands(position, seen) and (self._cleared_away or self._lay_there.isdisjoint(seen.cards)):
            if ended:  # those cards could end where they began, so clearing them away passed for a turn
                self._record(TurnTakenBack(self._t, number))
            self._lay_there = frozenset()
            self._begin()

    def _place_tokens(self, seen: Sighting) -> None:
        """Until the first card, any proper placement replaces the one before."""
        start = self.match.position
        if start.level.tokens and seen.tokens != start.tokens and not self._misplacement(seen):
            self._record(Prepared(self._t, {"tokens": {c: sorted(seen.tokens[c]) for c in start.bots}}))
            self._begin()

    def _misplacement(self, seen: Sighting) -> Wait | None:
        board, players = self.match.start.board, list(self.match.position.bots)
        people = [colour for colour in players if colour not in self.match.computers]
        return placing(board, players, people, seen.tokens, Random(self.match.seed))

    def _setting_up(self, seen: Sighting) -> Wait | None:
        position = self.match.position
        unplaced = position.level.tokens and not position.tokens and not self.match.turns
        if stray := next((s for s in strays(position, seen) if s.is_bot or not unplaced), None):
            on_start = stray.is_bot and stray.belongs == position.board.start[stray.colour]
            says = message("wait.start", bot=bot_name(stray.colour)) if on_start else stray.way_back()
            return Wait(says, stray.marks, origin=stray.seen_at)
        if unplaced:
            return self._misplacement(seen)
        return Wait(message("wait.clear_tray")) if any(not self._may_stay(card) for card in seen.cards) else None

    def _may_stay(self, card: Card) -> bool:
        """Whether a card that lies in the tray while the pieces are set up belongs to the turn that comes next."""
        position, last = self.match.position, self.match.turns[-1].before.player if self.match.turns else None
        return self._interrupted and not position.level.autonomous and card.colour == position.player != last

    def _weigh(self, finding: Finding) -> None:
        if isinstance(finding, Foul):
            if finding != self._suspected:
                self._suspected, self._suspected_at = finding, self._t
            return
        self._finding, self._suspected = finding, None
        if not finding.piece_missing:  # lifting the Bot is the first half of mending
            self._mended()

    def _mended(self) -> None:
        if self._foul:
            self._record(FoulMended(self._t, self._called_at))
        self._foul = None

    def _result(self) -> Wait:
        self._lamps = frozenset([Lamp.OK])
        return Wait(result(self.match.position.finished, early=self.match.ended_early))

    def _record(self, event: Event) -> None:
        self.match.apply(event)
        self._events.append(event)
        if self.match.position.over:
            self._events.append(MatchEnded(self._t, self.match.position.finished))

    def _recorded(self) -> list[Event]:
        events, self._events = self._events, []
        return events
