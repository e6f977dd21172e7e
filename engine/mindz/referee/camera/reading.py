"""What one sighting shows of the turn in play."""

from dataclasses import dataclass

from engine.mindz.referee.camera.findings import Finding, Foul
from engine.mindz.referee.camera.fits import fits, on_the_move
from engine.mindz.referee.camera.fouls import missing, out_of_turn
from engine.mindz.referee.camera.turn import Turn
from engine.mindz.rules.cards import Card
from engine.mindz.rules.endings import Ending
from engine.mindz.sighting import Sighting


@dataclass(frozen=True)
class Reading:
    """The cards in the tray by whose they are, and the legal endings in which the pieces stand."""

    turn: Turn
    seen: Sighting
    own: list[Card]
    others: list[Card]  # of all other players
    following: list[Card]  # those that may begin the next turn
    objection: Foul | None  # to the mover's own cards
    moving: tuple[str, ...]  # the Bots that the next turn may already have moved
    endings: list[Ending]  # the likeliest first

    @property
    def ending(self) -> Ending | None:
        return self.endings[0] if self.endings else None

    @property
    def hand_is_whole(self) -> bool:
        return not (self.objection or self.turn.lacks())

    @property
    def final_ending(self) -> Ending | None:
        """The ending, if the player is done: home, or the cards are out, or they have moved and the next has begun."""
        if (ending := self.ending) is None or ending.finished:
            return ending
        is_done = not self.own or (bool(self.following) and self.turn.has_moved(ending))
        return ending if self.hand_is_whole and is_done else None

    @property
    def intrusion(self) -> Finding | None:
        """About another player's card that may not lie there yet."""
        turn = self.turn
        if early := next((card for card in self.others if card not in self.following or not turn.drawn), None):
            return out_of_turn(early.colour, turn.player, unfinished=bool(turn.drawn))
        if not (self.own and self.following):
            return None
        if lifted := [colour for colour in turn.position.racing if colour not in (*self.seen.bots, *self.moving)]:
            return missing(lifted[0])
        return out_of_turn(self.following[0].colour, turn.player, unfinished=bool(turn.drawn))


def read(turn: Turn, seen: Sighting, own: list[Card], others: list[Card], objection: Foul | None) -> Reading:
    """For a turn that has just taken in its `own` cards, with that `objection`."""
    upcoming = turn.position.next_player
    following = [card for card in others if card.colour == upcoming]
    plays_again = upcoming == turn.player and turn.stood is not None and turn.has_moved(turn.stood)
    if objection and plays_again and (following := turn.new(own)):  # a card too many is the first of their next turn
        own, objection = [card for card in own if card not in following], None
    moving = on_the_move(turn.position, upcoming, following, seen) if following or turn.next_has_begun else ()
    return Reading(turn, seen, own, others, following, objection, moving, fits(turn, seen, moving))
