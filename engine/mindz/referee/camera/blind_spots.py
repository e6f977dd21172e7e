"""Where a card of the turn in play may have lain without being seen."""

from engine.lookout import Lookout
from engine.mindz.sighting import CARD_PLACES

COME_AND_GO = 2.5  # seconds in which a card can be laid, played and taken out again
ANYWHERE = "anywhere"  # stands for all card places, during a break


class BlindSpots:
    """The card places that were out of view for long enough during one turn."""

    def __init__(self) -> None:
        self._never_seen: set[str] = set()  # while the turn's cards lay there
        self._next_slots: set[str] = set()  # those of them on which one more card would have been laid
        self._long_covered: set[str] = set()  # those that were needed, and covered while a card could come and go

    def watch(self, lookout: Lookout, began_at: float, *, cards_lie: bool) -> None:
        self._long_covered |= lookout.needed.since(lookout.t - COME_AND_GO) & CARD_PLACES
        if cards_lie:
            self._never_seen = (lookout.hidden.since(began_at) & CARD_PLACES) | (self._never_seen & {ANYWHERE})
            self._next_slots = self._never_seen & (lookout.needed.since() | self._next_slots)

    def cover_all(self) -> None:
        self._never_seen.add(ANYWHERE)
        self._next_slots.add(ANYWHERE)

    @property
    def had_a_break(self) -> bool:
        return ANYWHERE in self._never_seen

    @property
    def may_hide_a_card(self) -> bool:
        return bool(self._never_seen or self._long_covered)

    @property
    def may_hide_one_more(self) -> bool:
        """Whether a card may have lain right after those that were seen."""
        return bool(self._next_slots)
