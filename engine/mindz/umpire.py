"""What the referees of all levels share: setting up, recording, and calling a foul only when it lasts."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace

from engine.commands import Correction, LetStand
from engine.errors import RulesError
from engine.events import Event, FoulCalled, FoulMended, Json, MatchEnded, MatchStarted, Prepared, TurnTakenBack
from engine.game import Lamp, Status
from engine.messages import Voice, message
from engine.mindz.cards import FUNC, FUNCTION_CODE
from engine.mindz.findings import Finding, Foul, Wait
from engine.mindz.match import Match
from engine.mindz.placement import misplacement
from engine.mindz.sighting import Sighting
from engine.mindz.strays import strays
from engine.mindz.view import match_view
from engine.mindz.words import bot_name
from engine.sighting import Unsure

PATIENCE = 0.35  # seconds that a foul must be seen for: a hand may only have paused


class Umpire(ABC):
    def __init__(self, started: MatchStarted) -> None:
        self.match = Match(started)
        self._t = started.t
        self._events: list[Event] = []
        self._seen: Sighting | None = None
        self._ready = False  # the pieces have been seen where the match has them
        self._finding: Finding = self._setting_up(Sighting({})) or Wait(message("wait.clear_tray"))
        self._lamps: frozenset[Lamp] = frozenset()
        self._suspected: Foul | None = None
        self._unchanged_since = started.t
        self._foul: Foul | None = None

    @abstractmethod
    def _begin(self) -> None:
        """Forgets the turn in play, and waits for the one that the match is at."""

    @abstractmethod
    def _judge(self, seen: Sighting) -> Finding:
        """Records what the sighting completes, sets the lamps, and returns what the table has to say."""

    @abstractmethod
    def _let_stand(self, foul: Foul, seen: Sighting) -> None: ...

    @property
    @abstractmethod
    def _turn_number(self) -> int: ...

    @property
    @abstractmethod
    def _turn_begun(self) -> bool: ...

    @property
    def playing(self) -> bool:
        return self._ready and not self.match.position.over

    @property
    def status(self) -> Status:
        position = self.match.position
        if position.over:
            return Status(self._finding.says, lamps=self._lamps)
        player = position.player if self._turn_number > len(self.match.turns) else self.match.turns[-1].before.player
        return Status(
            (self._foul or self._finding).says,
            self._turn_number,
            player,
            frozenset([Lamp.BLOCKED]) if self._foul else self._lamps,
            foul=self._foul is not None,
            can_let_stand=self._can_let_stand,
            can_take_back=self._turn_begun or bool(self.match.turns),
        )

    @property
    def _can_let_stand(self) -> bool:
        """Only a position from which the game can go on: every Bot there, and no two pieces on a circle."""
        if not (self._foul and self._foul.about_pieces and self._seen):
            return False
        position, seen = self.match.position, self._seen
        bots = [seen.bots.get(colour) for colour in position.racing]
        pieces = [*bots, *(circle for colour in position.tokens for circle in seen.tokens.get(colour, ()))]
        return None not in bots and len(set(pieces)) == len(pieces)

    def view(self, voice: Voice) -> Json:
        return match_view(self.match.position, voice) | {"marks": (self._foul or self._finding).marks}

    def see(self, sighting: Sighting | Unsure, t: float) -> list[Event]:
        if self.match.position.over:
            return []
        self._t = t
        if isinstance(sighting, Unsure):
            self._unchanged_since = math.inf
            return []
        seen = self._playable(sighting)
        self._unchanged_since = min(self._unchanged_since, t)
        if seen != self._seen:
            self._seen, self._unchanged_since = seen, t
            self._weigh(self._look(seen))
        if self._suspected and self._suspected != self._foul and t - self._unchanged_since >= PATIENCE:
            self._foul = foul = self._suspected
            self._record(FoulCalled(t, self._foul_turn(foul), foul.player, foul.code, foul.says))
        return self._recorded()

    def obey(self, command: Correction, t: float) -> list[Event]:
        self._t = t
        if isinstance(command, LetStand):
            if not (self.status.can_let_stand and self._foul and self._seen):
                raise RulesError("there is no move to let stand")
            foul, self._foul, self._suspected = self._foul, None, None
            self._let_stand(foul, self._seen)
        else:
            if not self.status.can_take_back:
                raise RulesError("there is no turn to take back")
            self._record(TurnTakenBack(t, self._turn_number if self._turn_begun else len(self.match.turns)))
            self._ready, self._foul, self._suspected = False, None, None
            self._begin()
        if self._seen:
            self._weigh(self._look(self._seen))
        return self._recorded()

    def _foul_turn(self, foul: Foul) -> int:
        return self._turn_number

    def _playable(self, seen: Sighting) -> Sighting:
        """Without the card that is never played. Where there is no Function, its slots are more of the tray."""
        cards, function = ([c for c in place if c.kind != FUNCTION_CODE] for place in (seen.cards, seen.function))
        if FUNC not in self.match.start.level.kinds:
            cards, function = cards + function, []
        return replace(seen, cards=tuple(cards), function=tuple(function))

    def _look(self, seen: Sighting) -> Finding:
        self._lamps = frozenset()
        if self.match.position.over:
            return self._result()
        if not self.match.turns and not self._turn_begun:
            self._place_tokens(seen)
        if not self._ready:
            if wait := self._setting_up(seen):
                return wait
            self._ready = True
        finding = self._judge(seen)
        return self._result() if self.match.position.over else finding

    def _place_tokens(self, seen: Sighting) -> None:
        """Until the first card, any proper placement replaces the one before."""
        start = self.match.start
        if start.level.tokens and seen.tokens != start.tokens and not self._misplacement(seen):
            self._record(Prepared(self._t, {"tokens": {c: sorted(seen.tokens[c]) for c in start.bots}}))
            self._begin()

    def _misplacement(self, seen: Sighting) -> Wait | None:
        return misplacement(self.match.start.board, list(self.match.start.bots), seen.tokens)

    def _setting_up(self, seen: Sighting) -> Wait | None:
        position = self.match.position
        if stray := next(strays(position, seen), None):
            on_start = stray.is_bot and stray.belongs == position.board.start[stray.colour]
            return Wait(
                message("wait.start", bot=bot_name(stray.colour)) if on_start else stray.way_back(), stray.marks
            )
        if position.level.tokens and not position.tokens:
            return self._misplacement(seen)
        return Wait(message("wait.clear_tray")) if seen.cards else None

    def _weigh(self, finding: Finding) -> None:
        if isinstance(finding, Foul):
            self._suspected = finding
            return
        self._finding, self._suspected = finding, None
        if not finding.piece_missing:  # lifting the Bot is the first half of mending
            self._mended()

    def _mended(self) -> None:
        if self._foul:
            self._record(FoulMended(self._t, self._foul_turn(self._foul)))
        self._foul = None

    def _result(self) -> Wait:
        self._lamps = frozenset([Lamp.OK])
        finished = self.match.position.finished
        return Wait(message("over", bot=bot_name(finished[0])) if finished else message("over.nobody"))

    def _record(self, event: Event) -> None:
        self.match.apply(event)
        self._events.append(event)
        if self.match.position.over:
            self._events.append(MatchEnded(self._t, self.match.position.finished))

    def _recorded(self) -> list[Event]:
        events, self._events = self._events, []
        return events
