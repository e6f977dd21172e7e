"""One step of the table: a frame to a sighting, to the referee, to the record, to the lamps and the panel."""

import math
import secrets
from collections.abc import Callable, Collection
from typing import Generic, TypeVar

import msgspec

from engine.commands import COMMANDS, Command, MatchCommand, StartMatch
from engine.errors import NeurotableError
from engine.events import Event, Json, Setup
from engine.game import Lamp, Referee, Status
from engine.messages import N_, Message, message
from engine.sighting import Unsure
from firmware.devices.camera import Frame
from firmware.devices.lamps import Lamps
from firmware.table.feed import Feed
from firmware.table.game import Game
from firmware.table.journal import Journal
from record.store import Store
from vision.motion import Watcher

Seen = TypeVar("Seen")

PHRASES = {
    "table.starting": N_("I am starting the camera."),
    "table.no_camera": N_("I have no camera: {cause}."),
    "table.film_ended": N_("The film has ended."),
    "table.not_saved": N_("This match is not being saved: {cause}."),
}

GRACE = 1.0  # seconds without a view before WAIT lights; a hand that moves a Bot takes less
BLINK = 0.4  # seconds on, and as many off
SAVE_RETRY = 5.0  # seconds


class Table(Generic[Seen]):
    """Owned by one thread. Others use its `feed`."""

    def __init__(
        self,
        game: Game[Seen],
        store: Store,
        lamps: Lamps,
        *,
        tell: Callable[[Json], None] = lambda verdict: None,
        unattended: bool = False,
        allowed: Collection[type[MatchCommand]] = tuple(COMMANDS.values()),
    ) -> None:
        """An `unattended` table referees only the match that it is given, and stops if that cannot be saved."""
        self.feed = Feed(game.rules.choices(game.voice) | {"game": game.rules.name})
        self._game, self._store, self._lamps, self._tell = game, store, lamps, tell
        self._unattended, self._allowed = unattended, allowed
        self._watcher = Watcher(game.sight)
        self._match: tuple[Referee[Seen], Journal] | None = None
        self._seen: Seen | None = None
        self._doubt: Message | None = message("table.starting")
        self._t = self._began = self._saved_at = 0.0
        self._seen_at = -math.inf
        self._had_frame = False
        self._publish()

    def start(self, setup: Setup) -> None:
        """Begins a match. One that is still open stays in the record as it is."""
        if setup.seed is None:
            setup = msgspec.structs.replace(setup, seed=secrets.randbits(32))
        started = self._game.rules.start(setup, 0.0)
        journal = Journal(started, self._game, self._store, self._tell, must_save=self._unattended)
        self._match, self._began = (self._game.rules.referee(started), journal), self._t
        self._publish()

    def see(self, frame: Frame) -> None:
        if not self._had_frame:  # a match started before the first frame counts from it
            self._began, self._had_frame = frame.t, True
        self._t, self.feed.image = frame.t, frame.image
        playing = bool(self._match and self._match[0].playing)
        self._step(self._watcher.watch(frame.image, frame.t, learn=not playing))

    def go_blind(self, why: Message) -> None:
        """There is no frame."""
        self.feed.image, self._seen_at = None, -math.inf
        self._step(Unsure(why))

    def _step(self, sighting: Seen | Unsure) -> None:
        before = (self._seen, self._doubt, self._status)
        if not isinstance(sighting, Unsure):
            self._open_match(sighting)
            self._seen, self._seen_at, self._doubt = sighting, self._t, None
        elif self._t - self._seen_at >= GRACE:
            self._doubt = sighting.why
        recorded = self._match and self._record(self._match[0].see(sighting, self._t - self._began))
        if recorded or before != (self._seen, self._doubt, self._status):
            self._publish()
        self._take_commands()
        lit = self._lit
        self._lamps.show(lit - {Lamp.BLOCKED} if self._status.foul and self._t // BLINK % 2 else lit)

    def _open_match(self, now: Seen) -> None:
        """With no match in play, the first move of one begins it."""
        if self._unattended or self._seen is None or self._status.turn is not None:
            return
        if setup := self._game.rules.opening(self._seen, now, self._match[1].setup if self._match else None):
            self.start(setup)
            assert self._match is not None
            self._record(self._match[0].see(self._seen, 0.0))

    def _record(self, events: list[Event]) -> bool:
        """Whether there may be something new to show."""
        assert self._match is not None
        referee, journal = self._match
        retry = journal.failure and self._t - self._saved_at >= SAVE_RETRY
        if not (events or retry or (referee.playing and not journal.opened)):
            return False
        journal.add(events)
        self._saved_at = self._t
        return True

    def _take_commands(self) -> None:
        while not self.feed.commands.empty():
            command, done = self.feed.commands.get()
            if done.set_running_or_notify_cancel():
                try:
                    self._obey(command)
                    done.set_result(None)
                except NeurotableError as error:
                    done.set_exception(error)

    def _obey(self, command: Command) -> None:
        if isinstance(command, StartMatch):
            return self.start(command.setup)
        if type(command) not in self._allowed:
            raise NeurotableError("that is turned off at this table")
        if self._match is None:
            raise NeurotableError("no match is being played")
        self._record(self._match[0].obey(command, self._t - self._began))
        return self._publish()

    @property
    def _status(self) -> Status:
        return self._match[0].status if self._match else Status(self._game.rules.invitation())

    @property
    def _lit(self) -> frozenset[Lamp]:
        if self._doubt is None:
            return self._status.lamps
        return frozenset([Lamp.WAIT, Lamp.BLOCKED] if self._status.foul else [Lamp.WAIT])

    def _publish(self) -> None:
        voice, rules, status = self._game.voice, self._game.rules, self._status
        state: Json = {
            "game": rules.name,
            "turn": status.turn,
            "player": status.player,
            "lamps": [lamp.value for lamp in Lamp if lamp in self._lit],
            "verdict": None,
            "says": voice.say(status.says),
            "foul": status.foul,
            "doubt": self._doubt and voice.say(self._doubt),
            "warning": None,
            "camera": self.feed.image is not None,
            "table": None if self._seen is None else rules.view(self._seen, voice),
            "match": None,
            "turns": [],
            "hint": status.hint and voice.say(status.hint),
            "offers": [name for name, kind in COMMANDS.items() if kind in status.offers and kind in self._allowed],
        }
        if self._match:
            referee, journal = self._match
            match = {
                "id": journal.id,
                "setup": msgspec.to_builtins(journal.setup),
                "opened": journal.opened,
                "over": status.turn is None,
            }
            state |= {"match": referee.view(voice) | match, "verdict": journal.verdict, "turns": list(journal.turns)}
            if journal.failure:
                state["warning"] = voice.say(message("table.not_saved", cause=str(journal.failure)))
        self.feed.state = state
