"""Cards that are seen to come or go out of step with their sheet, because a hand was in the way."""

from engine.amai.referee.camera.reading import CardLayout
from engine.amai.referee.camera.turn import BenchTurn
from engine.amai.rules.cards import EVENT, SHEET, SYSTEM, Card
from engine.amai.sighting import LOST_PLACE, PLACES, Sighting
from engine.breaks import LONG
from engine.lookout import LAG, PATIENCE, Lookout

SHEET_LAG = 0.4  # seconds more for which the hand that clears the bench may hide that the sheet has gone too


class Departures:
    """The cards that have left from under a sheet which has not been seen since. It may have gone with them."""

    def __init__(self, lookout: Lookout) -> None:
        self._lookout = lookout
        self._gone: dict[Card, tuple[str, float]] = {}

    def see(self, before: Sighting, seen: Sighting) -> None:
        lying, lookout = {card for _, card in seen.cards}, self._lookout
        if sheets := {place for place, card in before.cards if card.kind == SHEET}:
            self._gone |= {card: (place, lookout.t) for place, card in before.cards if card not in lying}
        if seen.sheets == before.sheets:
            self._gone = {
                c: gone for c, gone in self._gone.items() if not lookout.confirms(gone[1] + SHEET_LAG, if_needed=sheets)
            }
        self._gone = {card: gone for card, gone in self._gone.items() if card not in lying}

    def pop(self, turn: BenchTurn) -> CardLayout:
        """Those that have left this turn already."""
        gone, self._gone = self._gone, {}
        return {card: at for card, (at, _) in gone.items() if card in turn.ever_lay and card not in turn.cards}


class Lift:
    """A turn whose sheet has been lifted, and the cards that have since turned up where the table had not seen."""

    def __init__(self, turn: BenchTurn, lookout: Lookout) -> None:
        self.turn, self.at, self._lookout = turn, lookout.t, lookout
        self.cards: CardLayout = {}
        self._hidden_until = dict.fromkeys(PLACES, lookout.t)
        self._needed_until: dict[str, float] = {}

    def see(self, before: Sighting, seen: Sighting) -> None:
        lookout, known = self._lookout, {card for _, card in before.cards} | self.turn.cards
        self._hidden_until |= dict.fromkeys(lookout.hidden.since(self.at + PATIENCE), lookout.t)
        self._needed_until |= dict.fromkeys(lookout.needed.since(self.at), lookout.t)
        # Under the next sheet, a place that is only partly covered shows the next player's cards as they are laid.
        until = self._needed_until if seen.sheets else self._hidden_until
        late = {place for place, t in until.items() if lookout.t - t < LAG + 0.1}
        self.cards = {
            card: place
            for place, card in seen.cards
            if card in self.cards or (place in late and card not in known and card.kind not in (SHEET, SYSTEM))
        }

    @property
    def is_recent(self) -> bool:
        """If not, its cards have had time to go home."""
        return self._lookout.t - self.at < LONG

    @property
    def overlooked(self) -> set[str]:
        """The places that have been covered for so long that its cards may have come and gone there."""
        return self._lookout.needed.since(min(self.at, self._lookout.t - LONG))


def share_out(
    turn: BenchTurn, follower: BenchTurn, lying: CardLayout, crowded: set[Card], lookout: Lookout
) -> CardLayout:
    """Returns the turn's own cards. Those that come with the next sheet are the follower's, unless they mend it."""
    paying = bool(turn.reading.owed) or not any(card.kind == EVENT and card not in turn.cards for card in lying)
    own = {card: at for card, at in lying.items() if card in turn.cards or (at == LOST_PLACE and paying)}
    # What was laid while both sheets lay there belongs to whoever can have played it.
    # So does what turns up in a place that has been covered since before the next sheet came.
    covered = lookout.needed.since(lookout.t - LAG)
    unclear = crowded | {card for card, at in lying.items() if at in covered}
    disputed = {card: at for card, at in lying.items() if card in unclear - own.keys() and card.kind != SHEET}
    if disputed:
        mine = turn.trying(own | disputed).faults - turn.trying(own).faults
        theirs = follower.trying(disputed).faults
        if mine < theirs or (mine == theirs and not turn.layout):
            return own | disputed
        turn.may_have_built(own | disputed)
    return own
