"""All that the commands need of a game. OpenCV and the PDF library are loaded only by the methods that need them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import click

from engine import verdicts
from engine.events import Json, Setup
from engine.game import GameEngine
from engine.i18n.messages import Voice
from engine.textfiles import TextFile

if TYPE_CHECKING:
    from firmware.devices.camera import Camera
    from firmware.settings import Settings
    from firmware.table.game import Game
    from firmware.table.handle import TableHandle


@dataclass(frozen=True)
class Material:
    """The files and folders that the user has named. Each game loads those that are its own."""

    layout: TextFile | None = None  # a board file
    learnt: Path | None = None  # a boxed board's folder; it wins over the settings
    cards: Path | None = None
    data: Path | None = None


class Result(Protocol):
    """How a match between computer players went. It is a dataclass, and may have more fields."""

    @property
    def turns(self) -> int: ...

    @property
    def winner(self) -> int | None: ...


class Plugin(ABC):
    """Puts one game together from its rules, kit and sight. A game leaves out the attributes that it has no use for."""

    name: ClassVar[str]
    title: ClassVar[str]
    first_level: ClassVar[str]
    demo_players: ClassVar[tuple[str, ...]]
    data_files: ClassVar[Sequence[str]] = ()  # the paths that it keeps in the data folder, which a backup holds
    commands: ClassVar[Sequence[click.Command]] = ()  # those that only this game has
    flag_help: ClassVar[Mapping[str, str]] = {}  # its sentence in the help of a flag that the games share
    print_notes: ClassVar[Mapping[str, str]] = {}  # by the pattern of their names, how its kit's files are printed

    def check_layout(self, layout: TextFile) -> None:  # noqa: B027 - a game with no board has nothing to check
        """Raises NeurotableError for a board file that is broken, before a command has done anything."""

    @abstractmethod
    def engine(self) -> GameEngine[Any]:
        """For recorded matches, each of which brings its own board or cards."""

    @abstractmethod
    def lay_out(self, material: Material, settings: "Settings") -> "Game[Any]":
        """The game as a table plays it. `table_voice` gives it its voice."""

    @abstractmethod
    def rebuilt(self, folder: Path) -> "Game[Any]":
        """From a folder with the game's own `files`."""

    @abstractmethod
    def judge(self, question: object, material: Material) -> Json: ...

    @abstractmethod
    def simulate(self, material: Material, setup: Setup, bots: Sequence[str], matches: int) -> Iterator[Result]: ...

    @abstractmethod
    def printed(self, material: Material, paper: str, *, art: bool) -> dict[str, bytes]:
        """The kit, by file name."""

    @abstractmethod
    def demo_camera(self, material: Material, handle: "TableHandle") -> "Camera": ...


def table_voice(*phrasebooks: Mapping[str, str]) -> Voice:
    """A voice that knows a game's own phrasebooks, and all that the table says in any game."""
    from firmware.table import state
    from vision import sight

    return Voice(*phrasebooks, sight.PHRASES, state.PHRASES, verdicts.PHRASES)
