"""Answers the `judge` command's questions: a position and a hand in, every legal ending out."""

from dataclasses import asdict, replace

import msgspec

from engine.errors import RulesError, known
from engine.events import Json
from engine.mindz.board import Board
from engine.mindz.cards import BASIC, COLOURS
from engine.mindz.placement import TOKENS_EACH
from engine.mindz.position import Position


class _Question(msgspec.Struct, forbid_unknown_fields=True):
    level: str | float
    player: str
    bots: dict[str, str]
    cards: list[str]
    tokens: dict[str, list[str]] | None = None
    shoot_used: bool | None = None
    function: list[str] | None = None
    house_rules: list[str] | None = None
    game: str = "mindz"


def judge(question: object, board: Board) -> Json:
    """Raises RulesError for a question that is malformed or about a position that cannot arise."""
    try:
        asked = msgspec.convert(question, _Question)
    except msgspec.ValidationError as error:
        raise RulesError(str(error).replace("`$.", "`")) from error
    known(asked.game, ["mindz"], "game")
    return {"outcomes": [asdict(ending) for ending in _position(asked, board).endings(asked.cards)]}


def _position(asked: _Question, board: Board) -> Position:
    def circle(name: str) -> str:
        if name.strip().lower() not in board.circles:
            raise RulesError(f"the board has no circle {name[:40]!r}")
        return name.strip().lower()

    start = Position.start(str(asked.level), list(asked.bots), asked.house_rules or (), board)
    player = known(asked.player, start.bots, "player")
    bots = dict(zip(start.bots, map(circle, asked.bots.values()), strict=True))
    tokens = {known(c, COLOURS, "colour"): [*map(circle, at)] for c, at in (asked.tokens or {}).items() if at}
    if tokens and not start.level.tokens:
        raise RulesError(f"level {start.level.name} has no tokens")
    if any(len(circles) > TOKENS_EACH for circles in tokens.values()):
        raise RulesError(f"a colour has at most {TOKENS_EACH} tokens")
    lying = [at for circles in tokens.values() for at in circles]
    taken = [*bots.values(), *lying]
    if shared := next((at for at in taken if taken.count(at) > 1), None):
        raise RulesError(f"two pieces are on {shared}")
    if home := next((at for at in lying if at in (*board.start.values(), *board.end.values())), None):
        raise RulesError(f"a token cannot lie on {home}, which is a START or END")
    if len(asked.function or ()) not in (0, 3):
        raise RulesError("a function has three Basic cards")
    return replace(
        start,
        player=player,
        bots=bots,
        tokens={colour: frozenset(circles) for colour, circles in tokens.items()},
        shoot_used=frozenset([player] if asked.shoot_used else []),
        functions={player: tuple(known(card, BASIC, "card in a function") for card in asked.function or ())},
        finished=tuple(colour for colour, at in bots.items() if at == board.end[colour]),
    )
