"""A game as it plugs into the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from engine.game import Rules
from engine.messages import Voice
from vision.sight import Sight

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Game(Generic[Seen]):
    rules: Rules[Seen]
    sight: Sight[Seen]
    voice: Voice
    files: Mapping[str, bytes] = field(default_factory=dict)  # from which it can be put together again
