"""All that the commands need of a game. OpenCV and the PDF library are loaded only by the methods that need them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from engine.events import Json, Setup
from engine.game import GameEngine
from engine.mindz.rules.board import Board

if TYPE_CHECKING:
    from firmware.devices.camera import Camera
    from firmware.settings import Settings
    from firmware.table.feed import Feed
    from firmware.table.game import Game


@dataclass(frozen=True)
class Material:
    """What the user has brought along. Each game takes what is its own."""

    board: Board | None = None
    learnt: Path | None = None  # a boxed board's folder; it wins over the settings
    cards: Path | None = None
    data: Path | None = None


class Result(Protocol):
    """A dataclass."""

    @property
    def turns(self) -> int: ...

    @property
    def winner(self) -> int | None: ...


class Plugin(Protocol):
    name: str
    title: str
    first_level: str
    demo_players: tuple[str, ...]

    def engine(self) -> GameEngine[Any]:
        """For recorded matches, each of which brings its own board or cards."""

    def lay_out(self, material: Material, settings: "Settings") -> "Game[Any]": ...

    def rebuilt(self, folder: Path) -> "Game[Any]":
        """From a folder with the game's own `files`."""

    def judge(self, question: object, material: Material) -> Json: ...

    def simulate(self, material: Material, setup: Setup, bots: Sequence[str], matches: int) -> Iterator[Result]: ...

    def printed(self, material: Material, paper: str, *, art: bool) -> dict[str, bytes]:
        """The kit, by file name."""

    def demo_camera(self, material: Material, feed: "Feed") -> "Camera": ...
