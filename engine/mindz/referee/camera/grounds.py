"""The places that a foul or an ending rests on. It is not called, or accepted, while they are hidden."""

from engine.mindz.referee.camera.findings import Foul
from engine.mindz.referee.camera.turn import Turn
from engine.mindz.rules.endings import Ending
from engine.mindz.rules.fouls import FoulCode
from engine.mindz.sighting import PAD_PLACE, Sighting


def grounds_of_foul(foul: Foul, turn: Turn, seen: Sighting) -> set[str]:
    """Besides the card places, on which every foul rests."""
    at = seen.bots.get(turn.player)
    places = {PAD_PLACE} if foul.code in (FoulCode.TOO_MANY, FoulCode.TOO_FEW) and not turn.roll.on_trust else set()
    plays_again = turn.position.next_player == turn.player  # so a card too many may begin their next turn
    if foul.about_pieces or foul.code is FoulCode.OUT_OF_TURN or plays_again:
        places |= set(filter(None, [at]))
        places |= _moved_by([ending for ending in _endings(turn) if ending.bot == at], turn, seen)
    if foul.about_pieces:
        places |= {foul.origin} if foul.origin else set(foul.marks)  # where the piece is, or is missing from
    return places


def grounds_of_ending(ending: Ending, turn: Turn, seen: Sighting) -> set[str]:
    """The circles of the pieces that this ending leaves where they were, and that another one would move."""
    others = [other for other in _endings(turn) if other != ending]
    places = _moved_by([other for other in others if other.bot == ending.bot], turn, seen)
    if ending.bot == turn.position.bots[turn.player] and any(other.bot != ending.bot for other in others):
        places.add(ending.bot)
    return places


def _endings(turn: Turn) -> list[Ending]:
    return turn.endings() if turn.drawn else []


def _moved_by(endings: list[Ending], turn: Turn, seen: Sighting) -> set[str]:
    """The circles of the targets and tokens that those endings move, and that were last seen unmoved."""
    before, start = turn.position.bots, turn.position.board.start
    targets = {ending.shot for ending in endings if ending.shot}
    tokens = {circle for ending in endings for circle in ending.collected}
    unmoved = {before[target] for target in targets if seen.bots.get(target) == before[target] != start[target]}
    return unmoved | (tokens & seen.tokens.get(turn.player, frozenset()))
