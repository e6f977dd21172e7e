"""Follows the SHOOT card through one turn."""

import math
from collections.abc import Sequence

from engine.mindz.referee.camera.tray import TOGETHER, Tray
from engine.mindz.rules.cards import SHOOT, Card


class ShootCard:
    """Whether SHOOT was laid, and whether it was then taken back: alone, and before the Bot moved."""

    def __init__(self) -> None:
        self.was_laid = False
        self._left_at = self._other_card_left_at = -math.inf
        self._in_tray: set[Card] = set()

    def lay(self) -> None:
        self.was_laid, self._left_at = True, -math.inf

    def watch(self, cards: Sequence[Card], tray: Tray, *, moved: bool) -> None:
        """Takes in the mover's cards that lie in the tray."""
        gone, t = {card.kind for card in self._in_tray - set(cards)}, tray.lookout.t
        if SHOOT in gone and not moved:
            self._left_at = t
        elif self._left_at > -math.inf and tray.places & tray.lookout.needed.since(self._left_at) and cards:
            self._left_at = t - TOGETHER / 2  # the others may have gone with it, under the hand
        if gone - {SHOOT} and not self._was_taken_back_by(t):
            self._other_card_left_at = t
        self._in_tray = set(cards)

    @property
    def was_taken_back(self) -> bool:
        return self._was_taken_back_by(math.inf)

    def _was_taken_back_by(self, t: float) -> bool:
        return self._other_card_left_at + TOGETHER < self._left_at < t - TOGETHER
