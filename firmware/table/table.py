"""One step of the table: a frame to a sighting, to the referee, to the record, to the lamps and the panel."""

import math
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import msgspec

from engine.commands import COMMANDS, Command, MatchCommand, Resume, StartAsTheyStand, TakeBack
from engine.errors import NeurotableError
from engine.events import Json, Setup
from engine.game import Lamp
from engine.i18n.languages import language
from engine.i18n.messages import Message, _, message
from engine.sighting import TableView, Unsure
from firmware.bugreport.recent_frames import RecentFrames, SeenFrame
from firmware.bugreport.report import Report, exported
from firmware.devices.camera import Frame
from firmware.feedback.outputs import Feedback
from firmware.settings import Settings, changed, save_changes
from firmware.table.cues import Announcer, Chime
from firmware.table.game import Game, GamesOnOffer
from firmware.table.handle import TableHandle
from firmware.table.match_manager import MatchManager
from firmware.table.photos import Photographer
from firmware.table.recorder import Recorder
from firmware.table.requests import ChooseGame, Configure, MakeReport, Options, Request, TryLamps
from firmware.table.state import state_of
from vision.motion import Watcher
from vision.sight import STARTING

GRACE = 1.0  # seconds without a usable picture before WAIT lights; a bump of the camera takes less
SAVE_RETRY = 5.0  # seconds
PICTURE_GAP = 0.5  # seconds between the panel's pictures, where each costs a copy


class Table:
    """Owned by one thread. Others use its `handle`."""

    def __init__(
        self,
        game: Game[Any],
        recorder: Recorder,
        feedback: Feedback,
        settings: Settings | None = None,
        *,
        games: GamesOnOffer | None = None,
        tell: Callable[[Json], None] = lambda verdict: None,
        unattended: bool = False,
        allowed: Collection[type[Command]] = tuple(COMMANDS.values()),
    ) -> None:
        """An `unattended` table referees only the match that it is given. Without `games` it keeps to its one."""
        self.handle = TableHandle(game, settings or Settings(), recorder.folder)
        self._recorder, self._feedback, self._games = recorder, feedback, games
        self._unattended, self._allowed = unattended, allowed
        self._manager = MatchManager(game, recorder, tell, lambda name: self._fetch(name, self.handle.settings))
        self._watcher, self._recent_frames, self._announcer = Watcher(game.sight), RecentFrames(), Announcer()
        self._photographer = Photographer(game, recorder)
        self._seen: TableView | None = None
        self._look: SeenFrame | None = None  # at this frame
        self._doubt: Message | None = message("table.starting")
        self._t = self._flushed_at = self._pictured_at = 0.0
        self._camera_ahead: float | None = None  # of the table's own clock
        self._seen_at = -math.inf
        self._moving = self._mat_seen = False
        self._learning = True
        self._state: Json = {}
        self._shown = self._seated = self._laid_out = self._cued = object()
        self._publish()

    def start(self, setup: Setup) -> None:
        self._manager.start(setup)
        self._publish()

    def carry_on(self, *, same_game: bool = False) -> None:
        self._manager.carry_on(same_game=same_game)
        self._publish()

    def say(self, chime: Chime, text: str) -> None:
        self._announcer.tell(chime, text)
        self._publish()

    def see(self, frame: Frame) -> None:
        if self._camera_ahead is None:
            self._camera_ahead = frame.t - self._t
        self._t = frame.t - self._camera_ahead
        if frame.small is None or self.handle.image is None or self._t - self._pictured_at >= PICTURE_GAP:
            self.handle.image, self._pictured_at = frame.image, self._t
        sighting = self._watch(frame)
        self._look = look = self._look_at(frame, sighting)
        if self._mat and not isinstance(sighting, Unsure) and (turn := self._manager.status.turn):
            self._photographer.watch(sighting, turn, self._t)
        self._step(sighting)
        if sighting != STARTING and not self._unattended:
            self._recent_frames.saw(look, self._recorded)
        self._take_requests()
        self._look = None  # its camera may take the picture back

    def _look_at(self, frame: Frame, sighting: TableView | Unsure) -> SeenFrame:
        if sighting == STARTING:  # sight's outlines are of some earlier frame
            return SeenFrame(frame, self._t, sighting, (), None)
        doubt = sighting.why if isinstance(sighting, Unsure) else self._watcher.doubt
        why = self._manager.voice.say(doubt) if doubt else None
        return SeenFrame(frame, self._t, sighting, self._manager.game.sight.outlines, why)

    @property
    def _mat(self) -> Frame | None:
        """This frame, if sight has found the mat in it and can tell what lies there."""
        look = self._look
        return look.frame if look and look.outlines and not isinstance(look.sighting, Unsure) else None

    def _watch(self, frame: Frame) -> TableView | Unsure:
        session = self._manager.session
        if not (self._manager.status.watching or (session and session.over)):
            self._moving, self._seen_at, self._doubt = False, self._t, None
            return STARTING
        # Any piece on a START is learnt as that START's own, so in mid-match one could take another's place.
        learn = not (session and session.under_way)
        if learn and not self._learning:  # the new pieces may be standing there already
            self._watcher = Watcher(self._manager.game.sight)
        self._learning = learn
        sighting: TableView | Unsure = self._watcher.watch(frame, self._t, learn=learn)
        self._moving = self._watcher.moving
        return sighting

    def go_blind(self, why: Message, seconds: float) -> None:
        """There has been no frame for so much longer."""
        self.handle.image = self._look = self._camera_ahead = None
        self._t, self._seen_at, self._moving = self._t + seconds, -math.inf, False
        self._step(Unsure(why))
        self._take_requests()

    def _step(self, sighting: TableView | Unsure) -> None:
        manager, recorder = self._manager, self._recorder
        manager.t = self._t
        if not isinstance(sighting, Unsure):
            if self._seen is not None and not self._unattended:
                manager.see(self._seen, sighting)
            manager.name_pieces(sighting)
            self._seen, self._seen_at = sighting, self._t
            self._doubt, self._mat_seen = self._watcher.doubt, True
        elif self._t - self._seen_at >= GRACE:
            self._doubt, self._mat_seen = sighting.why, False
        if manager.session:
            manager.session.see(sighting, self._t)
        if (recorder.failure or recorder.damage_seen.is_set()) and self._t - self._flushed_at >= SAVE_RETRY:
            self._flushed_at = self._t
            recorder.flush()
        self._publish()

    def _take_requests(self) -> None:
        while not self.handle.requests.empty():
            request, revision, done = self.handle.requests.get()
            if not done.set_running_or_notify_cancel():
                continue
            try:
                if revision not in (None, self.handle.state["revision"]):
                    raise NeurotableError(_("the match has just moved on, so nothing was changed: look again"))
                answer = self._answer(request)
            except NeurotableError as error:
                if isinstance(request, Command):
                    self._announcer.tell(Chime.WAIT, str(error))
                self._publish()
                done.set_exception(error)
            else:
                self._publish()
                done.set_result(answer)

    def _answer(self, request: Request) -> object:
        manager = self._manager
        match request:
            case MakeReport():
                return self._report()
            case Options():
                return manager.playing.referee.options(request.question, manager.voice)
            case TryLamps():
                self._feedback.try_lamps(self._t)
                self._announcer.tell(Chime.WIN, _("I am trying my lamps and my voice."))
            case Configure():
                self._configure(request.changes)
            case ChooseGame():
                manager.lay_out(self._fetch(request.name, self.handle.settings))
                with suppress(NeurotableError):  # a card that takes nothing must not stop a game
                    save_changes(self._recorder.folder, {"table": {"game": manager.game.engine.name}})
            case _ if type(request) not in self._allowed:
                raise NeurotableError(_("that is turned off at this table"))
            case _:
                manager.obey(request, self._seen)
                # Not for a resumed match, whose own pieces sight has yet to look for.
                if self._seen is not None and manager.game is self.handle.game and not isinstance(request, Resume):
                    manager.name_pieces(self._seen)
                if isinstance(request, TakeBack):
                    self._photographer.forget()
                if isinstance(request, StartAsTheyStand | TakeBack):  # a button must not seem dead
                    self._announcer.tell(Chime.OK, manager.voice.say(manager.status.says))
                if isinstance(request, MatchCommand):
                    self._recent_frames.heard(request, self._t, self._recorded)
        return None

    def _fetch(self, name: str, settings: Settings) -> Game[Any]:
        if self._games is None:
            raise NeurotableError(_("that is turned off at this table"))
        return self._games.make(name, settings)

    def _configure(self, changes: Json) -> None:
        settings = changed(self.handle.settings, changes)
        table = changes.get("table", {})
        anew = table.keys() & {"board", "cards", "game"}
        game = self._fetch(table.get("game", self._manager.game.engine.name), settings) if anew else None
        save_changes(self._recorder.folder, changes)
        self.handle.settings = settings
        self._recorder.cap_photos(settings.evidence.photo_bytes)
        if game:
            self._manager.lay_out(game)

    @property
    def _recorded(self) -> int:
        return len(self._manager.session.log.match.entries) if self._manager.session else 0

    def _report(self) -> Report:
        game, session = self._manager.game, self._manager.session
        items = [msgspec.structs.replace(item) for item in self._recent_frames.items]
        if self._look:  # the fault may be that sight has missed a change
            items.append(self._look.as_item(self._recorded))
        return Report(
            game.engine.name, game.files, game.sight.memory, items, exported(session.log.match if session else None)
        )

    def _follow_host(self) -> None:
        """What was seen or said for another game, match or language no longer holds."""
        handle, game, session = self.handle, self._manager.game, self._manager.session
        language.set(handle.settings.table.language)
        if game is not handle.game:
            handle.game, self._seen, self._look, self._watcher = game, None, None, Watcher(game.sight)
        if session is not self._seated:
            self._seated, self._recent_frames, self._photographer = (
                session,
                RecentFrames(),
                Photographer(game, self._recorder),
            )
            if session and session.resuming:  # it looks again, with that match's pieces in mind
                self._watcher = Watcher(game.sight)
        if self._laid_out != (laid_out := (id(game), language.get())):
            titles = {
                name: game.voice.say(title) for name, title in (self._games.titles if self._games else {}).items()
            }
            about = {"game": game.engine.name, "games": titles, "edition": secrets.token_hex(4)}
            self._laid_out, handle.choices = laid_out, game.engine.choices(game.voice) | about
            if session:
                session.log.retell(self._manager.voice)

    def _publish(self) -> None:
        self._follow_host()
        handle, session, status, recorder = self.handle, self._manager.session, self._manager.status, self._recorder
        doubt = self._doubt if status.watching else None
        lit = status.lamps if doubt is None else frozenset([Lamp.WAIT, *[Lamp.BLOCKED] * status.foul])
        lit = self._feedback.light(lit, self._t, foul=status.foul)
        more = {
            "camera": handle.image is not None,
            "mat_seen": self._mat_seen,
            "paints": dict(self._manager.paints),
            "edition": handle.choices["edition"],
            "faults": self._feedback.faults,
        }
        shown = (
            self._seen,
            doubt,
            status,
            lit,
            session and session.stamp,
            str(recorder.failure),
            recorder.rescued,
            more,
        )
        if fresh := shown != self._shown:
            self._shown = shown
            voice, seen, game = self._manager.voice, self._seen, handle.game
            self._state = state_of(game, voice, status, lit, seen, doubt, session, recorder, self._allowed) | more
            self._state["strip"] = self._feedback.glow(handle.game.engine.places, self._state["match"])
        self._announcer.follow(self._state, self._t, moving=self._moving)
        if fresh or self._cued is not self._announcer.cue:
            cue = self._cued = self._announcer.cue
            handle.publish(self._state | {"cue": cue and cue.view})
            self._feedback.sound(cue, handle.settings)
        while session and session.verdicts:
            in_view = status.watching and self._mat is not None
            self._photographer.keep(session.log.match, session.verdicts.pop(0), mat_in_view=in_view)
