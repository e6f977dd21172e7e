"""A game as it plugs into the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.game import GameEngine
from engine.i18n.messages import Voice
from firmware.settings import Settings
from firmware.table.guide import Guide
from vision.sight import Sight

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Game(Generic[Seen]):
    engine: GameEngine[Seen]
    sight: Sight[Seen]
    voice: Voice
    files: Mapping[str, bytes] = field(default_factory=dict)  # from which it can be put together again
    guide: Guide | None = None


@dataclass(frozen=True)
class GamesOnOffer:
    """Those that a table can lay out."""

    titles: Mapping[str, str]
    make: Callable[[str, Settings], Game[Any]]
