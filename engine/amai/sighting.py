"""What sight reports of the bench, fouls included."""

from dataclasses import dataclass

from engine.amai.rules.cards import SHEET, SPECIALISATIONS, Card, player_of
from engine.sighting import TableView

SHEET_PLACE, SYSTEM_PLACE, EVENT_PLACE = "sheet", "system", "event"
CONDITIONS_PLACE, DISCARDS_PLACE, LOST_PLACE = "conditions", "discards", "lost"
PLACES = (SHEET_PLACE, SYSTEM_PLACE, *SPECIALISATIONS, CONDITIONS_PLACE, DISCARDS_PLACE, LOST_PLACE, EVENT_PLACE)


@dataclass(frozen=True)
class Sighting(TableView):
    """Each card with the place in which its middle lies. A lane has its Specialisation's name."""

    cards: tuple[tuple[str, Card], ...] = ()  # in the order of PLACES, and then from left to right

    @property
    def sheets(self) -> list[str]:
        """The players whose cheat sheets lie anywhere on the bench."""
        return [player_of(card) for _, card in self.cards if card.kind == SHEET]
