"""All that other threads may touch: the table's latest state and picture, and a queue of commands."""

import queue
import threading
import weakref
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from engine.errors import NeurotableError
from engine.events import Json
from engine.i18n.messages import _
from firmware.settings import Settings
from firmware.table.game import Game
from firmware.table.requests import Request
from vision.images import Image, jpeg

ANSWER_TIMEOUT = 10.0  # seconds
PICTURE_WIDTH = 960
VERDICTS_KEPT = 64  # for viewers that fall behind


class TableBusy(NeurotableError):
    pass


class TableHandle:
    """The table replaces `state` and `image` whole and never waits for a reader, so no viewer can hold it up."""

    def __init__(self, game: Game[Any], settings: Settings, folder: Path) -> None:
        self.game, self.settings, self.folder = game, settings, folder  # the game's sight is the table's alone
        self.choices: Json = {}
        self.state: Json = {}
        self.verdicts: tuple[tuple[int, Json], ...] = ()  # the latest, numbered from 1
        self.changed = threading.Condition()  # is notified of each new state
        self.image: Image | None = None
        self.requests: queue.SimpleQueue[tuple[Request, str | None, Future[Any]]] = queue.SimpleQueue()
        self._picture: tuple[weakref.ref[Image], bytes] | None = None  # weak, or it would keep a stale frame
        self._announced: tuple[tuple[int, Json], ...] = ()

    def announce(self, verdict: Json) -> None:
        """It goes out with the next state. One step may bring several, of which the state shows only the last."""
        number = self._announced[-1][0] + 1 if self._announced else 1
        self._announced = (*self._announced, (number, verdict))[-VERDICTS_KEPT:]

    def publish(self, state: Json) -> None:
        """Each state gets a higher `serial`."""
        with self.changed:
            self.state = state | {"serial": self.state.get("serial", 0) + 1}
            self.verdicts = self._announced
            self.changed.notify_all()

    def picture(self) -> bytes | None:
        """The camera's view as a JPEG, made once for each frame however many ask."""
        if (image := self.image) is None:
            return None
        if (made := self._picture) is None or made[0]() is not image:
            made = self._picture = (weakref.ref(image), jpeg(image, PICTURE_WIDTH))
        return made[1]

    def send(self, request: Request, revision: str | None = None) -> Future[Any]:
        """With the `revision` of the state that its sender saw, it is refused if the match has changed since."""
        done: Future[Any] = Future()
        self.requests.put((request, revision, done))
        return done

    def ask(self, request: Request, revision: str | None = None) -> Any:
        """Returns once the table has carried the request out. Raises NeurotableError if it refuses."""
        done = self.send(request, revision)
        try:
            return done.result(ANSWER_TIMEOUT)
        except TimeoutError:
            if done.cancel():
                raise TableBusy(_("the table does not answer")) from None
            return done.result()
