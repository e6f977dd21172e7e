"""A position in one line, such as `2.2 long_die; red a6 tokens b5 c7 fired; green i4; red to play`."""

import re
from dataclasses import replace

from engine.errors import NotationError, known
from engine.mindz.rules.arrange import arranged
from engine.mindz.rules.board import Board
from engine.mindz.rules.position import Position

MAX_LENGTH = 1000
BASIC_ONLY = "basic"

_BOT = re.compile(
    r"(?P<colour>\w+) (?P<at>\w+)(?: tokens(?P<tokens>(?: [a-z]\d+)+))?(?P<fired> fired)?"
    r"(?: function(?P<function>(?: \w+){3}))?(?: place (?P<place>[1-4]))?(?P<failed> failed)?"
)


def write_position(position: Position) -> str:
    level = position.level
    parts = [[level.name, *[BASIC_ONLY] * (level.optional and not level.advanced), *sorted(position.house_rules)]]
    for colour in position.board.clockwise(position.bots):
        words = [colour, position.bots[colour]]
        words += ["tokens", *sorted(position.tokens[colour])] if colour in position.tokens else []
        words += ["fired"] * (colour in position.shoot_used)
        words += ["function", *position.functions[colour]] if colour in position.functions else []
        words += ["place", str(position.finished.index(colour) + 1)] if colour in position.finished else []
        parts.append(words + ["failed"] * (colour in position.failed))
    return "; ".join(" ".join(words) for words in [*parts, [position.player, "to play"]])


def read_position(text: str, board: Board) -> Position:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"a position has at most {MAX_LENGTH} characters")
    parts = [" ".join(part.lower().split()) for part in text.split(";") if part.strip()]
    if len(parts) < 3 or not parts[-1].endswith(" to play"):
        raise NotationError("a position reads like '1.1; red a6; green i4; red to play'")
    level, *rules = parts[0].split()
    bots = []
    for part in parts[1:-1]:
        if not (bot := _BOT.fullmatch(part)):
            raise NotationError(
                f"cannot read {part!r}: give a colour and a circle, then tokens, fired, function, place"
            )
        bots.append(bot)
    house_rules = [rule for rule in rules if rule != BASIC_ONLY]
    start = Position.start(level, [bot["colour"] for bot in bots], house_rules, board, advanced=BASIC_ONLY not in rules)
    position = replace(
        start,
        player=known(parts[-1].removesuffix(" to play"), start.bots, "player"),
        shoot_used=frozenset(bot["colour"] for bot in bots if bot["fired"]),
        finished=tuple(colour for _, colour in sorted((bot["place"], bot["colour"]) for bot in bots if bot["place"])),
        failed=frozenset(bot["colour"] for bot in bots if bot["failed"]),
    )
    tokens, functions = ({bot["colour"]: (bot[key] or "").split() for bot in bots} for key in ("tokens", "function"))
    return arranged(position, {bot["colour"]: bot["at"] for bot in bots}, tokens, functions)
