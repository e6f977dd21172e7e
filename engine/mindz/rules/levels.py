"""What each level is played with, and the house rules."""

from dataclasses import dataclass, replace

from engine.errors import RulesError
from engine.mindz.rules.cards import ADVANCED, BASIC, FUNC, SHOOT

HIGHEST_FACE = 6

LONG_DIE = "long_die"
EASY_DISCARD = "easy_discard"
NO_DIAGONAL_SHOTS = "no_diagonal_shots"
LAST_BOT_HOME = "last_bot_home"
HOUSE_RULES = (LONG_DIE, EASY_DISCARD, NO_DIAGONAL_SHOTS, LAST_BOT_HOME)


@dataclass(frozen=True)
class Level:
    name: str
    kinds: frozenset[str]
    tokens: bool = False
    autonomous: bool = False
    optional: bool = False  # its Advanced cards may be left out

    @property
    def shoot(self) -> bool:
        return SHOOT in self.kinds

    @property
    def advanced(self) -> bool:
        return not self.kinds.isdisjoint(ADVANCED)

    def without_advanced(self) -> "Level":
        if self.advanced and not self.optional:
            raise RulesError(f"level {self.name} is always played with Advanced cards")
        return replace(self, kinds=self.kinds - set(ADVANCED))


LEVELS = {
    level.name: level
    for level in (
        Level("1.1", frozenset({*BASIC, SHOOT})),
        Level("1.2", frozenset({*BASIC, *ADVANCED, SHOOT})),
        Level("2.1", frozenset({*BASIC, *ADVANCED}), tokens=True, optional=True),
        Level("2.2", frozenset({*BASIC, *ADVANCED, SHOOT}), tokens=True, optional=True),
        Level("3.1", frozenset(BASIC), tokens=True, autonomous=True),
        Level("3.2", frozenset({*BASIC, *ADVANCED} - {FUNC}), tokens=True, autonomous=True),
    )
}


def cards_for(face: int, house_rules: frozenset[str]) -> int:
    """The boxed die shows 1 to 3, so an ordinary one counts round twice."""
    return face if LONG_DIE in house_rules else (face - 1) % 3 + 1
