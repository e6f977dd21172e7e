"""Compares the verdicts on a film with what was played in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .score import Score

GRACE = 0.6  # seconds for which the hand that mends a foul may hide that it has


@dataclass
class Turn:
    """A turn as it was played."""

    facts: object
    dice: tuple[int | None, ...] = (None,)  # what an exact record may say of the roll
    began: float = 0
    ended: float = 0  # when the last hand that it needed had gone
    seen: bool = True  # the picture was neither frozen nor black


@dataclass
class Foul:
    """A foul as it was made."""

    name: str
    began: float
    mended: float = math.inf
    seen: bool = True


@dataclass(frozen=True)
class Accepted:
    """A turn as the table recorded it."""

    t: float
    facts: object
    die: int | None = None
    gap: bool = False  # the table says that it did not see this one


@dataclass(frozen=True)
class Called:
    """A foul as the table called it."""

    t: float
    name: str


def score_turns(played: Sequence[Turn], accepted: Sequence[Accepted]) -> tuple[Score, list[float]]:
    """The score, and when each failure was. Turns match by order and not by number, which a gap may shift."""
    exact: dict[int, float] = {}
    wrong: list[Accepted] = []
    first = 0
    for record in accepted:
        number = next((n for n in range(first, len(played)) if _tells_of(record, played[n])), None)
        if number is not None:
            first = number + 1
            if record.die in played[number].dice and played[number].seen:
                exact[number] = max(0, record.t - played[number].ended)
        elif not record.gap:
            wrong.append(record)
    missed = {n + 1: turn for n, turn in enumerate(played) if turn.seen and n not in exact}
    failures = [f"at {record.t:.1f} s a wrong turn is recorded: {record.facts}, die {record.die}" for record in wrong]
    failures += [f"turn {n}, which ends at {turn.ended:.1f} s, is not recorded exactly" for n, turn in missed.items()]
    score = Score(turns=len(exact) + len(missed), turns_exact=len(exact), turns_wrong=len(wrong))
    score.delays, score.failures = list(exact.values()), failures
    return score, [record.t for record in wrong] + [turn.ended for turn in missed.values()]


def _tells_of(record: Accepted, turn: Turn) -> bool:
    """A record without the die says less than there was to see, but nothing untrue."""
    return record.facts == turn.facts and record.die in (None, *turn.dice) and record.t >= turn.began


def score_fouls(made: Sequence[Foul], called: Sequence[Called]) -> tuple[Score, list[float]]:
    """The score, and when each failure was."""
    seen = [foul for foul in made if foul.seen]
    missed = [foul for foul in seen if not any(_is_about(call, foul) for call in called)]
    false = [call for call in called if not any(_is_about(call, foul) for foul in made)]
    score = Score(fouls=len(seen), fouls_called=len(seen) - len(missed), false_accusations=len(false))
    score.failures = [f"at {call.t:.1f} s {call.name} is called falsely" for call in false]
    score.failures += [f"{foul.name}, made at {foul.began:.1f} s, is not called while it stands" for foul in missed]
    return score, [call.t for call in false] + [foul.mended - GRACE for foul in missed]


def _is_about(call: Called, foul: Foul) -> bool:
    return call.name == foul.name and foul.began <= call.t <= foul.mended + GRACE
