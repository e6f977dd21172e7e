"""Takes a match's photos: one at each verdict, and one from while that turn's cards lay on the mat."""

from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.events import FoulCalled, TurnPlayed
from engine.game import LaidCards
from engine.sighting import TableView
from firmware.table.game import Game
from firmware.table.recorder import Recorder
from record.match import Recorded
from vision.images import jpeg

Seen = TypeVar("Seen", bound=TableView)

WIDTH, QUALITY = 900, 60
MOST_KEPT = 24  # photos of cards, of about 60 kB: enough for a long hand that is laid and cleared card by card
STEADY = 0.4  # seconds; by then sight would have missed a card that went with the hand over it


@dataclass(frozen=True)
class CardsPhoto(Generic[Seen]):
    """The best photo so far of some cards that lay on the mat together during a turn."""

    turn: int
    seen: Seen
    laid: LaidCards
    jpeg: bytes


class Photographer(Generic[Seen]):
    """Keeps a few photos of cards in memory, for most verdicts come only when the cards have been cleared away.

    It is asked only about frames in which sight found the mat, or a photo might show the room.
    """

    def __init__(self, game: Game[Seen], recorder: Recorder) -> None:
        self._game, self._recorder = game, recorder
        self._photos: deque[CardsPhoto[Seen]] = deque(maxlen=MOST_KEPT)
        self._laid: LaidCards | None = None
        self._steady_since = 0.0

    def watch(self, seen: Seen, turn: int, t: float) -> None:
        """For each frame of a turn. Takes a photo when the cards change, and again if a better moment comes."""
        before, laid = self._laid, self._game.engine.laid(seen)
        if laid != before:
            self._laid, self._steady_since = laid, t
        if not (laid.cards and self._recorder.album):
            return
        last = self._photos[-1] if self._photos else None
        if last and before and last.turn == turn and last.laid.cards == before.cards == laid.cards:
            if t - self._steady_since < STEADY or not _is_better(seen, laid, last):
                return
            self._photos.pop()
        self._photos.append(CardsPhoto(turn, seen, laid, self._take()))
        self._steady_since = t

    def forget(self) -> None:
        """Turns were taken back, and their numbers will come again."""
        self._photos.clear()

    def keep(self, match: Recorded, n: int, *, mat_in_view: bool) -> None:
        """Stores the photos of the match's event `n`, which is a verdict."""
        verdict = match.entries[n].event
        assert isinstance(verdict, TurnPlayed | FoulCalled)
        if not self._recorder.album:
            return
        if of_cards := self._of_cards(verdict):
            self._recorder.keep_photo(match.id, n, of_cards.jpeg, cards=True)
        if mat_in_view:
            self._recorder.keep_photo(match.id, n, self._take())

    def _of_cards(self, verdict: TurnPlayed | FoulCalled) -> CardsPhoto[Seen] | None:
        """The latest of those that show most of the verdict's cards, with least in the way."""

        def shown(photo: CardsPhoto[Seen]) -> int:
            return self._game.engine.cards_shown(photo.seen, verdict)

        photos = [photo for photo in reversed(self._photos) if photo.turn == verdict.turn and shown(photo)]
        return max(photos, key=lambda photo: (shown(photo), -photo.laid.covered), default=None)

    def _take(self) -> bytes:
        return jpeg(self._game.sight.flat(), WIDTH, QUALITY)


def _is_better(seen: Seen, laid: LaidCards, photo: CardsPhoto[Seen]) -> bool:
    """A clearer view of the same cards, or an equally clear one in which a piece has moved or less else is hidden."""
    if laid.covered != photo.laid.covered:
        return laid.covered < photo.laid.covered
    return seen != photo.seen or len(seen.hidden) < len(photo.seen.hidden)
