"""Answers the `judge` command's questions: a position and a hand in, every legal ending out."""

from dataclasses import replace

import msgspec

from engine.errors import RulesError, cause_of, known
from engine.events import Json
from engine.mindz.rules.board import Board
from engine.mindz.rules.position import Position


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
        raise RulesError(cause_of(error)) from error
    known(asked.game, ["mindz"], "game")
    return {"outcomes": [msgspec.structs.asdict(ending) for ending in _position(asked, board).endings(asked.cards)]}


def _position(asked: _Question, board: Board) -> Position:
    start = Position.start(str(asked.level), list(asked.bots), asked.house_rules or (), board)
    player = known(asked.player, start.bots, "player")
    return replace(start, player=player, shoot_used=frozenset([player] if asked.shoot_used else [])).arranged(
        dict(zip(start.bots, asked.bots.values(), strict=True)),
        asked.tokens or {},
        {player: asked.function or []},
    )
