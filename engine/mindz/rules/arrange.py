"""Checks the pieces of a position that somebody has described. Each check raises RulesError with the reason."""

from collections.abc import Mapping, Sequence

from engine.errors import RulesError, known
from engine.mindz.rules.board import Board
from engine.mindz.rules.cards import BASIC, COLOURS
from engine.mindz.rules.levels import Level
from engine.mindz.rules.placement import TOKENS_EACH


def checked_pieces(
    board: Board, level: Level, bots: Mapping[str, str], tokens: Mapping[str, Sequence[str]]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The circles of the Bots and of the tokens, spelt as the board spells them."""
    standing = {colour: _circle(board, at) for colour, at in bots.items()}
    lying = {
        known(colour, COLOURS, "colour"): [_circle(board, at) for at in circles]
        for colour, circles in tokens.items()
        if circles
    }
    if lying and not level.tokens:
        raise RulesError(f"level {level.name} has no tokens")
    if any(len(circles) > TOKENS_EACH for circles in lying.values()):
        raise RulesError(f"a colour has at most {TOKENS_EACH} tokens")
    _check_circles(board, list(standing.values()), [at for circles in lying.values() for at in circles])
    return standing, lying


def _circle(board: Board, name: str) -> str:
    if name.strip().lower() not in board.circles:
        raise RulesError(f"the board has no circle {name[:40]!r}")
    return name.strip().lower()


def _check_circles(board: Board, of_bots: list[str], of_tokens: list[str]) -> None:
    taken = of_bots + of_tokens
    if shared := next((at for at in taken if taken.count(at) > 1), None):
        raise RulesError(f"two pieces are on {shared}")
    if home := next((at for at in of_tokens if at in (*board.start.values(), *board.end.values())), None):
        raise RulesError(f"a token cannot lie on {home}, which is a START or END")


def checked_finishers(board: Board, bots: Mapping[str, str], named: Sequence[str]) -> tuple[str, ...]:
    """Every Bot on its END has finished: first those that are `named`, in that order."""
    if away := next((colour for colour in named if bots[colour] != board.end[colour]), None):
        raise RulesError(f"{away} has finished, but is not on its END")
    return tuple(dict.fromkeys([*named, *(colour for colour, at in bots.items() if at == board.end[colour])]))


def checked_function(cards: Sequence[str]) -> tuple[str, ...]:
    if len(cards) != 3:
        raise RulesError("a function has three Basic cards")
    return tuple(known(card, BASIC, "card in a function") for card in cards)
