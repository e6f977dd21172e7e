"""What a game gives the set-up guide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.events import Json
from vision.advice import Advice
from vision.images import Image


@dataclass(frozen=True)
class Handout:
    """One file to print, and what to do with its sheets."""

    file: str
    title: str
    what_to_do: str


@dataclass(frozen=True)
class Guide:
    """A game's part in the set-up guide.

    The panel's threads call these, one at a time. Texts come in the language of the thread.
    """

    handouts: Callable[[str, str], Sequence[Handout]]  # for a board or cards, "printed" or "boxed", and a paper
    pdf: Callable[[str, str], bytes]  # of a handout's file, for a paper
    advise: Callable[[Image], Advice]
    # From the empty photo, the set-up photo and what the user has marked, into a folder. None without a boxed board.
    learn: Callable[[Image, Image, Json, Path], None] | None = None
    bots: Mapping[str, str] | None = None  # by colour, the names of those that sight learns on their STARTs
    stickers: bool = False  # a card game, whose boxed cards need only their stickers
