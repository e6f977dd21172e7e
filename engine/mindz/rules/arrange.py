"""Sets up a position that somebody has described, and refuses one that cannot arise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.errors import RulesError, known
from engine.mindz.rules.cards import BASIC, COLOURS
from engine.mindz.rules.placement import TOKENS_EACH
from engine.mindz.rules.position import Position


def arranged(
    position: Position,
    bots: Mapping[str, str],
    tokens: Mapping[str, Sequence[str]],
    functions: Mapping[str, Sequence[str]],
) -> Position:
    """A Bot on its END has finished, after those that the position already names."""
    board = position.board

    def circle(name: str) -> str:
        if name.strip().lower() not in board.circles:
            raise RulesError(f"the board has no circle {name[:40]!r}")
        return name.strip().lower()

    bots = {colour: circle(at) for colour, at in bots.items()}
    tokens = {known(colour, COLOURS, "colour"): [*map(circle, at)] for colour, at in tokens.items() if at}
    if tokens and not position.level.tokens:
        raise RulesError(f"level {position.level.name} has no tokens")
    if any(len(circles) > TOKENS_EACH for circles in tokens.values()):
        raise RulesError(f"a colour has at most {TOKENS_EACH} tokens")
    lying = [at for circles in tokens.values() for at in circles]
    taken = [*bots.values(), *lying]
    if shared := next((at for at in taken if taken.count(at) > 1), None):
        raise RulesError(f"two pieces are on {shared}")
    if home := next((at for at in lying if at in (*board.start.values(), *board.end.values())), None):
        raise RulesError(f"a token cannot lie on {home}, which is a START or END")
    if any(len(cards) not in (0, 3) for cards in functions.values()):
        raise RulesError("a function has three Basic cards")
    if away := next((colour for colour in position.finished if bots[colour] != board.end[colour]), None):
        raise RulesError(f"{away} has finished, but is not on its END")
    kept = {
        c: tuple(known(card, BASIC, "card in a function") for card in cards) for c, cards in functions.items() if cards
    }
    finished = dict.fromkeys([*position.finished, *(colour for colour, at in bots.items() if at == board.end[colour])])
    return replace(position, bots=bots, functions=kept, finished=tuple(finished)).with_tokens(tokens)
