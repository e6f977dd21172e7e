"""When a table that may choose its camera looks through the others for the mat."""

from firmware.table.state import TableState

FIRST_WAIT = 3.0  # seconds in which a camera can settle and find the mat
LONGEST_WAIT = 30.0  # each search films the room and costs the table its picture, so they get rarer


class SearchTimer:
    """Follows the table's state, and says when a search is due."""

    def __init__(self, now: float) -> None:
        self._since, self._wait = now, FIRST_WAIT
        self._has_seen_mat = False  # any camera has
        self._is_proven = False  # the one that is open has
        self._has_frames = False

    def note_frame(self, state: TableState, now: float) -> None:
        if not self._has_frames:  # the time that a camera takes to open does not count against it
            self._has_frames, self._since = True, now
        if state.mat_seen:
            self._has_seen_mat = self._is_proven = True
            self._since, self._wait = now, LONGEST_WAIT

    def note_loss(self, now: float) -> None:
        """A webcam that is plugged in again may get another number, and its old one may go to another camera."""
        self._has_frames = False
        if self._is_proven:
            self._is_proven = False
            self._since, self._wait = now, FIRST_WAIT

    def note_search(self, now: float) -> None:
        self._since, self._wait = now, min(2 * self._wait, LONGEST_WAIT)

    def is_mid_match(self, state: TableState) -> bool:
        """Whether a camera has been following the match that is on the table."""
        return self._has_seen_mat and state.match is not None and state.match.opened and not state.match.over

    def is_due(self, state: TableState, now: float) -> bool:
        if state.match and not state.match.over and not state.match.watching:
            return False
        if self._is_proven and self.is_mid_match(state):  # the mat is only covered
            return False
        return now - self._since >= self._wait
