"""Whether the referee at the bench knows where the match is."""

from engine.amai.match.history import Match
from engine.amai.referee.camera.gaps import deeds, hides_a_round, hides_turns
from engine.amai.referee.camera.turns import Turns
from engine.amai.sighting import PLACES, SHEET_PLACE, Sighting
from engine.breaks import Breaks
from engine.lookout import Lookout


class Track:
    """It is lost in a break that may have hidden turns, and found when a turn opens. Meanwhile no sheet is accused."""

    def __init__(self, match: Match, turns: Turns, lookout: Lookout) -> None:
        self.is_lost = match.is_set_up  # play may have gone on while the table was off
        self._match, self._turns, self._lookout = match, turns, lookout
        self._breaks = Breaks(lookout, deeds, {SHEET_PLACE})

    @property
    def in_a_break(self) -> bool:
        """While the places catch up with one, any of them may yet show that turns were missed."""
        return self._breaks.current is not None

    def lose_picture(self, t: float) -> None:
        self._breaks.lose_picture(t)

    def see(self, seen: Sighting) -> bool:
        """Allows for the cards that a break may have hidden. Returns whether it may have hidden turns too."""
        self._breaks.see(seen, self._lookout.t)
        match, turns, pause = self._match, self._turns, self._breaks.current
        if pause is None or not match.is_set_up or match.over or not hides_turns(pause, seen, turns.current):
            return False
        self.is_lost = True
        if hides_a_round(pause, seen):
            turns.overlook(turns.number, match.still_playing, set(PLACES))
            turns.overlook(turns.number + 1, match.still_playing, set(PLACES))
        elif (turn := turns.current) and turn.player not in seen.sheets:  # its cards may go home before they are seen
            turns.overlook(turn.number + 1, [turn.player], self._lookout.needed.since(pause.ended))
        return True
