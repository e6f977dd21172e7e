"""The first turn after a pause, when the mover's cards still lay in the tray."""

from engine.mindz.match.history import Match
from engine.mindz.referee.camera.strays import stands
from engine.mindz.sighting import Sighting


class ResumedTurn:
    """The mover may play the cards that lay there, or clear them away and roll again."""

    def __init__(self, match: Match, seen: Sighting) -> None:
        self.number = match.next_turn
        self._match, self._old_cards = match, frozenset(seen.cards)
        self._cleared_away = False

    @property
    def is_recorded(self) -> bool:
        """Old cards that can end where they began pass for a turn when they are cleared away."""
        return len(self._match.turns) >= self.number

    def is_past(self, seen: Sighting) -> bool:
        """Whether play has gone on, so that the mover can no longer start it again."""
        match, mover = self._match, self._match.before(self.number).player
        next_has_begun = match.position.player == mover or any(card.colour != mover for card in seen.cards)
        return len(match.turns) > self.number or (self.is_recorded and next_has_begun)

    def watch(self, seen: Sighting) -> None:
        self._cleared_away |= not seen.cards

    def is_started_again(self, seen: Sighting) -> bool:
        position = self._match.before(self.number)
        if {card.colour for card in seen.cards} != {position.player}:
            return False
        return stands(position, seen) and (self._cleared_away or self._old_cards.isdisjoint(seen.cards))
