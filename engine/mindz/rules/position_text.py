"""A position in one line, such as `2.2 long_die; red a6 tokens b5 c7 fired; green i4; red to play`.

Only the line's form is checked here. `Position.parse` decides whether what it says can arise.
"""

import re
from dataclasses import dataclass

from engine.errors import NotationError

MAX_LENGTH = 1000
BASIC_ONLY = "basic"

_BOT = re.compile(
    r"(?P<colour>\w+) (?P<at>\w+)(?: tokens(?P<tokens>(?: [a-z]\d+)+))?(?P<fired> fired)?"
    r"(?: function(?P<function>(?: \w+){3}))?(?: place (?P<place>[1-4]))?(?P<failed> failed)?"
)


@dataclass(frozen=True)
class BotText:
    """What the line says of one Bot."""

    colour: str
    circle: str
    tokens: list[str]
    fired: bool
    function: list[str]
    place: int | None  # 1 for the winner
    failed: bool


@dataclass(frozen=True)
class PositionText:
    """What the line says, part by part."""

    level: str
    basic_only: bool
    house_rules: list[str]
    bots: list[BotText]
    player: str


def write_position(text: PositionText) -> str:
    level = [text.level, BASIC_ONLY] if text.basic_only else [text.level]
    return "; ".join([" ".join(level + text.house_rules), *map(_write_bot, text.bots), f"{text.player} to play"])


def _write_bot(bot: BotText) -> str:
    words = [bot.colour, bot.circle]
    if bot.tokens:
        words += ["tokens", *bot.tokens]
    if bot.fired:
        words.append("fired")
    if bot.function:
        words += ["function", *bot.function]
    if bot.place:
        words.append(f"place {bot.place}")
    if bot.failed:
        words.append("failed")
    return " ".join(words)


def read_position(line: str) -> PositionText:
    if len(line) > MAX_LENGTH:
        raise NotationError(f"a position has at most {MAX_LENGTH} characters")
    parts = [" ".join(part.lower().split()) for part in line.split(";") if part.strip()]
    if len(parts) < 3 or not parts[-1].endswith(" to play"):
        raise NotationError("a position reads like '1.1; red a6; green i4; red to play'")
    level, *rules = parts[0].split()
    return PositionText(
        level,
        basic_only=BASIC_ONLY in rules,
        house_rules=[rule for rule in rules if rule != BASIC_ONLY],
        bots=[_read_bot(part) for part in parts[1:-1]],
        player=parts[-1].removesuffix(" to play"),
    )


def _read_bot(part: str) -> BotText:
    if not (found := _BOT.fullmatch(part)):
        raise NotationError(f"cannot read {part!r}: give a colour and a circle, then tokens, fired, function, place")
    return BotText(
        found["colour"],
        found["at"],
        tokens=(found["tokens"] or "").split(),
        fired=bool(found["fired"]),
        function=(found["function"] or "").split(),
        place=int(found["place"]) if found["place"] else None,
        failed=bool(found["failed"]),
    )
