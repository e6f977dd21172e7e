"""What a break in the table's view may have hidden at the bench."""

from engine.amai.cards import SHEET, SPECIALISATIONS
from engine.amai.sighting import Sighting
from engine.breaks import LONG, Break, Cause, Deed
from engine.lookout import Lookout


def deeds(before: Sighting, now: Sighting) -> list[Deed]:
    """The fewest things that hands must have done between two sightings. A card that is only moved is none."""
    was, lies = ({card: place for place, card in seen.cards} for seen in (before, now))
    came = [(place, card) for card, place in lies.items() if card not in was]
    groups = [
        {place for card, place in was.items() if card not in lies},
        {place for place, card in came if card.kind == SHEET},
        {place for place, card in came if card.kind != SHEET},
    ]
    return [Deed(frozenset(places)) for places in groups if places]


def hides_turns(pause: Break[Sighting], seen: Sighting, lookout: Lookout) -> bool:
    """Whether a turn may have ended or begun unseen."""
    before = pause.before
    if pause.cause is not Cause.COVER:
        return pause.cause is Cause.NO_PICTURE
    if not lookout.needed.since(pause.ended - LONG).isdisjoint(SPECIALISATIONS):  # it was more than a hand on the sheet
        return True
    cards_went = any(card.kind != SHEET for _, card in set(before.cards) - set(seen.cards))
    return cards_went or not before.sheets or not set(seen.sheets) <= set(before.sheets)


def hides_a_round(pause: Break[Sighting], seen: Sighting) -> bool:
    """Whether anybody may have built unseen. Nobody has if a card that was laid before still lies there."""
    lay = {card for _, card in pause.before.cards if card.kind != SHEET}
    return pause.seconds >= LONG and lay.isdisjoint(card for _, card in seen.cards)
