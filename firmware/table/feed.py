"""All that other threads may touch: the table's latest state and picture, and a queue of commands."""

import queue
from concurrent.futures import Future

from engine.commands import Command
from engine.errors import NeurotableError
from engine.events import Json
from vision.images import Image, jpeg

ANSWER_TIMEOUT = 10.0  # seconds
PICTURE_WIDTH = 960


class TableBusy(NeurotableError):
    pass


class Feed:
    """The table replaces `state` and `image` whole and never waits for a reader, so no viewer can hold it up."""

    def __init__(self, choices: Json) -> None:
        self.choices = choices
        self.state: Json = {}
        self.image: Image | None = None
        self.commands: queue.SimpleQueue[tuple[Command, Future[None]]] = queue.SimpleQueue()
        self._picture: tuple[Image, bytes] | None = None

    def picture(self) -> bytes | None:
        """The camera's view as a JPEG, made once for each frame however many ask."""
        if (image := self.image) is None:
            return None
        if (made := self._picture) is None or made[0] is not image:
            made = self._picture = (image, jpeg(image, PICTURE_WIDTH))
        return made[1]

    def send(self, command: Command) -> Future[None]:
        done: Future[None] = Future()
        self.commands.put((command, done))
        return done

    def ask(self, command: Command) -> None:
        """Returns once the table has carried the command out. Raises NeurotableError if it refuses."""
        done = self.send(command)
        try:
            done.result(ANSWER_TIMEOUT)
        except TimeoutError:
            done.cancel()
            raise TableBusy("the table does not answer") from None
