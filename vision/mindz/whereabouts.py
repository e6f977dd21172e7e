"""Where one Bot is: it stays where it was until it is seen elsewhere, or its circle is seen bare."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.i18n.messages import Message, message
from engine.mindz.rules.names import bot_name
from vision.mindz.paints import CLOSE
from vision.places import COVERED, Covered, Moment, Place

CLEARLY_LIKER = 0.2  # unlikeness by which one of two look-alikes must lead


class Candidate(NamedTuple):
    """Something that looks like the Bot."""

    circle: str
    unlikeness: float
    touched: bool  # by something that may hide a part of it, or that it may be a part of
    fault: str | None = None  # the phrase for why it does not stand on that circle

    @property
    def is_sure(self) -> bool:
        """Sure enough to be believed while the Bot's last circle is covered."""
        return self.unlikeness < CLOSE and not self.touched


class Whereabouts:
    """One Bot's history, and the look-alikes that it has been seen beside."""

    def __init__(self, colour: str) -> None:
        self._bot = bot_name(colour)
        self.place: Place[str | None] = Place(None)
        self.trouble: tuple[str, Message] | None = None  # a circle, and what is wrong there
        self._look_alikes: set[str] = set()  # circles with something like it, while it stood elsewhere

    def see(self, candidates: Sequence[Candidate], covered: Collection[str], moment: Moment) -> None:
        self._look_alikes &= {*covered, *(candidate.circle for candidate in candidates)}
        self.trouble = None
        self.place.see(self._shown(candidates, covered), moment)

    def _shown(self, candidates: Sequence[Candidate], covered: Collection[str]) -> str | Covered | None:
        was = self.place.content
        standing = sorted((c for c in candidates if not c.fault), key=lambda candidate: candidate.unlikeness)
        if still := next((candidate for candidate in standing if candidate.circle == was), None):
            others = [candidate for candidate in standing if candidate.circle != was and not candidate.touched]
            if others and others[0].unlikeness < still.unlikeness - CLEARLY_LIKER and not still.touched:
                return self._twice(still, others[0])
            self._look_alikes |= {candidate.circle for candidate in others}
            return was
        new = [c for c in standing if c.circle not in self._look_alikes and (was not in covered or c.is_sure)]
        new = [candidate for candidate in new if not candidate.touched] or new
        if len(new) > 1 and new[1].unlikeness < new[0].unlikeness + CLEARLY_LIKER:
            return self._twice(*new[:2])
        if new:
            return new[0].circle
        if was in covered and not any(c.fault and c.circle == was for c in candidates):
            return COVERED
        if odd := next((c for c in candidates if c.fault and not c.touched), None):
            self.trouble = odd.circle, message(odd.fault or "", bot=self._bot, circle=odd.circle)
            return COVERED
        return COVERED if was in covered else None

    def _twice(self, one: Candidate, other: Candidate) -> Covered:
        self.trouble = one.circle, message("sight.twice", bot=self._bot, one=one.circle, other=other.circle)
        return COVERED
