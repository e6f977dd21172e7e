"""One step of the table: a frame to a sighting, to the referee, to the record, to the lamps and the panel."""

import logging
import math
import secrets
from collections.abc import Callable, Collection
from typing import Generic, TypeVar

import msgspec

from engine.commands import COMMANDS, Command, Pause, Resume, StartMatch
from engine.errors import NeurotableError
from engine.events import Json, Setup
from engine.game import Lamp, Status
from engine.messages import Message, message
from engine.sighting import Unsure
from firmware.devices.camera import Frame
from firmware.devices.lamps import Lamps
from firmware.table.feed import Feed, MakeReport, Options, Request
from firmware.table.game import Game
from firmware.table.recorder import Recorder
from firmware.table.reel import Cut, Reel
from firmware.table.report import Report, exported
from firmware.table.sitting import Sitting
from firmware.table.state import state_of
from record.match import Entry, Recorded, new_match_id, now
from vision.images import Image, jpeg
from vision.motion import MOVING, Watcher

log = logging.getLogger(__name__)

Seen = TypeVar("Seen")

GRACE = 1.0  # seconds without a view before WAIT lights; a hand that moves a Bot takes less
BLINK = 0.4  # seconds on, and as many off
SAVE_RETRY = 5.0  # seconds
PHOTO_WIDTH, PHOTO_QUALITY = 900, 60


class Table(Generic[Seen]):
    """Owned by one thread. Others use its `feed`."""

    def __init__(
        self,
        game: Game[Seen],
        recorder: Recorder,
        lamps: Lamps,
        *,
        tell: Callable[[Json], None] = lambda verdict: None,
        unattended: bool = False,
        allowed: Collection[type[Command]] = tuple(COMMANDS.values()),
    ) -> None:
        """An `unattended` table referees only the match that it is given."""
        self.feed = Feed(game.rules.choices(game.voice) | {"game": game.rules.name})
        self._game, self._recorder, self._lamps, self._tell = game, recorder, lamps, tell
        self._unattended, self._allowed = unattended, allowed
        self._watcher, self._reel = Watcher(game.sight), Reel()
        self._sitting: Sitting[Seen] | None = None
        self._seen: Seen | None = None
        self._clear: Image | None = None  # this frame, if it shows that sighting
        self._doubt: Message | None = message("table.starting")
        self._t = self._flushed_at = 0.0
        self._camera_ahead: float | None = None  # of the table's own clock
        self._seen_at = -math.inf
        self._shown: object = None
        self._publish()

    def start(self, setup: Setup) -> None:
        """Begins a match. One that is still open is paused."""
        if setup.seed is None:
            setup = msgspec.structs.replace(setup, seed=secrets.randbits(32))
        self._seat(Recorded(new_match_id(), [Entry(now(), self._game.rules.start(setup, 0.0))]), new=True)

    def carry_on(self) -> None:
        """Comes back into the match that was in play when the table last stopped."""
        if match := self._recorder.in_play():
            try:
                self._resume(match)
            except NeurotableError as error:
                log.warning("Match %s is not resumed: %s.", match.id, error)

    def _resume(self, match: Recorded) -> None:
        if match.started.game != self._game.rules.name:
            raise NeurotableError("that match is of another game")
        if not (self._sitting and self._sitting.journal.match.id == match.id):
            self._seat(match, new=False)

    def _seat(self, match: Recorded, *, new: bool) -> None:
        sitting = Sitting(match, self._game, self._recorder, self._tell, self._t, new=new)
        self._pause()
        self._sitting = sitting
        if not new:
            sitting.resume(self._t)
            self._watcher = Watcher(self._game.sight)  # it looks again, with that match's pieces in mind
        self._publish()

    def _pause(self) -> None:
        if self._sitting:
            self._sitting.pause(self._t)
        self._sitting, self._reel = None, Reel()

    def see(self, frame: Frame) -> None:
        if self._camera_ahead is None:
            self._camera_ahead = frame.t - self._t
        self._t, self.feed.image = frame.t - self._camera_ahead, frame.image
        playing = bool(self._sitting and self._sitting.referee.playing)
        sighting = self._watcher.watch(frame.image, self._t, learn=not playing)
        self._clear = None if isinstance(sighting, Unsure) else frame.image
        self._step(sighting)
        if sighting != MOVING and not self._unattended:
            self._reel.saw(sighting, frame.image, self._t, self._recorded)
        self._take_requests()

    def go_blind(self, why: Message, seconds: float) -> None:
        """There has been no frame for so much longer."""
        self.feed.image = self._clear = self._camera_ahead = None
        self._t, self._seen_at = self._t + seconds, -math.inf
        self._step(Unsure(why))
        self._take_requests()

    def _step(self, sighting: Seen | Unsure) -> None:
        if not isinstance(sighting, Unsure):
            self._open_match(sighting)
            self._seen, self._seen_at, self._doubt = sighting, self._t, None
        elif self._t - self._seen_at >= GRACE:
            self._doubt = sighting.why
        if self._sitting:
            self._sitting.see(sighting, self._t)
        recorder = self._recorder
        if (recorder.failure or recorder.damage_seen.is_set()) and self._t - self._flushed_at >= SAVE_RETRY:
            self._flushed_at = self._t
            recorder.flush()
        self._publish()

    def _open_match(self, now: Seen) -> None:
        """With no match in play, the first move of one begins it. So players decline a resumed one."""
        sitting = self._sitting
        if self._unattended or self._seen is None or (sitting and not sitting.over and not sitting.resuming):
            return
        if setup := self._game.rules.opening(self._seen, now, sitting.journal.setup if sitting else None):
            self.start(setup)
            assert self._sitting is not None
            self._sitting.see(self._seen, self._t)

    def _take_requests(self) -> None:
        while not self.feed.requests.empty():
            request, revision, done = self.feed.requests.get()
            if done.set_running_or_notify_cancel():
                try:
                    if revision not in (None, self.feed.state["revision"]):
                        raise NeurotableError("the match has just moved on, so nothing was changed: look again")
                    answer = self._answer(request)
                    self._publish()
                    done.set_result(answer)
                except NeurotableError as error:
                    done.set_exception(error)

    def _answer(self, request: Request) -> object:
        if isinstance(request, MakeReport):
            return self._report()
        if not isinstance(request, Options) and type(request) not in self._allowed:
            raise NeurotableError("that is turned off at this table")
        if isinstance(request, StartMatch):
            self.start(request.setup)
        elif isinstance(request, Resume):
            self._resume(self._recorder.match(request.match))
        elif self._sitting is None:
            raise NeurotableError("no match is being played")
        elif isinstance(request, Options):
            return self._sitting.referee.options(request.question, self._game.voice)
        elif isinstance(request, Pause):
            self._pause()
        else:
            self._sitting.obey(request, self._t)
            self._reel.heard(request, self._t, self._recorded)
        return None

    @property
    def _recorded(self) -> int:
        return len(self._sitting.journal.match.entries) if self._sitting else 0

    def _report(self) -> Report:
        game, cuts = self._game, [msgspec.structs.replace(cut) for cut in self._reel.cuts]
        if (image := self.feed.image) is not None:  # the fault may be that it never comes to rest
            cuts.append(Cut(self._t, self._t, self._recorded, jpeg=jpeg(image, image.shape[1])))
        match = exported(self._sitting.journal.match if self._sitting else None)
        return Report(game.rules.name, game.files, game.sight.memory, cuts, match)

    def _publish(self) -> None:
        sitting, recorder = self._sitting, self._recorder
        status = sitting.referee.status if sitting else Status(self._game.rules.invitation())
        lit = status.lamps if self._doubt is None else frozenset([Lamp.WAIT, *[Lamp.BLOCKED] * status.foul])
        self._lamps.show(lit - {Lamp.BLOCKED} if status.foul and self._t // BLINK % 2 else lit)
        match = sitting and (sitting.journal.revision, sitting.opened, sitting.resuming)
        shown = (self._seen, self._doubt, status, match, str(recorder.failure), recorder.rescued)
        if shown != self._shown:
            self._shown = shown
            state = state_of(self._game, status, lit, self._seen, self._doubt, sitting, recorder, self._allowed)
            self.feed.state = state | {"camera": self.feed.image is not None}
        self._keep_photos()

    def _keep_photos(self) -> None:
        """Only of a frame in which the mat was seen for certain, or a photo might show the room."""
        while self._sitting and self._sitting.verdicts:
            n = self._sitting.verdicts.pop(0)
            if self._recorder.album and self._clear is not None:
                photo = jpeg(self._game.sight.flat(self._clear), PHOTO_WIDTH, PHOTO_QUALITY)
                self._recorder.keep_photo(self._sitting.journal.match.id, n, photo)
